"""Loss and accuracy over whole sets of rows."""

from math import isfinite, nan
from typing import NamedTuple

import numpy as np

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


def measure(state: State) -> Job[Metrics | None]:
    """None if the numbers have overflowed."""
    task, penalty, parameters = state.setup.task, state.setup.penalty, state.parameters
    train_loss, train_accuracy = yield from score(state, task.train)
    val_loss, val_accuracy = yield from score(state, task.validation)
    cost = float(penalty.value(parameters)) if penalty else 0.0
    everything = train_loss + cost + parameters.dot(parameters) + (val_loss if len(task.validation.y) else 0)
    if not isfinite(everything):
        return None
    return Metrics(train_loss, val_loss, train_accuracy, val_accuracy, cost)


def score(state: State, rows: Encoded) -> Job[tuple[float, float]]:
    """Mean loss and accuracy."""
    count, encoder = len(rows.y), state.setup.task.encoder
    if not count:
        return nan, nan
    loss, right = 0.0, 0
    for start in range(0, count, CHUNK_ROWS):
        if start:
            yield
        chunk = slice(start, start + CHUNK_ROWS)
        _, z, a = state.network.forward(rows.inputs[chunk])[-1]
        loss += float(state.setup.loss.terms(z, a, rows.targets[chunk]).sum())
        if encoder.classes:
            right += int(np.count_nonzero(encoder.predictions(z, a) == rows.y[chunk]))
    return loss / count, right / count if encoder.classes else nan


def predict(state: State, inputs: np.ndarray) -> np.ndarray:
    """A class index or a value for each encoded row."""
    chunks = np.split(inputs, range(CHUNK_ROWS, len(inputs), CHUNK_ROWS))
    outputs = (state.network.forward(chunk)[-1] for chunk in chunks)
    return np.concatenate([state.setup.task.encoder.predictions(z, a) for _, z, a in outputs])
