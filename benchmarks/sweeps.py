"""Many seeds through REST, against a loop over scikit-learn's plain `fit`, and two cores against one."""

import subprocess
import sys
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sklearn.neural_network import MLPClassifier

from benchmarks.figures import Figure, rounded, seconds
from benchmarks.interfaces import in_background
from glassnet.training.experiment import read_experiment
from glassnet.training.run import Run
from tools.harness import Server

SEEDS, PEER_SEEDS = 256, 4  # the loop is timed on a few seeds and scaled up


def peer_loop(experiment: object) -> None:
    setup = Run(read_experiment(experiment)).state.setup
    epochs, units = setup.training.epochs, [layer.units for layer in setup.plan[:-1]]
    options = {
        "solver": "sgd",
        "momentum": 0,
        "nesterovs_momentum": False,
        "alpha": 0,
        "n_iter_no_change": epochs,
    }
    options |= {"learning_rate_init": setup.training.learning_rate, "shuffle": setup.batch_size < setup.rows}
    with warnings.catch_warnings(action="ignore"):
        for seed in range(PEER_SEEDS):
            peer = MLPClassifier(
                units, "tanh", batch_size=setup.batch_size, max_iter=epochs, random_state=seed, **options
            )
            peer.fit(setup.task.train.inputs, setup.task.train.y)


def measure(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server, server.client("benchmark-token-0") as api:
        for name, epochs, bound, ratio in (("xor", 2000, 2, 100), ("circles", 500, None, 30)):
            experiment = {"data": {"name": name}, "training": {"epochs": epochs}}
            ours = seconds(partial(in_background, api, "sweeps", {"experiment": experiment, "seeds": SEEDS}))
            theirs = seconds(partial(peer_loop, experiment)) * SEEDS / PEER_SEEDS
            yield Figure(f"{SEEDS} {name} seeds × {epochs:,} epochs through REST", ours, "s", at_most=bound)
            yield Figure(
                "The same, against the loop", theirs / ours, "×", ratio, detail=f"loop {rounded(theirs)} s"
            )
    command = [
        sys.executable,
        "-m",
        "glassnet",
        "sweep",
        "--data",
        "circles",
        "--epochs",
        "600",
        "--seeds",
        "1024",
    ]
    one, two = (
        seconds(partial(subprocess.run, [*command, "--workers", cores], check=True, capture_output=True), 1)
        for cores in "12"
    )
    yield Figure(
        "1,024 circles seeds, two cores against one", one / two, "×", 1.7, detail=f"{rounded(two)} s"
    )
