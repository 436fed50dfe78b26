"""A table once it has been read: a description, and its cells as numbers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from glassnet.data.dataset import Column, Dataset, Rows, one_hot
from glassnet.data.splitting import split
from glassnet.documents import Document
from glassnet.engine import Array
from glassnet.messages import Problem


class Description(Document):
    name: str
    features: list[Column]
    target: Column
    """Its categories are the classes; it has none in regression."""


@dataclass(frozen=True, eq=False)
class Table:
    description: Description
    cells: Array  # (rows, features + 1), the target last. A category is its index, and NaN is missing.


Tables = Callable[[str], Table]  # finds a table by its id


def no_tables(table_id: str) -> Table:
    raise Problem("no_such_table")


def dataset_from(table: Table, validation: float, test: float, seed: int) -> Dataset:
    """Missing cells are filled from the training rows alone."""
    features, classes = table.description.features, tuple(table.description.target.categories or ())
    parts = split(Rows(table.cells[:, :-1], table.cells[:, -1]), bool(classes), validation, test, seed)
    schema = tuple(
        column.model_copy(update={"fill": _typical(column, values)})
        for column, values in zip(features, parts[0].x.T, strict=True)
    )
    train, held_out, tested = (Rows(one_hot(schema, rows.x), rows.y) for rows in parts)
    missing = int(np.isnan(table.cells).sum())
    description = table.description
    return Dataset(
        train,
        held_out,
        schema,
        classes,
        tested,
        title=description.name,
        target=description.target.name,
        filled=missing,
    )


def _typical(column: Column, values: Array) -> float:
    present = values[~np.isnan(values)]
    if not len(present):
        return 0.0
    return float(np.bincount(present.astype(int)).argmax() if column.categories else present.mean())
