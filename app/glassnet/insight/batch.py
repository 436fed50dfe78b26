"""The update that a run is about to make, worked out on a copy by the training code itself."""

from typing import NamedTuple

import numpy as np

from glassnet.engine import Array
from glassnet.engine.network import Trace
from glassnet.training.descent import CHUNK_ROWS, Job, chunked_gradient, mean_gradient, update
from glassnet.training.randomness import Randomness
from glassnet.training.rules import expect_index
from glassnet.training.state import State


class Batch(NamedTuple):
    rows: np.ndarray  # which training rows; the fields down to `deltas` cover the first chunk of them
    targets: Array
    masks: list[Array]
    trace: Trace
    deltas: list[Array]
    gradient: Array  # the mean over all the rows
    after: State


def next_batch(state: State, point: int | None) -> Job[Batch]:
    """The next batch of the epoch, or with `point` that one training row without dropout."""
    setup, network, randomness = state.setup, state.network, Randomness()
    if point is None:
        rows = np.arange(setup.rows)[randomness.rows(state, setup.batch_size)]
    else:
        expect_index("point", point, setup.rows)
        rows = np.array([point])
    x, t = setup.task.train.inputs[rows], setup.task.train.targets[rows]
    masks = randomness.masks(state, min(len(x), CHUNK_ROWS)) if point is None else []
    trace = network.forward(x[:CHUNK_ROWS], masks)
    _, z, a = trace[-1]
    deltas = network.backward(trace, setup.loss.delta(z, a, t[:CHUNK_ROWS]), masks)
    if len(x) <= CHUNK_ROWS:
        gradient = mean_gradient(state, x, t, masks)
    else:
        gradient = yield from chunked_gradient(state, x, t, randomness)
    after = state.copy()
    update(after, gradient)
    return Batch(rows, t[:CHUNK_ROWS], masks, trace, deltas, gradient, after)
