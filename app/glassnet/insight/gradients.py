"""How large each layer's gradient has been, measured afterwards from the run's checkpoints."""

from weakref import WeakKeyDictionary

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array
from glassnet.engine.network import blocks
from glassnet.insight.arrays import Floats, floats
from glassnet.training.descent import CHUNK_ROWS, Job, mean_gradient
from glassnet.training.state import State

MOST_EPOCHS = 128

_measured: WeakKeyDictionary[State, list[float]] = WeakKeyDictionary()


class Gradients(TypedDict):
    epochs: list[int]
    sizes: list[list[float]]  # per epoch, the root mean square for each layer that it had
    now: Floats  # one for each parameter
    rows: int


def gradients(state: State, past: list[State]) -> Job[Gradients]:
    chosen = past[:: 2 ** (len(past) // MOST_EPOCHS).bit_length()]  # a power of two keeps earlier choices
    chosen = [checkpoint for checkpoint in chosen if checkpoint.epoch < state.epoch]
    for checkpoint in chosen:
        if checkpoint not in _measured:
            _measured[checkpoint] = _sizes(checkpoint, _gradient(checkpoint.copy()))
            yield
    now = _gradient(state)
    return Gradients(
        epochs=[each.epoch for each in (*chosen, state)],
        sizes=[*(_measured[checkpoint] for checkpoint in chosen), _sizes(state, now)],
        now=floats(now),
        rows=len(state.setup.task.train.y[sample(state)]),
    )


def sample(state: State) -> slice:
    """All the training rows, or an even sample of a large table."""
    return slice(None, None, -(-state.setup.rows // CHUNK_ROWS))


def _gradient(state: State) -> Array:
    x, t, _ = (values[sample(state)] for values in state.setup.task.train)
    return mean_gradient(state, x, t)


def _sizes(state: State, gradient: Array) -> list[float]:
    return [float(np.sqrt(np.mean(block**2))) for block in blocks(state.setup.plan, gradient)]
