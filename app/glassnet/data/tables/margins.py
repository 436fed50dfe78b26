"""Tells a table's header and rows from the titles, units, notes and totals that people put around them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import isclose

from glassnet.data.dataset import Column
from glassnet.data.tables.cells import is_missing, label_key, read_cell, tidy
from glassnet.data.tables.numbers import is_number

Row = list[str]

DEEPEST = 10  # rows of titles above a table of words, or of statistics below any table
FEWEST_SUMMED = 5  # with fewer rows, the last can be their sum by chance
_TOTAL = re.compile(
    r"(\w+ |sub)?(total|sum|summe|gesamt|average|avg|mean|mittelwert|합계|총계|소계|평균)s?:?"
)
_STATISTIC = re.compile(  # these could be names or labels, so they count only beside a total
    r"(min(imum)?|max(imum)?|median|mode|count|n|range|variance|sd|st\w*\.? ?dev\w*|std"
    r"|최[대소]값?|중앙값|표준 ?편차):?"
)
_STARTS_WITH_DIGIT = re.compile(r"\W*\d")
_YEAR = re.compile(r"(19|20)\d\d")


def used(row: Row) -> int:
    """The number of cells up to the last one that is not blank."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


class Margins:
    def __init__(self, top: list[tuple[int, Row]], expected: Sequence[Column]) -> None:
        """`top` is the sheet's first rows that are not empty, with their numbers."""
        self._numbers, self._rows = [number for number, _ in top], [row for _, row in top]
        self._names = {column.name.casefold() for column in expected}
        self._labels = {label_key(label) for column in expected for label in column.categories or () if label}
        self._sample = self._rows[len(top) // 2 :][:20]  # most likely data
        counts = Counter(index for row in self._sample for index, cell in enumerate(row) if is_number(cell))
        self._numeric = [index for index, count in counts.items() if count > len(self._sample) / 2]

    def find_start(self) -> tuple[int, bool]:
        """The index of the table's first row, and whether that is a header."""
        rows = self._rows
        for index, row in enumerate(rows if self._names else ()):
            if self._names <= {tidy(cell).casefold() for cell in row}:
                return index, True
        full = Counter(map(_breadth, self._sample)).most_common(1)[0][0]
        first_data = self._first_data(full)
        if (start := self._header_above(first_data, full)) is not None:
            return start, bool(self._numeric) or _stands_out(rows[start], rows[start + 1 :])
        start = first_data if first_data < len(rows) else 0
        return start, self._titles_are_numbers(rows[start], rows[start + 1 :])

    def is_units(self, row: Row, below: Row) -> bool:
        """Words such as (cm) with no number among them, standing where the numbers go."""
        above_numbers = [cell for cell, under in zip(row, below, strict=False) if is_number(under)]
        has_digits = any(map(_STARTS_WITH_DIGIT.match, above_numbers))
        return not has_digits and not all(map(is_missing, above_numbers)) and not self._has_label(row)

    def count_footer(self, body: list[Row], first: Row) -> int:
        """How many of the last rows are notes, totals and other statistics."""

        def names(row: Row, words: re.Pattern[str]) -> bool:
            return any(
                words.fullmatch(label_key(cell)) and not _recurs(cell, index, body)
                for index, cell in enumerate(row[:-1])
            )

        def is_note(row: Row) -> bool:
            alone = used(row) == 1 < _filled(first)
            return alone and not is_number(row[0]) and not _recurs(row[0], 0, body)

        def is_footer(row: Row) -> bool:
            return is_note(row) or (_filled(row) > 1 and (names(row, _TOTAL) or names(row, _STATISTIC)))

        last = list(takewhile(lambda row: is_footer(row) and not self._has_label(row), body[-DEEPEST:][::-1]))
        if any(names(row, _TOTAL) for row in last):
            return len(last)
        notes = len(list(takewhile(is_note, last)))
        return notes + self._ends_in_sums(body[: len(body) - notes])

    def _ends_in_sums(self, body: list[Row]) -> bool:
        """Whatever its label, each number in the last row is the sum of those above it."""
        if len(body) <= FEWEST_SUMMED:
            return False
        filled = [index for index in self._numeric if _amount(body[-1], index)]
        return bool(filled) and all(_is_sum(body[-1], body[:-1], index) for index in filled)

    def _has_label(self, row: Row) -> bool:
        return any(label_key(cell) in self._labels for cell in row)

    def _in_numeric_columns(self, row: Row) -> Row:
        return [row[index] for index in self._numeric if index < len(row) and not is_missing(row[index])]

    def _first_data(self, full: int) -> int:
        """The first row with numbers where numbers go, but not a short title such as `Samples,12`."""
        rows = self._rows

        def is_header(row: Row) -> bool:
            return _breadth(row) >= full and not any(map(_STARTS_WITH_DIGIT.match, row))

        for index, row in enumerate(rows):
            cells = self._in_numeric_columns(row)
            is_title = _breadth(row) < full and any(map(is_header, rows[index + 1 : DEEPEST]))
            has_numbers = cells and all(map(is_number, cells)) and _filled(row) >= min(2, full)
            if (has_numbers and not is_title) or self._has_label(row):
                return index
        return min(len(rows), DEEPEST)

    def _header_above(self, first_data: int, full: int) -> int | None:
        """The fullest row that is no wider than the table. Of equals, the first after the last empty row."""
        rows, width = self._rows, max(map(len, self._sample))
        fitting = [index for index in range(first_data) if used(rows[index]) <= width] or range(first_data)
        widest = max((_breadth(rows[index]) for index in fitting), default=0)
        if widest < min(full, max(2, full - 1)) or not widest:
            return None
        fullest = [index for index in fitting if _breadth(rows[index]) == widest]
        if not self._numeric:  # the rest are data, which may have empty rows of its own
            return fullest[0]
        return max(fullest, key=lambda index: self._numbers[index] - index)

    def _titles_are_numbers(self, row: Row, below: list[Row]) -> bool:
        """A header such as `country,2019,2020`, `0,1,2` or `0,1,target`."""
        titles = [cell.strip() for cell in self._in_numeric_columns(row)]
        if not all(title.isdecimal() and len(title) < 5 for title in titles) or self._has_label(row):
            return False
        values = [cell.strip() for other in below[:20] for cell in self._in_numeric_columns(other)]
        years = (
            len(titles) > 1 and all(map(_YEAR.fullmatch, titles)) and not any(map(_YEAR.fullmatch, values))
        )
        steps = {int(after) - int(before) for before, after in pairwise(titles)}
        counted = len(titles) > 2 and int(titles[0]) < 2 and steps == {1}
        unlike_values = counted and not all(map(str.isdecimal, values))
        return years or unlike_values or _stands_out(row, below, needs_labels=True)


def _amount(row: Row, column: int) -> float:
    """0 if the cell is missing, or is not a number."""
    cell = row[column] if column < len(row) else ""
    return 0.0 if is_missing(cell) else read_cell(cell, None, "") or 0.0


def _is_sum(row: Row, above: list[Row], column: int) -> bool:
    total = _amount(row, column)
    is_large = total > 1.5 * max(_amount(each, column) for each in above[-50:])  # quick, and seldom true
    return is_large and isclose(total, sum(_amount(each, column) for each in above), rel_tol=1e-6)


def _filled(row: Row) -> int:
    return sum(not is_missing(cell) for cell in row)


def _breadth(row: Row) -> int:
    """A header often leaves its corner cell blank."""
    return _filled(row) + (not row[0].strip() and _filled(row) > 1)


def _recurs(cell: str, column: int, rows: list[Row]) -> bool:
    """Then it is one of the column's labels."""
    return sum(row[column : column + 1] == [cell] for row in rows) > 1


def _stands_out(row: Row, below: list[Row], needs_labels: bool = False) -> bool:
    """Labels repeat down their column, and a header's titles do not recur there."""
    verdicts = []
    for index, cell in enumerate(row):
        labels = [tidy(other[index]).casefold() for other in below if index < len(other)]
        if labels and not is_number(cell) and not is_missing(cell) and len(set(labels)) <= len(labels) / 2:
            verdicts.append(tidy(cell).casefold() not in labels)
    return all(verdicts) and (bool(verdicts) or not needs_labels)
