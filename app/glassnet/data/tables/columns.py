"""A column of text cells, and what it seems to hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from glassnet.data.given import guess_task
from glassnet.data.tables import titles
from glassnet.data.tables.cells import (
    MISSING_LABELS,
    TIME,
    Decimal,
    is_missing,
    label_key,
    read_cell,
    split_suffix,
    tidy,
    unit_key,
    without_unit,
)
from glassnet.data.tables.numbers import is_number, read_numbers, unit_of, vote_on_decimal
from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.messages import Value

SAMPLE = 300  # cells that a column is judged by
FEW_VALUES = 12
FEWEST_TO_JUDGE = 6  # cells
MOST_TYPING_ERRORS = 0.4  # as a share of the cells; with more, the column is text
MOST_TYPING_ERRORS_IN_CODES = 0.05
MOST_UNTITLED_CLASSES = 10  # more whole numbers than this are amounts, unless the title says otherwise

_OPEN_ENDED = re.compile(r"[<>≤≥]=?\s*\d+|\d+\s*(\+|(or|and)?\s*(more|over|plus|less)|\S?\s?이[상하])|more")
_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?|mrz|mär|mai|okt|dez)\.?"
)
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_DATE = re.compile(
    r"\d{1,4}[-./년年] ?\d{1,2}[-./월月] ?\d{1,4}|\d{1,2}:\d{2}|(19|20)\d\d[-/년年] ?[01]?\d[월月]?$"
    rf"|([a-z]+,? )?(\d{{1,2}}(st|nd|rd|th|\.)?[-/ ]?{_MONTH}(\b|\d)|{_MONTH}[-/ ]\d{{1,4}})",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class TextColumn:
    name: str
    cells: Sequence[str]
    row_numbers: Sequence[int]

    @cached_property
    def sample(self) -> list[str]:
        """An even sample of the cells that are not missing."""
        spread = self.cells[:: ceil(len(self.cells) / SAMPLE)]
        present = [cell.strip() for cell in spread if not is_missing(cell)]
        return present or [cell.strip() for cell in self.cells if not is_missing(cell)][:SAMPLE]

    @cached_property
    def text(self) -> str:
        """All the cells as one, in which a character is quick to find."""
        return "\n".join(self.cells)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each label occurs, whatever its spelling."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.cells).items():
            if (key := label_key(cell)) not in MISSING_LABELS:
                counts[key] += count
        return counts

    @cached_property
    def unit(self) -> str:
        return "min" if self.holds_times else unit_of(self.sample)

    @cached_property
    def decimal(self) -> Decimal | None:
        """The decimal mark, if the cells show it."""
        return vote_on_decimal(self.sample, self.unit)[0]

    @cached_property
    def holds_numbers(self) -> bool:
        """Then any cell that is not a number is a typing error to report, not a category."""
        if self.holds_times:  # they may be times of day, unless some are too long for that
            return any(int(cell.split(":")[0]) > 24 for cell in self.sample)
        if titles.names_a_postcode(self.name):
            return False
        not_plain = [cell for cell in self.sample if not is_number(without_unit(cell, self.unit))]
        if not not_plain:
            return bool(self.sample)
        if self._has_few_values and any(map(self._is_a_level, not_plain)):
            return False
        unreadable = [cell for cell in not_plain if read_cell(cell, None, self.unit) is None]
        if len(self.sample) >= FEWEST_TO_JUDGE and _are_in_other_units(unreadable):
            return True
        return len(unreadable) < MOST_TYPING_ERRORS * len(self.sample) and not self._are_codes(unreadable)

    @cached_property
    def holds_times(self) -> bool:
        return bool(self.sample) and all(map(TIME.fullmatch, self.sample))

    @cached_property
    def holds_dates(self) -> bool:
        if self.holds_numbers:  # a spreadsheet's day numbers, or 20240301
            return titles.names_a_date(self.name) or all(map(_COMPACT_DATE.fullmatch, self.sample))
        return sum(bool(_DATE.match(cell)) for cell in self.sample) > 0.6 * len(self.sample)

    @cached_property
    def holds_classes(self) -> bool:
        """Whether as a target it would name classes, not amounts."""
        if not self.holds_numbers:
            return not self.holds_times
        if not all(value.is_integer() for value in self.sample_values):
            return False
        distinct = len(self.counts)
        if distinct <= 2:
            return True
        if titles.names_classes(self.name):
            return distinct <= min(LIMITS.max_classes, self.counts.total() - 1)
        if self.unit or titles.names_a_count(self.name) or distinct > MOST_UNTITLED_CLASSES:
            return False
        return guess_task(self.sample_values) == "classification"

    @cached_property
    def sample_values(self) -> list[float]:
        values = (read_cell(cell, None, self.unit) for cell in self.sample)
        return [value for value in values if value is not None]

    def numbers(self, decimal: Decimal, unit: str) -> Array:
        return read_numbers(self.cells, self.text, decimal, unit)

    def place(self, index: int) -> dict[str, Value]:
        """How a message names one of its cells."""
        return {"row": self.row_numbers[index], "column": self.name, "cell": tidy(self.cells[index])[:60]}

    @property
    def _has_few_values(self) -> bool:
        return len(self.counts) <= min(FEW_VALUES, 0.7 * self.counts.total())

    def _is_a_level(self, cell: str) -> bool:
        """Such as `3+` among 0, 1 and 2. A typing error does not recur."""
        return self.counts[label_key(cell)] > 1 or bool(_OPEN_ENDED.fullmatch(cell.casefold()))

    def _are_codes(self, odd: list[str]) -> bool:
        """Such as ticket numbers, of which only some have letters."""
        if any("." in cell or "," in cell for cell in self.sample if cell not in odd):
            return False
        with_digits = {cell for cell in odd if re.search(r"\d", cell)}
        are_common = len(with_digits) >= 3 and len(odd) >= MOST_TYPING_ERRORS_IN_CODES * len(self.sample)
        are_prefixed = sum(cell[0].isalpha() for cell in with_digits) >= 3
        return are_common or are_prefixed or (bool(odd) and titles.names_an_identifier(self.name))


def _are_in_other_units(cells: list[str]) -> bool:
    """Such as 1.8m among centimetres."""
    parts = [split_suffix(cell) for cell in cells]
    return all(is_number(number) for number, _ in parts) and len({unit_key(word) for _, word in parts}) <= 2
