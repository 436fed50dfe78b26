"""Finds the table in a sheet: its header and its rows, without the titles and totals around them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from glassnet.data.dataset import Column
from glassnet.data.tables.margins import Margins, used
from glassnet.data.tables.sheets import Sheet, check_size
from glassnet.data.tables.spelling import tidy
from glassnet.messages import Notice, Problem, notice

LOOK_AHEAD = 200  # rows


class Layout(NamedTuple):
    names: list[str]
    columns: list[Sequence[str]]
    row_numbers: list[int]  # as a spreadsheet shows them
    has_header: bool
    notes: list[Notice]


def find_layout(sheet: Sheet, header: bool | None = None, expected: Sequence[Column] = ()) -> Layout:
    """`expected` are the columns that the table should have, if they are known."""
    numbered = [(number, row) for number, row in enumerate(sheet.rows, 1) if "".join(row).strip()]
    if not numbered:
        raise Problem("empty_table")
    margins = Margins(numbered[:LOOK_AHEAD], expected)
    start, found_header = margins.find_start()
    has_header = found_header if header is None else header
    first, skipped = numbered[start][1], [number for number, _ in numbered[:start]]
    body = numbered[start + has_header :]
    skipped += [body.pop()[0] for _ in range(margins.count_footer([row for _, row in body], first))]
    if has_header and len(body) > 1 and margins.is_units(body[0][1], body[1][1]):
        skipped.append(body.pop(0)[0])
    if has_header:
        skipped += [number for number, row in body if row == first]
        body = [(number, row) for number, row in body if row != first]
    if not body:
        raise Problem("empty_table")
    check_size(len(body), used(first) - 1)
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


def _padded(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]


def _width(first: list[str], body: list[tuple[int, list[str]]]) -> int:
    """Rows may differ only in empty cells at their end. Anything else could shift values between columns."""
    width = max(used(first), Counter(used(row) for _, row in body[:LOOK_AHEAD]).most_common(1)[0][0])
    for number, row in body:
        if len(row) != width and (len(row) < width or used(row) > width):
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
