"""A dataset in its own units, already split."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from glassnet.documents import Document
from glassnet.engine import Array


class Column(Document):
    """A column as its user knows it."""

    name: str
    categories: list[str] | None = None
    """For text, its labels in order. Each becomes an input of its own."""
    fill: float | None = None
    """What stands in for a missing cell: a value, or the index of a category."""

    def spell(self, cell: float) -> float | str | None:
        """A stored cell as its user wrote it."""
        return None if np.isnan(cell) else self.categories[int(cell)] if self.categories else cell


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
    schema: tuple[Column, ...]
    classes: tuple[str, ...]  # empty for regression
    test: Rows = field(default_factory=lambda: Rows(np.empty((0, 0)), np.empty(0)))
    extent: tuple[float, float] | None = None  # the range that a plot shows of each column
    image_side: int | None = None  # set if each row is a square picture
    title: str = ""  # of a user's table
    target: str = "y"
    filled: int = 0  # cells that were missing

    @cached_property
    def columns(self) -> list[str]:
        return one_hot_names(self.schema)


def named_columns(names: Iterable[str]) -> tuple[Column, ...]:
    return tuple(Column(name=name) for name in names)


def numbered_columns(count: int) -> tuple[Column, ...]:
    return named_columns(f"x{number}" for number in range(1, count + 1))


def one_hot_names(schema: Sequence[Column]) -> list[str]:
    return [
        name
        for column in schema
        for name in ([f"{column.name} = {label}" for label in column.categories or ()] or [column.name])
    ]


def one_hot(schema: Sequence[Column], cells: Array) -> Array:
    """Fill the missing cells, and spread each category index over a column per category."""
    filled = np.where(np.isnan(cells), [column.fill or 0.0 for column in schema], cells)
    if not any(column.categories for column in schema):
        return filled
    parts = [
        values[:, None] == np.arange(len(column.categories)) if column.categories else values
        for column, values in zip(schema, filled.T, strict=True)
    ]
    return np.column_stack(parts).astype(float, copy=False)
