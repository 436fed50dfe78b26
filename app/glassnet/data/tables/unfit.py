"""Why a column is no good to learn from."""

from itertools import pairwise
from typing import Literal

import numpy as np

from glassnet.data.tables import titles
from glassnet.data.tables.cells import MISSING_LABELS, Decimal, label_key, read_number
from glassnet.data.tables.columns import FEWEST_TO_JUDGE, TextColumn
from glassnet.limits import LIMITS

Reason = Literal["empty", "date", "id", "constant", "sparse", "varied", "renames_target"]

FEW_LABELS = 20
LONGEST_TICK = 3  # characters, as in x, ✓ or yes
FEWEST_ROWS_FOR_A_MATCH = 12  # with fewer, two columns can agree by chance


def why_unfit(column: TextColumn) -> Reason | None:
    """Judged by the column alone."""
    if not column.sample:
        return "empty"
    if column.holds_dates:
        return "date"
    if column.holds_numbers:
        return "id" if titles.could_name_an_identifier(column.name) and _holds_serials(column) else None
    distinct, filled = len(column.counts), column.counts.total()
    holds_ticks = distinct == 1 and filled >= 3 and len(column.sample[0]) <= LONGEST_TICK
    if filled < len(column.cells) / 2 and (titles.names_remarks(column.name) or not holds_ticks):
        return "sparse"
    if distinct == 1 and filled == len(column.cells):
        return "constant"
    seldom_repeats = distinct > (0.5 if distinct > FEW_LABELS else 0.9) * filled and filled >= FEWEST_TO_JUDGE
    return "varied" if seldom_repeats or distinct > LIMITS.max_classes else None


def numbers_the_rows(column: TextColumn, target: TextColumn) -> bool:
    """It counts up, and neither its title nor the target suggests that it measures something."""
    if not column.holds_numbers or len(column.cells) < 5 or titles.names_a_quantity(column.name):
        return False
    start = TextColumn(column.name, column.cells[:200], column.row_numbers).sample_values
    steps = [after - before for before, after in pairwise(start)]
    counts_up = (
        bool(steps) and start[0].is_integer() and min(steps) > 0 and steps.count(1) >= 0.8 * len(steps)
    )
    return counts_up and not _changes_smoothly(target)


def renames(column: TextColumn, target: TextColumn) -> bool:
    """It is a copy of the target, or has one label for each of the target's classes."""
    if len(column.cells) < FEWEST_ROWS_FOR_A_MATCH:
        return False
    if not target.holds_classes:
        return column.holds_numbers and _has_same_amounts(column, target)
    if len(set(map(label_key, column.sample))) > len(target.counts):
        return False
    pairs = {
        (label_key(one), label_key(other)) for one, other in set(zip(column.cells, target.cells, strict=True))
    }
    known = [pair for pair in pairs if not MISSING_LABELS & set(pair)]
    own, classes = {pair[0] for pair in known}, {pair[1] for pair in known}
    return 2 <= len(own) == len(classes) == len(known) <= column.counts.total() / 3


def _has_same_amounts(column: TextColumn, target: TextColumn) -> bool:
    """Perhaps in another unit, as `price_k` has beside `price`."""
    own, wanted = np.array(column.sample_values), np.array(target.sample_values)
    if own.shape != wanted.shape or not own.any():
        return False
    scale = own @ wanted / (own @ own) if titles.share_a_word(column.name, target.name) else 1
    return bool(np.allclose(scale * own, wanted, rtol=1e-9, atol=0))


def _holds_serials(column: TextColumn) -> bool:
    def are_whole(decimal: Decimal) -> bool:
        return all((read_number(cell, decimal, "") or 0.0).is_integer() for cell in column.sample)

    marks: list[Decimal] = [column.decimal] if column.decimal else [".", ","]
    return any(map(are_whole, marks)) and len(column.counts) > 0.9 * column.counts.total()


def _changes_smoothly(column: TextColumn) -> bool:
    """From one row to the next, as a function of the row's place does."""
    if column.holds_classes:
        return False
    values = np.array(column.sample_values)
    return len(values) > 2 and bool(np.mean(np.diff(values) ** 2) < values.var())
