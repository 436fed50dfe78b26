"""Loss and accuracy over whole sets of rows."""

from math import isfinite, isnan, nan
from typing import NamedTuple, cast

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array, Scalar
from glassnet.training.descent import CHUNK_ROWS, Job
from glassnet.training.setup import Encoded
from glassnet.training.state import State


class Metrics(NamedTuple):
    """NaN stands for a figure that does not exist: accuracy in regression, or no validation rows."""

    train_loss: float
    val_loss: float
    train_accuracy: float
    val_accuracy: float
    penalty: float


class Figures(TypedDict):
    """Metrics for JSON, which has no NaN."""

    train_loss: float
    val_loss: float | None
    train_accuracy: float | None
    val_accuracy: float | None
    penalty: float


def figures_of(metrics: Metrics) -> Figures:
    return cast(Figures, {name: None if isnan(value) else value for name, value in metrics._asdict().items()})


def measure(state: State) -> Job[Metrics | None]:
    """None if the numbers have overflowed."""
    metrics = Metrics(*map(float, (yield from measurements(state))))
    validation = metrics.val_loss if len(state.setup.task.validation.y) else 0.0
    everything = metrics.train_loss + validation + metrics.penalty + state.parameters.dot(state.parameters)
    return metrics if isfinite(everything) else None


def measurements(state: State) -> Job[tuple[Scalar, ...]]:
    """The fields of Metrics. For a stack of networks, each has a value per member."""
    task, penalty = state.setup.task, state.setup.penalty
    train_loss, train_accuracy = yield from score(state, task.train)
    val_loss, val_accuracy = yield from score(state, task.validation)
    return (
        train_loss,
        val_loss,
        train_accuracy,
        val_accuracy,
        penalty.value(state.parameters) if penalty else 0.0,
    )


def score(state: State, rows: Encoded) -> Job[tuple[Scalar, Scalar]]:
    """Mean loss and accuracy."""
    count, encoder = len(rows.y), state.setup.task.encoder
    if not count:
        return nan, nan
    loss = right = 0.0
    for start in range(0, count, CHUNK_ROWS):
        if start:
            yield
        chunk = slice(start, start + CHUNK_ROWS)
        _, z, a = state.network.forward(rows.inputs[chunk])[-1]
        loss += state.setup.loss.terms(z, a, rows.targets[chunk]).sum(axis=(-2, -1))
        if encoder.classes:
            right += (encoder.predictions(z, a) == rows.y[chunk]).sum(axis=-1)
    return loss / count, right / count if encoder.classes else nan


def outputs(state: State, inputs: Array) -> tuple[Array, Array]:
    """The output layer's sums and activations for any number of encoded rows."""
    chunks = np.split(inputs, range(CHUNK_ROWS, len(inputs), CHUNK_ROWS))
    sums, activations = zip(*(state.network.forward(chunk)[-1][1:] for chunk in chunks), strict=True)
    return np.concatenate(sums), np.concatenate(activations)


def predict(state: State, inputs: Array) -> np.ndarray:
    """A class index or a value for each encoded row."""
    return state.setup.task.encoder.predictions(*outputs(state, inputs))
