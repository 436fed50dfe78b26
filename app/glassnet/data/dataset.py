"""A dataset in its own units, already split."""

from dataclasses import dataclass, field

import numpy as np

from glassnet.engine import Array


@dataclass(frozen=True, eq=False)
class Rows:
    x: Array  # (rows, columns)
    y: Array  # (rows,): a value, or the index of a class

    def __len__(self) -> int:
        return len(self.y)

    def take(self, chosen: slice | np.ndarray) -> "Rows":
        return Rows(self.x[chosen], self.y[chosen])


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Rows
    validation: Rows
    columns: tuple[str, ...]
    classes: tuple[str, ...]  # empty for regression
    test: Rows = field(default_factory=lambda: Rows(np.empty((0, 0)), np.empty(0)))
    extent: tuple[float, float] | None = None  # the range that a plot shows of each column
    image_side: int | None = None  # set if each row is a square picture


def numbered_columns(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))
