"""Gradient descent on a State: the gradient of a batch, and the update that it makes.

Long jobs are generators that yield between chunks of rows. Whoever runs one may pause it there, or
drop it: the state changes only when a batch is complete.
"""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

import numpy as np

from glassnet.engine import Array
from glassnet.engine.perceptron import PerceptronRule
from glassnet.training.randomness import Randomness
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


def countdown(clock: Callable[[], float], seconds: float) -> Callable[[], float]:
    """A function that says how many of these seconds are left."""
    deadline = clock() + seconds
    return lambda: deadline - clock()


def mean_gradient(state: State, x: Array, t: Array, masks: Sequence[Array] = (), rows: int = 0) -> Array:
    """Of these rows; or, if they are a chunk of a batch of `rows`, their share of its mean."""
    network = state.network
    trace = network.forward(x, masks)
    _, z, a = trace[-1]
    delta = state.setup.loss.delta(z, a, t) / float(rows or x.shape[-2])
    return network.gradient(trace, network.backward(trace, delta, masks))


def update(state: State, gradient: Array) -> None:
    """Add the penalty's pull to a batch's mean gradient, and move the parameters."""
    setup = state.setup
    if isinstance(setup.loss, PerceptronRule):
        state.mistakes += bool(gradient.any())
    if setup.penalty:
        gradient = gradient + setup.penalty.gradient(state.parameters)
    rate, momentum, _, _ = setup.rates
    change, state.memory = setup.optimiser(gradient, state.memory, rate, momentum)
    state.parameters += change


def train_batches(state: State, batches: int, randomness: Randomness) -> Job[None]:
    """Train on the epoch's next batches, or on as many as it has left."""
    (inputs, targets, _), size = state.setup.task.train, state.setup.batch_size
    chosen, dropout = randomness.rows(state, batches * size), state.setup.training.dropout
    inputs, targets = inputs[chosen], targets[chosen]
    for start in range(0, inputs.shape[-2], size):
        x, t = inputs[..., start : start + size, :], targets[..., start : start + size, :]
        if size <= CHUNK_ROWS:
            gradient = mean_gradient(state, x, t, randomness.masks(state, x.shape[-2]) if dropout else ())
        else:
            gradient = yield from chunked_gradient(state, x, t, randomness)
        update(state, gradient)
        state.row += x.shape[-2]


def chunked_gradient(state: State, x: Array, t: Array, randomness: Randomness) -> Job[Array]:
    gradient, rows = np.zeros_like(state.parameters), x.shape[-2]
    for start in range(0, rows, CHUNK_ROWS):
        chunk = np.s_[..., start : start + CHUNK_ROWS, :]
        masks = randomness.masks(state, x[chunk].shape[-2], start)
        gradient += mean_gradient(state, x[chunk], t[chunk], masks, rows)
        yield
    return gradient
