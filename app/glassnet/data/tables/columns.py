"""Decides whether a column holds numbers or labels, and reads it as such."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from glassnet.data.tables.layout import Layout
from glassnet.data.tables.numbers import Decimal, is_missing, is_number, parse, vote
from glassnet.data.tables.spelling import label_key, tidy
from glassnet.engine import Array
from glassnet.messages import Problem

SAMPLE = 300  # cells that a column is judged by
LARGEST = 1e100


class Labels(NamedTuple):
    codes: Array  # an index into `names`, or NaN
    names: list[str]
    respelled: int  # cells whose spelling was made to match the others


def sample(cells: Sequence[str]) -> Sequence[str]:
    return cells[:: -(-len(cells) // SAMPLE)]


def holds_numbers(cells: Sequence[str]) -> bool:
    """Mostly numbers: the rest are then typing errors to report, not categories."""
    present = [cell for cell in sample(cells) if not is_missing(cell)]
    present = present or [cell for cell in cells if not is_missing(cell)][:SAMPLE]
    return sum(map(is_number, present)) > 0.6 * len(present)


def holds_dates(cells: Sequence[str]) -> bool:
    date = re.compile(r"\s*(\d{1,4}[-./년] ?\d{1,2}[-./월] ?\d{1,4}|\d{1,2}:\d{2})")
    return sum(bool(date.match(cell)) for cell in sample(cells)) > 0.6 * len(sample(cells))


class NumberReader:
    """Reads one table's numeric columns. One that cannot tell its decimal mark follows the others."""

    def __init__(self, layout: Layout, separator: str, decimal: Decimal | None) -> None:
        self._layout, self._chosen, self._is_workbook = layout, decimal, not separator
        self._votes = [vote(sample(cells)) for cells in layout.columns]
        voters = zip(self._votes, layout.columns, strict=True)
        marks: set[Decimal] = {mark for (mark, _), cells in voters if mark and holds_numbers(cells)}
        if separator in (",", ""):
            marks.add(".")
        self._shared = marks.pop() if len(marks) == 1 else None

    def read(self, index: int) -> Array:
        cells, name = self._layout.columns[index], self._layout.names[index]
        own, ambiguous = self._votes[index]
        decimal = own if own and self._is_workbook else self._chosen or own or self._shared
        if decimal is None:
            decimal, ambiguous = vote(cells)
        if decimal is None and ambiguous:
            raise Problem(
                "ambiguous_number", row=self._row(cells.index(ambiguous)), column=name, cell=ambiguous
            )
        values = _quickly(cells, decimal or ".")
        if values is None:
            known = {cell: parse(cell, decimal or ".") for cell in set(cells)}
            values = np.array([np.inf if known[cell] is None else known[cell] for cell in cells])
        for bad in np.flatnonzero(np.abs(values) > LARGEST)[:1]:
            raise Problem("not_a_number", row=self._row(bad), column=name, cell=cells[bad].strip()[:60])
        return values

    def _row(self, index: int | np.integer) -> int:
        return self._layout.row_numbers[index]


def _quickly(cells: Sequence[str], decimal: Decimal) -> Array | None:
    """Plain numbers and empty cells, which is nearly every column, need none of `parse`'s care."""
    joined = "\n".join(cells)
    if decimal == "," and "." not in joined:
        cells = joined.replace(",", ".").split("\n") if joined.count("\n") == len(cells) - 1 else ["slow"]
    elif decimal == "," or "_" in joined:
        return None
    with suppress(ValueError):
        return np.fromiter(map(float, cells if all(cells) else (cell or "nan" for cell in cells)), float)
    return None


def read_labels(cells: Sequence[str]) -> Labels:
    """Each label takes its most common spelling."""
    counts = Counter(cells)
    keys = {cell: label_key(cell) for cell in counts}
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell, count in counts.items():
        if (key := keys[cell]) is not None:
            spellings[key][tidy(cell)] += count
    chosen = {key: max(ways, key=lambda way: (ways[way], way)) for key, ways in spellings.items()}
    codes: dict[str | None, float] = {
        key: code for code, key in enumerate(sorted(chosen, key=chosen.__getitem__))
    }
    respelled = sum(ways.total() - ways[chosen[key]] for key, ways in spellings.items())
    return Labels(
        np.array([codes.get(keys[cell], np.nan) for cell in cells], float), sorted(chosen.values()), respelled
    )
