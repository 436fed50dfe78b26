"""Gradient descent on a State: the gradient of a batch, and the update that it makes.

Long jobs are generators that yield between chunks of rows. Whoever runs one may pause it there, or
drop it: the state changes only when a batch is complete.
"""

from collections.abc import Generator, Sequence
from typing import TypeVar

import numpy as np

from glassnet.engine import Array
from glassnet.engine.optimisers import OPTIMISERS
from glassnet.training.chance import Chance
from glassnet.training.state import State

T = TypeVar("T")
Job = Generator[None, None, T]

CHUNK_ROWS = 1024


def complete(job: Job[T]) -> T:
    """Run a job to its end without pausing."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def summed_gradient(state: State, x: Array, t: Array, masks: Sequence[Array] = ()) -> Array:
    network = state.network
    trace = network.forward(x, masks)
    _, z, a = trace[-1]
    deltas = network.backward(trace, state.setup.loss.delta(z, a, t), masks)
    return network.gradient(trace, deltas)


def update(state: State, gradient: Array) -> None:
    """Add the penalty's pull to a batch's mean gradient, and move the parameters."""
    setup = state.setup
    if setup.model.kind == "perceptron":
        state.mistakes += bool(gradient.any())
    if setup.penalty:
        gradient = gradient + setup.penalty.gradient(state.parameters)
    rate, momentum, _, _ = setup.rates
    change, state.memory = OPTIMISERS[setup.training.optimizer](gradient, state.memory, rate, momentum)
    state.parameters += change


def train_batches(state: State, batches: int, chance: Chance) -> Job[None]:
    """Train on the epoch's next batches, or on as many as it has left."""
    train, size = state.setup.task.train, state.setup.batch_size
    chosen = chance.rows(state, batches * size)
    inputs, targets = train.inputs[chosen], train.targets[chosen]
    for start in range(0, inputs.shape[-2], size):
        x, t = inputs[..., start : start + size, :], targets[..., start : start + size, :]
        rows = x.shape[-2]
        if size <= CHUNK_ROWS:
            total = summed_gradient(state, x, t, chance.masks(state, rows))
        else:
            total = yield from chunked_gradient(state, x, t, chance)
        update(state, total / rows)
        state.row += rows


def chunked_gradient(state: State, x: Array, t: Array, chance: Chance) -> Job[Array]:
    total = 0.0 * state.parameters
    for start in range(0, x.shape[-2], CHUNK_ROWS):
        chunk = np.s_[..., start : start + CHUNK_ROWS, :]
        total += summed_gradient(state, x[chunk], t[chunk], chance.masks(state, x[chunk].shape[-2], start))
        yield
    return total
