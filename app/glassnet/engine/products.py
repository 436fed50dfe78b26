"""Two operations that every layer needs, each in the form that NumPy does fastest on small arrays."""

from functools import lru_cache

import numpy as np

from glassnet.engine import Array


def dot(a: Array, b: Array) -> Array:
    """a @ b. For plain matrices, `ndarray.dot` has less than half of that operator's overhead."""
    return a.dot(b) if a.ndim == b.ndim == 2 else a @ b


def sum_rows(a: Array) -> Array:
    """The sum of a's rows, as a row: a row of ones times a."""
    return dot(_ones(a.shape[-2], a.dtype), a)


@lru_cache(maxsize=64)
def _ones(count: int, dtype: np.dtype[np.float64]) -> Array:
    return np.ones((1, count), dtype)
