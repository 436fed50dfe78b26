"""Start-up, what each interface adds to the engine, and the engine's views."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import glassnet
from benchmarks.figures import Figure, seconds
from glassnet.insight.surface import descent_path, surface
from glassnet.service.presets import presets
from glassnet.training.descent import complete
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run
from tools.harness import Server

LONG_RUN = {"data": {"name": "circles"}, "training": {"epochs": 20_000}}


def trained(experiment: Experiment) -> Run:
    run = Run(experiment)
    run.advance(run.end)
    return run


def draw_surface(run: Run) -> None:
    shown, _ = complete(surface(run.state, descent_path(run.checkpoints.states, run.state), None))
    assert len(shown["u"]) == 60


def in_background(api: Any, kind: str, document: object) -> Any:
    path = f"/api/{kind}/{api.post(f'/api/{kind}', json=document).raise_for_status().json()['id']}"
    while api.get(path, params={"result": False, "outcomes": False}).json()["status"] in (
        "queued",
        "running",
    ):
        sleep(0.03)
    return api.get(path).json()


def measure(folder: Path) -> Iterator[Figure]:
    starts = []
    for _ in range(5):
        begin = perf_counter()
        with Server(folder):
            starts.append(perf_counter() - begin)
    yield Figure("From the command to the server's first answer", sorted(starts)[2], "s", at_most=1.5)

    (folder / "run.json").write_text(json.dumps(LONG_RUN))
    command = [sys.executable, "-m", "glassnet", "train", "run.json", "--json"]
    engine = seconds(lambda: trained(read_experiment(LONG_RUN)), 2)
    with Server(folder) as server, server.client("benchmark-token-0") as api:
        yield Figure(
            "`POST /api/train` of `{}`", 1000 * seconds(lambda: api.post("/api/train", json={})), "ms"
        )
        ways = {
            "`POST /api/train`": lambda: api.post("/api/train", json=LONG_RUN).raise_for_status(),
            "`/api/runs`": lambda: in_background(api, "runs", LONG_RUN),
            "`glassnet train`": lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True),
            "Python": lambda: glassnet.train(LONG_RUN).result,
        }
        for name, way in ways.items():
            yield Figure(
                f"20,000 circles epochs, {name}",
                seconds(way, 1) / engine,
                "× the engine's time",
                at_most=1.15,
            )

    for name, experiment, bound in (
        ("XOR", Experiment(), 50),
        ("the cancer network", presets()["cancer"].experiment, 1000),
    ):
        yield Figure(
            f"A 60 × 60 error surface of {name}",
            1000 * seconds(partial(draw_surface, trained(experiment))),
            "ms",
            at_most=bound,
        )
