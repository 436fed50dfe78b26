"""An optimiser turns a gradient into a change of the parameters.

What it remembers between steps is a plain value, replaced and never altered, so a checkpoint can
keep it without copying.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from glassnet.engine import Array, Scalar

OptimiserName = Literal["sgd", "adam"]
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


class OptimiserState(NamedTuple):
    velocity: Array | float = 0.0  # for Adam, the running mean of the gradient
    square: Array | float = 0.0  # Adam's running mean of the squared gradient
    steps: int = 0


def sgd(
    gradient: Array, memory: OptimiserState, rate: Scalar, momentum: Scalar | None
) -> tuple[Array, OptimiserState]:
    """v ← μv − ηg, and v is the change."""
    velocity = -rate * gradient
    if momentum is not None:
        velocity += momentum * memory.velocity
    return velocity, OptimiserState(velocity)


def adam(
    gradient: Array, memory: OptimiserState, rate: Scalar, momentum: Scalar | None
) -> tuple[Array, OptimiserState]:
    """Each parameter moves by its mean gradient over that gradient's typical size."""
    steps = memory.steps + 1
    mean = BETA_1 * memory.velocity + (1 - BETA_1) * gradient
    square = BETA_2 * memory.square + (1 - BETA_2) * gradient**2
    size = np.sqrt(square / (1 - BETA_2**steps)) + EPSILON
    return -rate / (1 - BETA_1**steps) * mean / size, OptimiserState(mean, square, steps)


Optimiser = Callable[[Array, OptimiserState, Scalar, Scalar | None], tuple[Array, OptimiserState]]
OPTIMISERS: dict[OptimiserName, Optimiser] = {"sgd": sgd, "adam": adam}
