"""A table once it has been read: a description, and its cells as numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field, model_validator

from glassnet.data.dataset import Column, Dataset, Rows, flat_if_single, one_hot
from glassnet.data.splitting import split
from glassnet.documents import Document
from glassnet.engine import Array
from glassnet.messages import Problem


class Description(Document):
    name: str
    features: Annotated[list[Column], Field(min_length=1)]
    targets: Annotated[list[Column], Field(min_length=1)]
    """One whose categories are the classes, or any number that hold amounts."""

    @model_validator(mode="before")
    @classmethod
    def _upgrade_version_1(cls, stored: Any) -> Any:
        """It had a single `target`."""
        if isinstance(stored, dict) and "target" in stored:
            rest = {name: value for name, value in stored.items() if name != "target"}
            return rest | {"targets": [stored["target"]]}
        return stored

    @property
    def columns(self) -> list[Column]:
        return [*self.features, *self.targets]

    @property
    def classes(self) -> list[str]:
        return self.targets[0].categories or []


@dataclass(frozen=True, eq=False)
class Table:
    description: Description
    cells: Array  # (rows, features + targets). A category is its index, and NaN is missing.
    row_numbers: np.ndarray  # as a spreadsheet shows them

    @property
    def is_a_truth_table(self) -> bool:
        """It has each combination of some two-valued inputs exactly once."""
        inputs = self.cells[:, : len(self.description.features)]
        if len(inputs) != 2 ** inputs.shape[1] or any(len(np.unique(values)) != 2 for values in inputs.T):
            return False
        return len(np.unique(inputs, axis=0)) == len(inputs)


Tables = Callable[[str], Table]  # finds a table by its id


def no_tables(table_id: str) -> Table:
    raise Problem("no_such_table")


def dataset_from(table: Table, validation: float, test: float, seed: int) -> Dataset:
    """Missing cells are filled from the training rows alone."""
    description = table.description
    x, y = np.hsplit(table.cells, [len(description.features)])
    whole = Rows(x, flat_if_single(y), table.row_numbers)
    parts = split(whole, bool(description.classes), validation, test, seed)
    schema = tuple(
        column.model_copy(update={"fill": _typical(column, values)})
        for column, values in zip(description.features, parts[0].x.T, strict=True)
    )
    train, held_out, tested = (replace(rows, x=one_hot(schema, rows.x)) for rows in parts)
    return Dataset(
        train=train,
        validation=held_out,
        test=tested,
        schema=schema,
        classes=tuple(description.classes),
        targets=tuple(description.targets),
        title=description.name,
        filled=int(np.isnan(x).sum()),
    )


def _typical(column: Column, values: Array) -> float:
    present = values[~np.isnan(values)]
    if not len(present):
        return 0.0
    return float(np.bincount(present.astype(int)).argmax() if column.categories else present.mean())
