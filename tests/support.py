"""Shorthand for building experiments and runs."""

import json
from pathlib import Path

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
