"""Which column a table is most likely meant to predict."""

import re
from collections.abc import Sequence

from glassnet.data.tables import titles
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.unfit import why_unfit
from glassnet.messages import Notice, notice

# Columns whose titles differ only in their digits, such as pixel0, pixel1 and pixel2, are a series.
# A short one may well end in the target, as three marks do, unless another column is titled as one.
SHORT_SERIES, LONG_SERIES = 3, 16
FEWEST_ROWS_PER_CLASS = 3


def likely_target(columns: Sequence[TextColumn]) -> tuple[TextColumn, list[Notice]]:
    """The last column, unless it cannot be the target and another can."""
    *earlier, last = columns
    titled = [each for each in earlier if titles.names_a_target(each.name) and _can_be_target(each)]
    series = _series_of(last, columns)
    ends_series = (SHORT_SERIES if titled else LONG_SERIES) <= len(series) < len(columns)
    reason = "series" if ends_series else _why_not_last(last, another_is_titled=bool(titled))
    leaves_no_input = len(earlier) < 2
    if reason is None or leaves_no_input:
        return last, []
    candidates = [each for each in earlier if _can_be_target(each) and not (ends_series and each in series)]
    if not candidates:
        return last, []
    is_bare_pixels = len(series) == len(columns) >= LONG_SERIES and candidates[0].holds_classes
    if titled:
        target = titled[-1]
    elif is_bare_pixels:  # which have their label first
        target = candidates[0]
    else:
        target = candidates[-1]
    return target, [notice(f"table.target.{reason}", column=target.name, last=last.name)]


def _why_not_last(last: TextColumn, another_is_titled: bool) -> str | None:
    if another_is_titled and titles.names_remarks(last.name):
        return "remarks"
    # One that is plainly meant as the target is better refused than passed over.
    is_meant = bool(last.sample) and titles.names_a_target(last.name) and not another_is_titled
    return None if is_meant or _can_be_target(last) else why_unfit(last) or "constant"


def _can_be_target(column: TextColumn) -> bool:
    if len(set(column.sample)) < 2 and len(column.counts) < 2:
        return False
    match why_unfit(column):
        case "sparse":  # perhaps only some rows are labelled
            repeats = column.counts.total() >= FEWEST_ROWS_PER_CLASS * len(column.counts)
            return repeats and not titles.names_remarks(column.name)
        case "id":
            return not titles.names_an_identifier(column.name)
        case reason:
            return reason is None


def _series_of(column: TextColumn, columns: Sequence[TextColumn]) -> list[TextColumn]:
    def stem(each: TextColumn) -> str:
        return re.sub(r"\d+", "#", each.name)

    return [each for each in columns if stem(each) == stem(column)]
