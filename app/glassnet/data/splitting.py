"""Holding rows out of a user's data."""

import numpy as np

from glassnet.data.dataset import Rows


def split(rows: Rows, by_class: bool, validation: float, test: float, seed: int) -> list[Rows]:
    """Training, validation and test rows. Each class gives those shares, and keeps a row to train on."""
    random = np.random.RandomState(seed)
    groups, part = rows.y if by_class else np.zeros(len(rows)), np.zeros(len(rows), dtype=int)
    for group in np.unique(groups):
        members = random.permutation(np.flatnonzero(groups == group))
        tested = round(test * len(members))
        held = min(tested + round(validation * len(members)), len(members) - 1)
        part[members[:held]] = 1 + (np.arange(held) < tested)
    return [rows.take(part == index) for index in range(3)]
