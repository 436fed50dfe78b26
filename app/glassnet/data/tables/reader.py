"""The one table reader, for the page, REST and the command line."""

import numpy as np

from glassnet.data.dataset import Column, one_hot_names
from glassnet.data.given import as_classes
from glassnet.data.tables.cells import BOUND, is_far_outside, sign_of, split_suffix
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.columns import MOST_UNTITLED_CLASSES, TextColumn
from glassnet.data.tables.decimals import DecimalMarks
from glassnet.data.tables.labels import read_labels
from glassnet.data.tables.layout import find_layout
from glassnet.data.tables.numbers import UNREADABLE, is_number
from glassnet.data.tables.roles import assign_roles, find_column
from glassnet.data.tables.sheets import Sheet, read_sheet
from glassnet.data.tables.size import check_size
from glassnet.data.tables.summary import Summary, summarise
from glassnet.data.tables.table import Description, Table
from glassnet.engine import Array
from glassnet.messages import Problem, Value, notice

MOST_RARE_CLASSES_NOTED = 3
BLANK_CLASS = "(blank)"
PLACEHOLDERS = (-9999, -999, -99, 999, 9999)  # which surveys and instruments write for a missing value
SCALES = {"%", "k", "K", "M", "bn", "천", "만", "억", "万"}  # units that change what the digits are worth


def read_table(raw: bytes, name: str, choices: Choices) -> tuple[Table, Summary]:
    return Reader(read_sheet(raw, choices.encoding, choices.sheet), choices).read(name)


