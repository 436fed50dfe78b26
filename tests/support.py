"""Shorthand for building experiments and runs."""

import csv
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.reader import read_table
from glassnet.export.formats import export
from glassnet.service.presets import presets
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run

FIXTURES = Path(__file__).parent / "fixtures"
ROOT = Path(__file__).parents[1]

# OR and NAND feeding AND.
GATE_WEIGHTS = [{"w": [[1, -1], [1, -1]], "b": [-0.5, 1.5]}, {"w": [[1], [1]], "b": [-1.5]}]


def layers(*units, activation="tanh"):
    return [{"units": count, "activation": activation} for count in units]


def experiment(data="xor", seed=0, model=None, edits=(), **training):
    data = {"name": data} if isinstance(data, str) else data
    return {"data": data, "model": model or {}, "training": training, "seed": seed, "edits": list(edits)}


def started(*arguments, **settings):
    return trained_to(0, read_experiment(experiment(*arguments, **settings)))


def finished(*arguments, **settings):
    return finish(read_experiment(experiment(*arguments, **settings)))


def finish(document: Experiment):
    run = Run(document)
    run.advance(run.end)
    return run


def trained_on(content, document=None, **choices):
    """A finished run on an uploaded table."""
    table, _ = read_table(content.encode(), "own.csv", Choices(**choices))
    run = Run(read_experiment({"data": {"id": "own"}} | (document or {})), lambda _: table)
    run.advance(run.end)
    return run


def script_of(run):
    script = {"__name__": "model"}
    exec(export(run, "model.py", ""), script)
    return script


def trained_to(epoch, document: Experiment):
    run = Run(document)
    run.advance(Position(epoch))
    return run


def preset(name, **changes):
    return presets()[name].experiment.model_copy(update=changes)


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def wait_for(read, seconds=90):
    """The first true value that `read` returns."""
    deadline = time.monotonic() + seconds
    while not (value := read()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.03)
    return value


def ended(api, path):
    """A background run or sweep, once it has ended."""

    def read():
        reply = api.get(path).json()
        return reply["status"] not in ("queued", "running") and reply

    return wait_for(read)


def glassnet(*arguments, cwd, **options):
    command = [sys.executable, "-m", "glassnet", *map(str, arguments)]
    variables = os.environ | {"GLASSNET_DATA_DIR": str(cwd / "data")}
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8", **options)


def csv_rows(body):
    return list(csv.reader(io.StringIO(body.decode("utf-8-sig"), newline="")))


# Hostile column names, an ID, a text column, missing cells and a row with no target.
AWKWARD = (
    'id,<b>x</b>,=1+1,"a""b",결과\n'
    + "".join(
        f"{n},{'' if n == 7 else n % 9 * 1.5},{n * 37 % 11},{['@red', chr(39) + 'blue', '</svg>'][n % 3]},"
        f"{'' if n == 5 else ['=합격', '<i>no</i>'][n % 9 > 4]}\n"
        for n in range(1, 61)
    )
).encode()


def assert_includes(expected, found):
    if isinstance(expected, list):
        assert len(found) == len(expected)
        expected = dict(enumerate(expected))
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_includes(value, found[int(key) if isinstance(found, list) else key])
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-7, abs=1e-9)
    else:
        assert found == expected
