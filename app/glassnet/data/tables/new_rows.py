"""Rows to predict on, read with the columns that a run was trained on."""

from collections.abc import Mapping, Sequence

import numpy as np

from glassnet.data.dataset import Column
from glassnet.data.tables.columns import NumberReader
from glassnet.data.tables.layout import Layout, find_layout
from glassnet.data.tables.numbers import spell
from glassnet.data.tables.reader import Choices, column_index
from glassnet.data.tables.sheets import read_sheet
from glassnet.data.tables.spelling import label_key
from glassnet.engine import Array
from glassnet.messages import Problem

Cell = float | str | None
NewRow = Sequence[Cell] | Mapping[str, Cell]


def cells_from_file(raw: bytes, schema: Sequence[Column], choices: Choices) -> tuple[list[int], Array]:
    """With their row numbers. Columns are matched by name, or without a header by position."""
    sheet = read_sheet(raw, choices.encoding, choices.sheet)
    layout = find_layout(sheet, choices.header, schema)
    if layout.has_header:
        indices = [column_index(layout, column.name) for column in schema]
    elif len(layout.names) - len(schema) in (0, 1):
        indices = list(range(len(schema)))
    else:
        raise Problem("uneven_row", row=layout.row_numbers[0], found=len(layout.names), expected=len(schema))
    numbers = NumberReader(layout, sheet.separator, choices.decimal)
    return layout.row_numbers, _read(layout, numbers, schema, indices)


def cells_from_rows(rows: Sequence[NewRow], schema: Sequence[Column]) -> Array:
    """Each row lists its values in order, or maps column names to them. None is a missing cell."""
    names, texts = [column.name for column in schema], []
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping):
            for absent in (name for name in names if name not in row):
                raise Problem("no_such_column", name=absent, known=", ".join(row)[:500])
            row = [row[name] for name in names]
        if len(row) != len(schema):
            raise Problem("uneven_row", row=number, found=len(row), expected=len(schema))
        texts.append(
            [spell(cell) if isinstance(cell, float) else "" if cell is None else str(cell) for cell in row]
        )
    layout = Layout(names, list(zip(*texts, strict=True)), list(range(1, len(rows) + 1)), True, [])
    return _read(layout, NumberReader(layout, ",", None), schema, range(len(schema)))


def _read(layout: Layout, numbers: NumberReader, schema: Sequence[Column], indices: Sequence[int]) -> Array:
    return np.column_stack(
        [
            _codes(layout, index, column.categories) if column.categories else numbers.read(index)
            for column, index in zip(schema, indices, strict=True)
        ]
    )


def _codes(layout: Layout, index: int, categories: list[str]) -> Array:
    known: dict[str | None, float] = {label_key(label): code for code, label in enumerate(categories)}
    known[None] = np.nan
    cells, codes = layout.columns[index], {}
    for cell in dict.fromkeys(cells):
        key = label_key(cell)
        key = (
            key.removesuffix(".0") if key and key not in known else key
        )  # a numeric category sent as a number
        if key not in known:
            row, listed = layout.row_numbers[cells.index(cell)], ", ".join(categories)[:300]
            raise Problem("unknown_label", row=row, column=layout.names[index], cell=cell[:60], known=listed)
        codes[cell] = known[key]
    return np.array([codes[cell] for cell in cells], dtype=float)
