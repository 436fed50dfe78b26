"""Rows with their predictions, as CSV: a run's own rows, or those of a new file."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import DRAWN, Column, Rows, from_one_hot, one_hot
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.layout import unique_names
from glassnet.data.tables.new_rows import NewTable, read_new_table
from glassnet.data.tables.numbers import UNREADABLE
from glassnet.data.tables.sheets import Sheet, read_sheet
from glassnet.data.tables.summary import PREVIEW_ROWS
from glassnet.engine import Array
from glassnet.export.predictions import far_outside, input_schema, predict_rows
from glassnet.export.spreadsheets import write_csv
from glassnet.messages import Language, Notice, Problem, notice, say
from glassnet.training.run import Run
from glassnet.training.state import State

Line = list[object]


class PredictedRow(NamedTuple):
    number: int
    cells: list[str]  # as the file has them
    answer: Line
    note: str


class PreviewedRow(BaseModel):
    number: int
    cells: list[str]  # the answer, then the row's own
    has_note: bool


class PredictionPreview(BaseModel):
    """What predicting a file comes to. If it cannot be read with these choices, `problem` says why."""

    sheets: list[str] = []
    sheet: str = ""
    encoding: str = ""
    rows: int = 0
    predicted: int = 0
    noted: int = 0  # rows that have a note
    notes: list[str] = []  # the first few
    titles: list[str] = []
    first_rows: list[PreviewedRow] = []
    problem: Notice | None = None


def dataset_predictions_csv(run: Run) -> bytes:
    """The training and validation rows, in the order of their source. Test rows stay unscored."""
    dataset = run.state.setup.task.dataset
    numbered = [*_own_lines(run, "train", dataset.train), *_own_lines(run, "validation", dataset.validation)]
    numbered.sort(key=lambda pair: (pair[0] == DRAWN, pair[0]))
    names = [column.name for column in (*dataset.schema, *dataset.targets)]
    titles = unique_names(["row", "split", *names, *_answer_titles(run.state)])
    return write_csv([titles, *([None if number == DRAWN else number, *line] for number, line in numbered)])


def new_predictions_csv(state: State, raw: bytes, choices: Choices, language: Language = "en") -> bytes:
    """The file as it was, with columns added. A row that gets no prediction says why in `note`."""
    table = read_new_table(_sheet_for(state, raw, choices), input_schema(state), choices)
    lines = (
        [*row.cells, *row.answer, row.number, row.note] for row in _predicted_rows(state, table, language)
    )
    own_titles = [column.name for column in table.layout.columns]
    return write_csv([unique_names([*own_titles, *_answer_titles(state), "row", "note"]), *lines])


def preview_predictions(state: State, raw: bytes, choices: Choices, language: Language) -> PredictionPreview:
    found = PredictionPreview()
    try:
        sheet = _sheet_for(state, raw, choices)
        found.sheets, found.sheet, found.encoding = list(sheet.names), sheet.name, sheet.encoding
        table = read_new_table(sheet, input_schema(state), choices)
        rows = _predicted_rows(state, table, language)
    except Problem as problem:
        found.problem = problem.notice
        return found
    noted = [row for row in rows if row.note]
    found.rows = len(rows)
    found.predicted = sum(row.answer[0] is not None for row in rows)
    found.noted = len(noted)
    found.notes = [
        say("predict.in_row", language, row=row.number, message=row.note) for row in noted[:PREVIEW_ROWS]
    ]
    units = _previewed_units(state)
    found.titles = [*_answer_titles(state)[: len(units)], *(column.name for column in table.layout.columns)]
    for row in rows[:PREVIEW_ROWS]:
        cells = [*map(_spell_answer, row.answer, units), *row.cells]
        found.first_rows.append(PreviewedRow(number=row.number, cells=cells, has_note=bool(row.note)))
    return found


def _sheet_for(state: State, raw: bytes, choices: Choices) -> Sheet:
    titles = [column.name for column in state.setup.task.dataset.schema]
    return read_sheet(raw, choices.encoding, choices.sheet, titles)


def _predicted_rows(state: State, table: NewTable, language: Language) -> list[PredictedRow]:
    unreadable = table.cells == UNREADABLE
    cells = np.where(unreadable, np.nan, table.cells)
    notes = _notes(state, table, cells)
    no_answer: Line = [None] * len(_answer_titles(state))
    skipped = say("predict.skipped_row", language)
    empty = say("predict.empty_row", language)
    rows = [
        PredictedRow(number, _as_written(table, number), no_answer, skipped)
        for number in table.layout.skipped
    ]
    rows += [PredictedRow(number, _as_written(table, number), no_answer, empty) for number in _gaps(table)]
    answers = _answers(state, one_hot(input_schema(state), cells))
    refused = unreadable.any(axis=1).tolist()
    for index, (number, answer) in enumerate(zip(table.layout.row_numbers, answers, strict=True)):
        note = " ".join(say(each.code, language, **each.values) for each in notes.get(index, ()))
        rows.append(
            PredictedRow(number, _as_written(table, number), no_answer if refused[index] else answer, note)
        )
    return sorted(rows, key=lambda row: row.number)


def _gaps(table: NewTable) -> set[int]:
    """Empty rows within the table. They are kept, so that the answers line up with the user's sheet."""
    numbers = table.layout.row_numbers
    return set(range(numbers[0], numbers[-1])) - {*numbers, *table.layout.skipped}


