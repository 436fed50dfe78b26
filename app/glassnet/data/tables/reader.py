"""The one table reader, for the page, REST and the command line."""

import re
from itertools import compress
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.data.dataset import Column, one_hot_names
from glassnet.data.given import as_classes, guess_task
from glassnet.data.tables.columns import NumberReader, holds_dates, holds_numbers, read_labels
from glassnet.data.tables.layout import Layout, find_layout
from glassnet.data.tables.numbers import Decimal, is_missing
from glassnet.data.tables.sheets import Encoding, check_size, read_sheet
from glassnet.data.tables.spelling import tidy
from glassnet.data.tables.table import Description, Table
from glassnet.documents import Document
from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.messages import Notice, Problem, notice

PREVIEW_ROWS = 8
_ID_NAME = re.compile(
    r"(.*[\W_])?(id|no|nr|num|number|index|idx|row)\.?|.*[a-z](?-i:I[dD])|#|unnamed.*|.*번호|학번|순번|연번",
    re.IGNORECASE,
)

Task = Literal["classification", "regression"]


class Choices(Document):
    """How to read a table. Whatever is left out is worked out from the file."""

    target: str | None = None
    """The column to predict. By default, the last."""
    features: list[str] | None = None
    """By default, every other column that is not an ID or a date."""
    text: list[str] = []
    """Columns to read as categories even though they hold numbers."""
    task: Task | None = None
    sheet: str | None = None
    encoding: Encoding | None = None
    decimal: Decimal | None = None
    header: bool | None = None


class Summary(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    name: str
    rows: int
    features: list[str]
    target: str
    task: Task
    classes: list[str]
    preview: list[list[float | str | None]]
    """The first rows as read: features, then target."""
    notes: list[Notice]
    """Everything that was left out, filled in or retyped."""


class Reader:
    """Building one finds the table's columns; `read` types them."""

    def __init__(self, raw: bytes, choices: Choices) -> None:
        self.choices = choices
        self.sheet = read_sheet(raw, choices.encoding, choices.sheet)
        self.layout = find_layout(self.sheet, choices.header)
        self._numbers = NumberReader(self.layout, self.sheet.separator, choices.decimal)
        self._notes = list(self.layout.notes)
        if self.sheet.encoding.startswith("cp") and not choices.encoding:  # a guess, unlike UTF-8 and UTF-16
            self._notes.append(notice("table.encoding", encoding=self.sheet.encoding.upper()))
        if len(self.sheet.names) > 1:
            self._notes.append(notice("table.sheet", name=self.sheet.name, count=len(self.sheet.names)))

    def read(self, name: str) -> tuple[Table, Summary]:
        names = self.layout.names
        target = (
            len(names) - 1 if self.choices.target is None else column_index(self.layout, self.choices.target)
        )
        target_column, y = self._target(target)
        labelled = ~np.isnan(y)
        if not labelled.all():
            first = self.layout.row_numbers[int(labelled.argmin())]
            self._notes.append(notice("table.no_target", count=int((~labelled).sum()), row=first))
        features = self._features(target, labelled)
        description = Description(
            name=name, features=[column for column, _ in features], target=target_column
        )
        check_size(int(labelled.sum()), len(one_hot_names(description.features)))
        table = Table(description, np.column_stack([*(values for _, values in features), y])[labelled])
        return table, summarise(table, self._notes)

    def _column(self, index: int) -> tuple[Column, Array]:
        name, cells = self.layout.names[index], self.layout.columns[index]
        forced = index in [column_index(self.layout, each) for each in self.choices.text]
        if not forced and holds_numbers(cells):
            return Column(name=name), self._numbers.read(index)
        labels = read_labels(cells)
        if labels.respelled:
            self._notes.append(notice("table.respelled", column=name, count=labels.respelled))
        return Column(name=name, categories=labels.names), labels.codes

    def _target(self, index: int) -> tuple[Column, Array]:
        column, y = self._column(index)
        present = ~np.isnan(y)
        task = self.choices.task or (
            "classification" if column.categories else guess_task(y[present].tolist())
        )
        if task == "regression" and column.categories:
            raise Problem("text_target", field=column.name)
        if task == "regression" and present.any():
            return column, y
        y[present], numbered = as_classes(y[present], column.name)
        classes, counts = column.categories or list(numbered), np.bincount(y[present].astype(int))
        for rare in np.flatnonzero(counts == 1)[: 3 if counts.max() > 2 else 0]:
            row = self.layout.row_numbers[int(np.argmax(y == rare))]
            self._notes.append(notice("table.rare_class", label=classes[rare][:60], row=row))
        return Column(name=column.name, categories=classes), y

    def _features(self, target: int, labelled: np.ndarray) -> list[tuple[Column, Array]]:
        layout, chosen = self.layout, self.choices.features
        indices = (
            range(len(layout.names)) if chosen is None else sorted({column_index(layout, n) for n in chosen})
        )
        candidates = [index for index in indices if index != target]
        features, kept = [], labelled.tolist()
        for index in candidates:
            name, cells = layout.names[index], list(compress(layout.columns[index], kept))
            if all(map(is_missing, cells)):
                self._notes.append(notice("table.left_out.empty", column=name))
                continue
            if chosen is None and (reason := _not_a_feature(name, cells, index, alone=len(candidates) == 1)):
                self._notes.append(notice(f"table.left_out.{reason}", column=name))
                continue
            column, values = self._column(index)
            if column.categories:
                self._notes.append(notice("table.one_hot", column=name, count=len(column.categories)))
            if missing := int(np.isnan(values[labelled]).sum()):
                filler = "label" if column.categories else "mean"
                self._notes.append(notice(f"table.filled.{filler}", column=name, count=missing))
            features.append((column, values))
        if not features:
            raise Problem("no_features", target=layout.names[target])
        return features


def column_index(layout: Layout, name: str) -> int:
    if name in layout.names:
        return layout.names.index(name)
    for index, known in enumerate(layout.names):
        if known.casefold() == tidy(name).casefold():
            return index
    raise Problem("no_such_column", name=name[:100], known=", ".join(layout.names)[:500])


def _not_a_feature(
    name: str, cells: list[str], index: int, alone: bool
) -> Literal["id", "date", "varied"] | None:
    if not holds_numbers(cells):
        distinct = len(set(cells))
        varied = distinct > LIMITS.max_classes or (distinct > 0.9 * len(cells) and len(cells) > 5)
        return "date" if holds_dates(cells) else "varied" if varied else None
    if alone:
        return None
    if name.casefold() in ("date", "datum", "날짜"):  # a spreadsheet's day numbers
        return "date"
    if _ID_NAME.fullmatch(name) and len(set(cells)) > 0.9 * len(cells):
        return "id" if all(_whole(cell).isdigit() for cell in cells) else None
    counts_up = any(all(_whole(cell) == str(n) for n, cell in enumerate(cells, start)) for start in (0, 1))
    return "id" if index == 0 and len(cells) > 4 and counts_up else None


def _whole(cell: str) -> str:
    return cell.strip().removesuffix(".0")


def summarise(table: Table, notes: list[Notice]) -> Summary:
    description = table.description
    columns = [*description.features, description.target]
    return Summary(
        name=description.name,
        rows=len(table.cells),
        features=[column.name for column in description.features],
        target=description.target.name,
        task="classification" if description.target.categories else "regression",
        classes=description.target.categories or [],
        preview=[list(map(Column.spell, columns, row)) for row in table.cells[:PREVIEW_ROWS].tolist()],
        notes=notes,
    )
