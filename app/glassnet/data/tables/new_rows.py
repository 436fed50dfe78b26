"""Rows to predict on, read with the columns that a run was trained on."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from glassnet.data.dataset import Column
from glassnet.data.tables.cells import read_cell, read_label
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.decimals import DecimalMarks
from glassnet.data.tables.layout import Layout, find_layout
from glassnet.data.tables.numbers import read_each
from glassnet.data.tables.roles import find_column
from glassnet.data.tables.sheets import Sheet
from glassnet.engine import Array
from glassnet.messages import Problem, Value

Cell = float | str | None
NewRow = Sequence[Cell] | Mapping[str, Cell]


class NewTable(NamedTuple):
    sheet: Sheet
    layout: Layout
    sources: list[TextColumn]  # the file's column for each of the run's
    cells: Array  # UNREADABLE where a cell is not a number, or not a known category


def read_new_table(sheet: Sheet, schema: Sequence[Column], choices: Choices) -> NewTable:
    layout = find_layout(sheet, choices.header, schema)
    sources = _matching_columns(layout, schema)
    decimals = DecimalMarks(layout.columns, sheet.separator, choices.decimal)
    values = [
        read_each(source.cells, partial(read_label, categories=tuple(column.categories)))
        if column.categories
        else source.numbers(decimals.of(source), column.unit)
        for column, source in zip(schema, sources, strict=True)
    ]
    return NewTable(sheet, layout, sources, np.column_stack(values))


def cells_from_rows(rows: Sequence[NewRow], schema: Sequence[Column]) -> Array:
    """Each row lists its values in order, or maps column names to them. None is a missing cell."""
    cells = np.empty((len(rows), len(schema)))
    for index, row in enumerate(rows):
        given = zip(schema, _in_order(row, schema, index + 1), strict=True)
        cells[index] = [_read_or_refuse(column, value, index + 1) for column, value in given]
    return cells


def _matching_columns(layout: Layout, schema: Sequence[Column]) -> list[TextColumn]:
    """By name, or without a header by position."""
    if layout.has_header:
        return [find_column(layout.columns, column.name) for column in schema]
    if len(layout.columns) - len(schema) in (0, 1):  # the target may follow
        return layout.columns[: len(schema)]
    raise Problem("uneven_row", row=layout.row_numbers[0], found=len(layout.columns), expected=len(schema))


def _in_order(row: NewRow, schema: Sequence[Column], number: int) -> Sequence[Cell]:
    if not isinstance(row, Mapping):
        if len(row) != len(schema):
            raise Problem("uneven_row", row=number, found=len(row), expected=len(schema))
        return row
    try:
        return [row[column.name] for column in schema]
    except KeyError as absent:
        raise Problem("no_such_column", name=absent.args[0], known=", ".join(row)[:500]) from None


def _read_or_refuse(column: Column, value: Cell, row: int) -> float:
    cell = read_cell(value, column.categories, column.unit, column.decimal)
    if cell is not None:
        return cell
    place: dict[str, Value] = {"row": row, "column": column.name, "cell": str(value)[:60]}
    if column.categories:
        raise Problem("unknown_label", known=", ".join(column.categories)[:300], **place)
    raise Problem("not_a_number", **place)
