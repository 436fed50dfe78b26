"""Flattening many dimensions to two."""

from typing import NamedTuple

import numpy as np

from glassnet.engine import Array


class Components(NamedTuple):
    mean: Array
    directions: Array  # (2, dimensions), orthonormal
    explained: float  # their share of the variance


def principal_components(rows: Array) -> Components:
    """The two directions along which the rows vary most. Needs at least two dimensions."""
    mean = rows.mean(axis=0)
    centred = np.vstack([rows - mean, np.zeros_like(mean)])  # a second row, so that there are two directions
    _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    directions = directions[:2]
    # Either sign is valid. Fixing one keeps the picture from flipping between frames.
    signs = np.sign(directions[[0, 1], np.abs(directions).argmax(axis=1)])
    variance = lengths**2
    return Components(mean, directions * signs[:, None], float(variance[:2].sum() / (variance.sum() or 1.0)))
