"""One job for every side: an epoch of plain SGD on tanh units, then the training and validation loss."""

import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.neural_network import MLPClassifier

from benchmarks.figures import Figure, rounded
from glassnet.data.dataset import Column, numbered_columns
from glassnet.data.tables.table import Description, Table
from glassnet.training.edits import Position
from glassnet.training.experiment import read_experiment
from glassnet.training.run import Run

RATE = 0.03
Epochs = Callable[[int], object]  # trains that many


class Workload(NamedTuple):
    data: str | tuple[int, int, int]  # a built-in set, or random rows × columns in that many classes
    hidden: list[int]
    batch: int | None
    target: float | None
    precision: str = "float64"


WORKLOADS = {
    "xor": Workload("xor", [2], None, 6),
    "circles": Workload("circles", [4, 2], 10, 6),
    "deep": Workload("circles", [8] * 6, 10, 6),
    "cancer": Workload("breast_cancer", [10], None, 3),
    "digits": Workload((1750, 64, 2), [64, 32], 32, 2),
    "wide": Workload((12_500, 784, 2), [128], 128, 1.2),
    "wide, float32": Workload((12_500, 784, 2), [128], 128, 1.2, "float32"),
    "tall": Workload((50_000, 20, 5), [48], 500, None),
    "wine (not tuned on)": Workload("wine", [16, 16], 16, None),
    "survey (not tuned on)": Workload((5000, 12, 3), [32, 32], 64, None),
}


def start(workload: Workload) -> Run:
    data: dict[str, Any] = {"name": workload.data}
    table = None
    if not isinstance(workload.data, str):
        rows, columns, classes = workload.data
        x = np.random.RandomState(0).randn(rows, columns)
        target = Column(name="y", categories=list(map(str, range(classes))))
        description = Description(name="", features=list(numbered_columns(columns)), targets=[target])
        cells = np.column_stack([x, x[:, :classes].argmax(axis=1)])
        data, table = {"id": "random"}, Table(description, cells, np.arange(1, rows + 1))
    model = {"hidden": [{"units": units} for units in workload.hidden]}
    training = {
        "learning_rate": RATE,
        "batch_size": workload.batch,
        "precision": workload.precision,
        "epochs": 10**6,
    }
    experiment = read_experiment({"data": data, "model": model, "training": training})
    return Run(experiment, {"random": table}.__getitem__)  # type: ignore[arg-type]


def glassnet(run: Run) -> Epochs:
    return lambda epochs: run.advance(Position(run.state.epoch + epochs))


def scikit_learn(run: Run) -> Epochs:
    """`fit` gets the validation loss through its own scoring hook, which spares it `partial_fit`'s checks."""
    setup = run.state.setup
    train, validation = setup.task.train, setup.task.validation

    class Scored(MLPClassifier):  # type: ignore[misc]
        def _update_no_improvement_count(self, *_: object) -> None:
            for x, t, _y in (train, validation):
                p = np.clip(self._forward_pass_fast(x, check_input=False), 1e-7, 1 - 1e-7)
                self.loss_ = -(
                    t * np.log(p) + (0 if t.shape[1] > 1 else (1 - t) * np.log(1 - p))
                ).sum() / len(x)

    units = [layer.units for layer in setup.plan[:-1]]
    options = {
        "solver": "sgd",
        "learning_rate_init": RATE,
        "momentum": 0,
        "nesterovs_momentum": False,
        "alpha": 0,
    }
    shuffle = setup.batch_size < setup.rows

    def epochs(count: int) -> None:
        with warnings.catch_warnings(action="ignore"):
            peer = Scored(
                units, "tanh", batch_size=setup.batch_size, shuffle=shuffle, max_iter=count, **options
            )
            assert peer.fit(train.inputs, train.y).n_iter_ == count

    return epochs


def pytorch(run: Run) -> Epochs:
    """With no DataLoader, modules or optimiser object, which are all slower at these sizes."""
    torch.set_num_threads(1)
    setup, functions = run.state.setup, torch.nn.functional
    (x, t), validation = (
        [torch.tensor(part) for part in rows[:2]] for rows in (setup.task.train, setup.task.validation)
    )
    layers = [
        [torch.tensor(each, requires_grad=True) for each in (layer.w, layer.b)]
        for layer in run.state.network.layers
    ]
    parameters = [each for layer in layers for each in layer]
    criterion = functions.cross_entropy if t.shape[1] > 1 else functions.binary_cross_entropy_with_logits

    def loss(a: Any, targets: Any) -> Any:
        for w, b in layers[:-1]:
            a = torch.addmm(b, a, w).tanh()
        return criterion(torch.addmm(layers[-1][1], a, layers[-1][0]), targets)

    def epochs(count: int) -> None:
        for _ in range(count):
            order = torch.randperm(len(x)) if setup.batch_size < len(x) else slice(None)
            for batch in zip(x[order].split(setup.batch_size), t[order].split(setup.batch_size), strict=True):
                gradients = torch.autograd.grad(loss(*batch), parameters)
                with torch.no_grad():
                    torch._foreach_add_(parameters, gradients, alpha=-RATE)
            with torch.inference_mode():
                loss(x, t).item(), loss(*validation).item()

    return epochs


def bare_products(run: Run) -> Epochs:
    """Only the matrix products of the same job."""
    setup, weights = run.state.setup, [layer.w for layer in run.state.network.layers]

    def forward(x: Any) -> list[Any]:
        activations = [x]
        for w in weights:
            activations.append(activations[-1] @ w)
        return activations

    def epochs(count: int) -> None:
        for _ in range(count):
            for first in range(0, setup.rows, setup.batch_size):
                activations = forward(setup.task.train.inputs[first : first + setup.batch_size])
                for before, after in pairwise(activations):
                    before.T @ after
                for after, w in zip(activations[2:], weights[1:], strict=True):
                    after @ w.T
            forward(setup.task.train.inputs), forward(setup.task.validation.inputs)

    return epochs


def paces(sides: list[Epochs]) -> list[float]:
    """Epochs a second: the best of five turns of about 0.4 s, taken in rotation."""

    def pace(side: Epochs, count: int) -> float:
        begin = perf_counter()
        side(count)
        return count / (perf_counter() - begin)

    counts = [max(3, int(0.4 * max(pace(side, 2), pace(side, 8)))) for side in sides]
    turns = [[pace(side, count) for side, count in zip(sides, counts, strict=True)] for _ in range(5)]
    return [max(column) for column in zip(*turns, strict=True)]


def measure(folder: Path) -> Iterator[Figure]:
    for name, workload in WORKLOADS.items():
        wide = name.startswith("wide")
        makers = [glassnet, scikit_learn, pytorch, *([bare_products] if wide else [])]
        ours, sklearn, torch_pace, *bare = paces([make(start(workload)) for make in makers])
        detail = f"{rounded(ours)} epochs/s; scikit-learn {rounded(sklearn)}, PyTorch {rounded(torch_pace)}"
        yield Figure(name, ours / max(sklearn, torch_pace), "×", workload.target, detail=detail)
        if wide:
            yield Figure(f"{name}, against its bare matrix products", 100 * ours / bare[0], "%", 75)