def _previewed_units(state: State) -> list[str]:
    """Of the answer's first columns: each target, or a class and its probability."""
    task = state.setup.task
    return ["", "%"] if task.encoder.gives_probabilities else [target.unit for target in task.dataset.targets]


def _spell_answer(value: object, unit: str) -> str:
    return spell_amount(value, unit) if isinstance(value, float) else str(value or "–")


def _as_written(table: NewTable, number: int) -> list[str]:
    row = table.sheet.rows[number - 1]
    return [row[place] if place < len(row) else "" for place in table.layout.places]


def _notes(state: State, table: NewTable, cells: Array) -> dict[int, list[Notice]]:
    """By the row's index."""
    dataset = state.setup.task.dataset
    notes = defaultdict(list, far_outside(dataset, cells))
    for column, source, values in zip(dataset.schema, table.sources, table.cells.T, strict=True):
        fault = "predict.unseen_label" if column.categories else "predict.not_a_number"
        for index in np.flatnonzero(values == UNREADABLE).tolist():
            notes[index].insert(0, notice(fault, column=column.name, cell=source.cells[index].strip()[:60]))
    missing = np.isnan(table.cells)
    for index in np.flatnonzero(missing.any(axis=1)).tolist():
        names = ", ".join(f"“{column.name}”" for column in compress(dataset.schema, missing[index]))
        notes[index].append(notice("predict.filled", columns=names[:300]))
    return notes


def _own_lines(run: Run, split: str, rows: Rows) -> Iterator[tuple[int, Line]]:
    dataset = run.state.setup.task.dataset
    cells = from_one_hot(dataset.schema, rows.x)
    cells[_were_missing(run, rows)] = np.nan
    targets = [[dataset.classes[int(y)]] for y in rows.y] if dataset.classes else rows.y_columns.tolist()
    columns = (rows.row_numbers.tolist(), cells.tolist(), targets, _answers(run.state, rows.x))
    for number, row, target, answer in zip(*columns, strict=True):
        yield number, [split, *map(Column.spell, dataset.schema, row), *target, *answer]


def _were_missing(run: Run, rows: Rows) -> np.ndarray:
    """The cells that were empty in the uploaded table, and have been filled in for training."""
    missing = np.zeros((len(rows), len(run.state.setup.task.dataset.schema)), bool)
    if run.experiment.data.id:
        table, uploaded = run.tables(run.experiment.data.id), rows.row_numbers != DRAWN
        places = np.searchsorted(table.row_numbers, rows.row_numbers[uploaded])
        missing[uploaded] = np.isnan(table.cells[places, : missing.shape[1]])
    return missing


def _answer_titles(state: State) -> list[str]:
    dataset, encoder = state.setup.task.dataset, state.setup.task.encoder
    if len(dataset.targets) > 1:
        return [f"prediction {target.name}" for target in dataset.targets]
    probability = ["probability"] if encoder.gives_probabilities else []
    return ["prediction", *probability, *(f"output {name}" for name in dataset.classes[-encoder.outputs :])]


def _answers(state: State, x: Array) -> Iterator[Line]:
    found = predict_rows(state, x)
    for index, prediction in enumerate(found.predictions):
        if isinstance(prediction, str):
            probability = [found.probabilities[index]] if found.probabilities else []
            yield [prediction, *probability, *found.outputs[index]]
        else:
            yield [*prediction] if isinstance(prediction, list) else [prediction]
