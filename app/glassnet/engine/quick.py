"""Three everyday operations, each in the form that NumPy does fastest."""

from functools import lru_cache
from math import prod

import numpy as np

from glassnet.engine import Array

LARGE = 500  # entries


def dot(a: Array, b: Array) -> Array:
    """a @ b. For plain matrices, `ndarray.dot` has less than half of that operator's overhead."""
    return a.dot(b) if a.ndim == b.ndim == 2 else a @ b


def sum_rows(a: Array) -> Array:
    """The sum of a's rows, as a row: a row of ones times a."""
    return dot(_ones(a.shape[-2], a.dtype), a)


def tanh(z: Array) -> Array:
    """On large float64 matrices, 1 − 2 / (e²ᶻ + 1) can take half the time of `np.tanh`."""
    # By one matrix's size, so that a member of a stack gets the same bits as it would alone.
    if z.size < LARGE or prod(z.shape[-2:]) < LARGE or z.dtype != np.float64:
        return np.tanh(z)
    a: Array = 1.0 - 2.0 / (np.exp(2.0 * z) + 1.0)
    return a


@lru_cache(maxsize=64)
def _ones(count: int, dtype: np.dtype[np.float64]) -> Array:
    return np.ones((1, count), dtype)
