"""A dataset in its own units, already split."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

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
    unit: str = ""
    """Such as `cm`, `$` or `%`. A percentage is stored as a share, so 55% is 0.55."""
    decimal: Literal[".", ","] = "."
    """The mark that it was written with, which settles how a new cell such as 1,250 is read."""

    def spell(self, cell: float) -> float | str | None:
        """A stored cell as its user wrote it."""
        return None if np.isnan(cell) else self.categories[int(cell)] if self.categories else cell


DRAWN = 0  # the row number of a point that was added by hand


@dataclass(frozen=True, eq=False)
class Rows:
    x: Array  # (rows, columns)
    y: Array  # (rows,): a value, or the index of a class; (rows, targets) if there are several
    row_numbers: np.ndarray  # in their source, before any split

    def __len__(self) -> int:
        return len(self.y)

    @property
    def y_columns(self) -> Array:
        return as_columns(self.y)

    def take(self, chosen: slice | np.ndarray) -> "Rows":
        return Rows(self.x[chosen], self.y[chosen], self.row_numbers[chosen])


def numbered_rows(x: Array, y: Array) -> Rows:
    return Rows(x, y, np.arange(1, len(y) + 1))


def as_columns(y: np.ndarray) -> np.ndarray:
    return y[:, None] if y.ndim == 1 else y


def flat_if_single(y: np.ndarray) -> np.ndarray:
    return y[..., 0] if y.shape[-1] == 1 else y


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Rows
    validation: Rows
    schema: tuple[Column, ...]
    classes: tuple[str, ...]  # empty for regression
    test: Rows = field(default_factory=lambda: numbered_rows(np.empty((0, 0)), np.empty(0)))
    extent: tuple[float, float] | None = None  # the range that a plot shows of each column
    image_side: int | None = None  # set if each row is a square picture
    title: str = ""  # of a user's table
    targets: tuple[Column, ...] = (Column(name="y"),)
    validates_on_copies: bool = False  # row 5 is a noisy copy of a gate's row 1, and so on
    filled: int = 0  # cells that were missing

    @cached_property
    def columns(self) -> list[str]:
        return one_hot_names(self.schema)

    @cached_property
    def ranges(self) -> Array:
        """The lowest and the highest training value of each column in the schema."""
        cells = from_one_hot(self.schema, self.train.x)
        return np.array([cells.min(axis=0), cells.max(axis=0)])

    @cached_property
    def guess(self) -> Array:
        """The best answer that ignores the inputs: the commonest class, or each target's mean."""
        if self.classes:
            return np.array([np.bincount(self.train.y.astype(int)).argmax()], float)
        means: Array = self.train.y_columns.mean(axis=0)
        return means

    @property
    def scored_split(self) -> Literal["train", "validation"]:
        """The rows that a run is judged on."""
        return "validation" if len(self.validation) else "train"

    @property
    def scored_rows(self) -> Rows:
        return self.validation if len(self.validation) else self.train


def reconstruction_of(dataset: Dataset) -> Dataset:
    """The same inputs, as their own targets."""
    splits = (dataset.train, dataset.validation, dataset.test)
    train, validation, test = (replace(rows, y=flat_if_single(rows.x)) for rows in splits)
    units = {column.name: column.unit for column in dataset.schema}
    targets = tuple(Column(name=name, unit=units.get(name, "")) for name in dataset.columns)
    return replace(dataset, train=train, validation=validation, test=test, classes=(), targets=targets)


def named_columns(names: Iterable[str]) -> tuple[Column, ...]:
    return tuple(Column(name=name) for name in names)


def numbered_columns(count: int, letter: str = "x") -> tuple[Column, ...]:
    return named_columns(f"{letter}{number}" for number in range(1, count + 1))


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


def from_one_hot(schema: Sequence[Column], x: Array) -> Array:
    """One cell for each column again: a value, or the index of a category."""
    ends = np.cumsum([len(column.categories or ()) or 1 for column in schema])
    parts = zip(schema, np.hsplit(x, ends[:-1]), strict=True)
    return np.column_stack([part.argmax(axis=1) if column.categories else part for column, part in parts])
