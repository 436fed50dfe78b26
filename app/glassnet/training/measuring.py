"""Loss and accuracy over whole sets of rows."""

from math import isnan, nan
from typing import NamedTuple, cast

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array, Scalar
from glassnet.training.descent import CHUNK_ROWS, Job
from glassnet.training.setup import Encoded, Setup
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


def measure(setup: Setup, stack: Array) -> Job[Array]:
    """A row of Metrics for each row of parameters. After an overflow, its training loss is NaN.

    A member's figures do not depend on what else is in the stack, to the last bit.
    """
    state, table = State(setup, stack), np.zeros((len(stack), len(Metrics._fields)))
    table[:, 0], table[:, 2] = yield from score(state, setup.task.train)
    table[:, 1], table[:, 3] = yield from score(state, setup.task.validation)
    if setup.penalty:
        table[:, 4] = setup.penalty.value(stack)
    everything = table[:, 0] + table[:, 4] + (stack * stack).sum(axis=-1)
    if len(setup.task.validation.y):
        everything += table[:, 1]
    table[~np.isfinite(everything), 0] = nan
    return table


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
