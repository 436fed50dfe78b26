"""CSV that Excel opens properly: UTF-8 with a byte order mark, and text that cannot run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from glassnet.data.dataset import Column
from glassnet.engine import Array
from glassnet.export.predictions import Predictions, input_schema, predict_cells, predict_rows
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run
from glassnet.training.state import State

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _defused(cell: object) -> object:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
    return cell if cell == cell else None  # NaN is an empty cell


def history_csv(run: Run) -> bytes:
    rows = run.history.rows(0, run.state.epoch + 1).tolist()
    return write_csv([["epoch", *Metrics._fields], *([epoch, *row] for epoch, row in enumerate(rows))])


def dataset_predictions_csv(run: Run) -> bytes:
    """The training and validation rows. Test rows stay unscored."""
    dataset = run.state.setup.task.dataset

    def lines() -> Iterator[list[object]]:
        yield ["split", *dataset.columns, dataset.target, *_answer_titles(run.state)]
        for split, rows in (("train", dataset.train), ("validation", dataset.validation)):
            targets = [dataset.classes[int(y)] for y in rows.y] if dataset.classes else rows.y.tolist()
            for x, y, answer in zip(
                rows.x.tolist(), targets, _answers(predict_rows(run.state, rows.x)), strict=True
            ):
                yield [split, *x, y, *answer]

    return write_csv(lines())


def new_predictions_csv(state: State, row_numbers: list[int], cells: Array) -> bytes:
    schema = input_schema(state)

    def lines() -> Iterator[list[object]]:
        yield ["row", *(column.name for column in schema), *_answer_titles(state)]
        answers = _answers(predict_cells(state, cells))
        for number, row, answer in zip(row_numbers, cells.tolist(), answers, strict=True):
            yield [number, *map(Column.spell, schema, row), *answer]

    return write_csv(lines())


def _answer_titles(state: State) -> list[str]:
    task = state.setup.task
    return ["prediction", *(f"output {name}" for name in task.dataset.classes[-task.encoder.outputs :])]


def _answers(found: Predictions) -> Iterator[list[object]]:
    for prediction, outputs in zip(found.predictions, found.outputs, strict=True):
        yield [prediction, *(outputs if isinstance(prediction, str) else [])]