class Reader:
    """Building one finds the table's columns and their roles; `read` turns their cells into numbers."""

    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self._choices = choices
        self.layout = find_layout(sheet, choices.header)
        columns = self.layout.columns
        self.roles = assign_roles(columns, choices)
        self._decimals = DecimalMarks(columns, sheet.separator, choices.decimal)
        self._chosen_numbers = [find_column(columns, name) for name in choices.numbers]
        self._chosen_text = [find_column(columns, name) for name in choices.text]
        self._notes = [*sheet.notes, *self.layout.notes, *self.roles.notes]

    def read(self, name: str) -> tuple[Table, Summary]:
        targets = self._targets()
        labelled = np.asarray(~np.isnan([values for _, values in targets]).any(axis=0))
        row_numbers = np.array(self.layout.row_numbers)
        if not labelled.any():
            raise Problem("empty_target", field=targets[0][0].name)
        if not labelled.all():
            self._note("no_target", count=int((~labelled).sum()), row=int(row_numbers[~labelled][0]))
        features = self._features(labelled)
        if not features:
            raise Problem("no_features", target=targets[0][0].name)
        description = Description(
            name=name, features=[column for column, _ in features], targets=[column for column, _ in targets]
        )
        check_size(int(labelled.sum()), len(one_hot_names(description.features)))
        cells = np.column_stack([values for _, values in features + targets])
        table = Table(description, cells[labelled], row_numbers[labelled])
        return table, summarise(table, self._notes)

    def _targets(self) -> list[tuple[Column, Array]]:
        columns = self.roles.having("target")
        for column in columns:
            if not column.sample:
                raise Problem("empty_target", field=column.name)
        task = self._choices.task
        if len(columns) == 1 and task != "regression":
            [column] = columns
            if task == "classification" or self._is_text(column) or column.holds_classes:
                return [self._classes(column)]
        has_text = any(map(self._is_text, columns))
        if len(columns) > 1 and (has_text or task == "classification"):
            raise Problem("several_class_targets")
        if has_text:
            raise Problem("text_target", field=columns[0].name)
        return [self._numbers(column) for column in columns]

    def _is_text(self, column: TextColumn) -> bool:
        is_numeric = column.holds_numbers or column.holds_times or column in self._chosen_numbers
        return column in self._chosen_text or not is_numeric

    def _classes(self, source: TextColumn) -> tuple[Column, Array]:
        has_labels = self._is_text(source) or source.unit  # such as 1A and 2A
        column, y = self._categories(source) if has_labels else self._numbers(source)
        present = ~np.isnan(y)
        y[present], numbered = as_classes(y[present], source.name)
        classes = [label or BLANK_CLASS for label in column.categories or numbered]
        counts = np.bincount(y[present].astype(int))
        if len(counts) > max(MOST_UNTITLED_CLASSES, counts.sum() / 2):
            self._note("many_classes", column=source.name, count=len(counts))
        elif counts.max() > 2:
            for rare in np.flatnonzero(counts == 1)[:MOST_RARE_CLASSES_NOTED]:
                row = source.row_numbers[int(np.argmax(y == rare))]
                self._note("rare_class", label=classes[rare][:60], row=row)
        return Column(name=source.name, categories=classes), y

    def _features(self, labelled: np.ndarray) -> list[tuple[Column, Array]]:
        features = []
        for source in self.roles.having("number", "category"):
            is_numeric = self.roles.of[source] == "number"
            column, values = self._numbers(source) if is_numeric else self._categories(source)
            missing = int(np.isnan(values[labelled]).sum())
            if missing == labelled.sum():
                self._note("left_out.empty", column=column.name)
                continue
            if column.categories:
                self._note("one_hot", column=column.name, count=len(column.categories))
            if missing:
                self._note("filled.mean" if is_numeric else "filled.label", column=column.name, count=missing)
            features.append((column, values))
        return features

    def _categories(self, source: TextColumn) -> tuple[Column, Array]:
        labels = read_labels(source.name, source.cells, self._choices.na)
        if labels.respelled:
            self._note("respelled", column=source.name, count=labels.respelled)
        for label in labels.names:
            if label.casefold() in ("na", "nan"):
                self._note("na_is_a_label", column=source.name, label=label)
        if "" in labels.names:
            self._note("blank_is_a_label", column=source.name)
        return Column(name=source.name, categories=labels.names), labels.codes

    def _numbers(self, source: TextColumn) -> tuple[Column, Array]:
        decimal = self._decimals.of(source)
        values = source.numbers(decimal, source.unit)
        unreadable = (values == UNREADABLE) | (_at_another_scale(source) & (np.abs(values) > 0))
        if unreadable.any():
            first = int(unreadable.argmax())
            if source not in self._chosen_numbers:
                raise _refusal(source, first)
            values[unreadable] = np.nan
            if np.isnan(values).all():
                raise Problem("no_numbers", column=source.name)
            row = source.row_numbers[first]
            self._note("not_numbers", column=source.name, count=int(unreadable.sum()), row=row)
        if source.unit:
            self._note("unit", column=source.name, unit=source.unit)
        if bound := _first_bound(source):
            self._note("bound", column=source.name, cell=bound)
        if placeholder := _placeholder(values):
            self._note("placeholder", column=source.name, value=placeholder)
        return Column(name=source.name, unit=source.unit, decimal=decimal), values

    def _note(self, key: str, **values: Value) -> None:
        self._notes.append(notice(f"table.{key}", **values))


def _at_another_scale(column: TextColumn) -> np.ndarray:
    """Marks 55 among percentages, 860 among 587k, and 55% among plain numbers: each could mean two things."""
    if column.unit in SCALES:
        return np.array([not (sign_of(cell) or split_suffix(cell)[1]) for cell in column.cells])
    if "%" in column.text:
        return np.array(["%" in cell for cell in column.cells])
    return np.zeros(len(column.cells), bool)


def _refusal(column: TextColumn, index: int) -> Problem:
    cell = column.cells[index]
    number, word = split_suffix(cell)
    has_other_unit = (word or sign_of(cell)) != column.unit and is_number(number)
    if column.unit and has_other_unit:
        return Problem("other_unit", unit=column.unit, **column.place(index))
    return Problem("not_a_number", **column.place(index))


def _placeholder(values: Array) -> int | None:
    for value in PLACEHOLDERS:
        if value in values:
            others = values[(values != value) & ~np.isnan(values)]
            if len(others) and is_far_outside(value, others.min(), others.max()):
                return value
    return None


def _first_bound(column: TextColumn) -> str | None:
    if column.text.isascii() and not any(sign in column.text for sign in "<>+"):  # nearly always, and quick
        return None
    return next((cell.strip()[:60] for cell in column.cells if BOUND.search(cell)), None)
