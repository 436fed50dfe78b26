"""CSV that Excel opens properly: UTF-8 with a byte order mark, and text that cannot run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from glassnet.data.tables.numbers import is_number
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _defused(cell: object) -> object:
    if isinstance(cell, str):
        is_signed_number = cell.startswith(("+", "-")) and is_number(cell)
        return f"'{cell}" if _FORMULA.match(cell) and not is_signed_number else cell
    return cell if cell == cell else None  # NaN is an empty cell


def history_csv(run: Run) -> bytes:
    rows = run.history.rows(0, run.state.epoch + 1).tolist()
    return write_csv([["epoch", *Metrics._fields], *([epoch, *row] for epoch, row in enumerate(rows))])
