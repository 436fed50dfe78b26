"""Finds the table in a sheet: its header and its rows, without the titles and totals around them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from glassnet.data.tables.numbers import is_missing, is_number
from glassnet.data.tables.sheets import Sheet, check_size
from glassnet.messages import Notice, Problem, notice

LOOK_AHEAD = 200  # rows
_TOTAL = re.compile(
    r"(grand |sub)?(total|sum|summe|gesamt|average|mean|합계|총계|소계|평균)s?:?", re.IGNORECASE
)


class Layout(NamedTuple):
    names: list[str]
    columns: list[Sequence[str]]
    row_numbers: list[int]  # as a spreadsheet shows them
    has_header: bool
    notes: list[Notice]


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def find_layout(sheet: Sheet, header: bool | None = None) -> Layout:
    numbered = [(number, row) for number, row in enumerate(sheet.rows, 1) if "".join(row).strip()]
    if not numbered:
        raise Problem("empty_table")
    start, found_header = _find_start([row for _, row in numbered[:LOOK_AHEAD]])
    has_header = found_header if header is None else header
    first, skipped = numbered[start][1], [number for number, _ in numbered[:start]]
    body = numbered[start + has_header :]
    while body and _is_footer(body[-1][1], first):
        skipped.append(body.pop()[0])
    if has_header and len(body) > 1 and _is_units(body[0][1], body[1][1]):
        skipped.append(body.pop(0)[0])
    if has_header:
        skipped += [number for number, row in body if row == first]
        body = [(number, row) for number, row in body if row != first]
    if not body:
        raise Problem("empty_table")
    check_size(len(body), _used(first) - 1)
    width = _width(first, body)
    columns = list(zip(*(row if len(row) == width else _padded(row, width) for _, row in body), strict=True))
    titles = [tidy(cell) if has_header else "" for cell in _padded(first, width)]
    kept = [index for index in range(width) if titles[index] or any(cell.strip() for cell in columns[index])]
    notes = [notice("table.skipped_rows", rows=", ".join(map(str, sorted(skipped)[:10])))] if skipped else []
    notes += [] if has_header else [notice("table.no_header")]
    names = _unique([titles[index] or f"column {place}" for place, index in enumerate(kept, 1)])
    return Layout(
        names, [columns[index] for index in kept], [number for number, _ in body], has_header, notes
    )


def _filled(row: list[str]) -> int:
    return sum(not is_missing(cell) for cell in row)


def _used(row: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def _padded(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]


def _find_start(rows: list[list[str]]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    sample = rows[len(rows) // 2 :][:20]  # most likely data
    full = Counter(map(_filled, sample)).most_common(1)[0][0]
    counts = Counter(index for row in sample for index, cell in enumerate(row) if is_number(cell))
    numeric = [index for index, count in counts.items() if count > len(sample) / 2]

    def numbers_in(row: list[str]) -> bool:
        cells = [row[index] for index in numeric if index < len(row) and not is_missing(row[index])]
        return bool(cells) and all(map(is_number, cells)) and _filled(row) >= min(2, full)

    first_data = next((index for index, row in enumerate(rows) if numbers_in(row)), min(len(rows), 10))
    widest = max(map(_filled, rows[:first_data]), default=0)
    if widest >= min(full, max(2, full - 1)):
        start = next(index for index, row in enumerate(rows) if _filled(row) == widest)
        return start, bool(numeric) or _stands_out(rows[start], rows[start + 1 :])
    start = first_data if first_data < len(rows) else 0
    numbered_titles = all(
        rows[start][index].strip().isdigit() for index in numeric if index < len(rows[start])
    )
    return start, numbered_titles and _stands_out(rows[start], rows[start + 1 :], needs_labels=True)


def _stands_out(row: list[str], below: list[list[str]], needs_labels: bool = False) -> bool:
    """Labels repeat down their column, and a header's titles do not recur there."""
    verdicts = []
    for index, cell in enumerate(row):
        labels = [tidy(other[index]).casefold() for other in below if index < len(other)]
        if labels and not is_number(cell) and not is_missing(cell) and len(set(labels)) <= len(labels) / 2:
            verdicts.append(tidy(cell).casefold() not in labels)
    return all(verdicts) and (bool(verdicts) or not needs_labels)


def _is_units(row: list[str], below: list[str]) -> bool:
    """Words such as (cm) with no number among them, standing where the numbers go."""
    above_numbers = [cell for cell, under in zip(row, below, strict=False) if is_number(under)]
    has_digits = any(re.match(r"\W*\d", cell) for cell in above_numbers)
    return not has_digits and not all(map(is_missing, above_numbers))


def _is_footer(row: list[str], first: list[str]) -> bool:
    opening = next(cell.strip() for cell in row if cell.strip())
    is_note = sum(bool(cell.strip()) for cell in row) == 1 < _filled(first) and not is_number(opening)
    return (is_note and bool(row[0].strip())) or bool(
        _TOTAL.fullmatch(opening) and _filled(row) > 1 and row[-1] != opening
    )


def _width(first: list[str], body: list[tuple[int, list[str]]]) -> int:
    """Rows may differ only in empty cells at their end. Anything else could shift values between columns."""
    width = max(_used(first), Counter(_used(row) for _, row in body[:LOOK_AHEAD]).most_common(1)[0][0])
    for number, row in body:
        if len(row) != width and (len(row) < width or _used(row) > width):
            raise Problem("uneven_row", row=number, found=len(row), expected=width)
    if len(first) < width:
        raise Problem("uneven_row", row=body[0][0], found=width, expected=len(first))
    return width


def _unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        free = (
            each
            for n in range(1, len(names) + 2)
            if (each := name if n == 1 else f"{name} ({n})") not in taken
        )
        taken[next(free)] = None
    return list(taken)
