"""Holding rows out.

A user's rows and the real sets draw theirs differently, and stored runs rely on each way.
"""

from math import ceil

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


def shuffled_split(rows: Rows, share: float, seed: int) -> tuple[Rows, Rows]:
    """Kept and held-out rows, the very ones of scikit-learn's stratified `train_test_split`."""
    random = np.random.RandomState(seed)
    classes, sizes = np.unique(rows.y, return_counts=True)
    held_count = ceil(share * len(rows))
    kept_sizes = _apportion(len(rows) - held_count, sizes, random)
    held_sizes = _apportion(held_count, sizes - kept_sizes, random)  # the rest, but it may draw lots
    kept: list[int] = []
    held: list[int] = []
    for label, kept_size, held_size in zip(classes, kept_sizes, held_sizes, strict=True):
        members = random.permutation(np.flatnonzero(rows.y == label))
        kept.extend(members[:kept_size])
        held.extend(members[kept_size : kept_size + held_size])
    return rows.take(random.permutation(kept)), rows.take(random.permutation(held))


def _apportion(total: int, sizes: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """Whole numbers in proportion to `sizes`. The largest remainders round up, and equal ones draw lots."""
    remainders, whole = np.modf(sizes / sizes.sum() * total)
    quotas: np.ndarray = whole.astype(int)
    for remainder in np.unique(remainders)[::-1]:
        if spare := total - quotas.sum():
            tied = np.flatnonzero(remainders == remainder)
            quotas[random.permutation(tied)[:spare]] += 1
    return quotas
