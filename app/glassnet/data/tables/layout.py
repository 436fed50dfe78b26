"""Finds the table in a sheet: its header and its rows, without the titles and totals around them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from glassnet.data.dataset import Column
from glassnet.data.tables.cells import tidy
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.margins import Margins, used
from glassnet.data.tables.sheets import Sheet
from glassnet.data.tables.size import check_size
from glassnet.messages import Notice, Problem, notice

LOOK_AHEAD = 200  # rows

NumberedRow = tuple[int, list[str]]


class Layout(NamedTuple):
    columns: list[TextColumn]
    row_numbers: list[int]  # as a spreadsheet shows them
    places: list[int]  # of the columns, within a row of the sheet
    skipped: list[int]  # the numbers of the rows that are titles, units, totals or repeated headers
    has_header: bool
    notes: list[Notice]


def find_layout(sheet: Sheet, header: bool | None = None, expected: Sequence[Column] = ()) -> Layout:
    """`expected` are the columns that the table should have, if they are known."""
    numbered = [(number, row) for number, row in enumerate(sheet.rows, 1) if _has_text(row)]
    if not numbered:
        raise Problem("empty_table")
    notes: list[Notice] = []
    if not expected:  # rows to predict are handed back whole
        numbered, notes = _without_side_notes(numbered)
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
    width = len(first) if expected and _is_rectangular(numbered) else _width(first, body)
    columns = list(zip(*(row if len(row) == width else _padded(row, width) for _, row in body), strict=True))
    titles = [tidy(cell) if has_header else "" for cell in _padded(first, width)]
    kept = [index for index in range(width) if titles[index] or any(cell.strip() for cell in columns[index])]
    names = unique_names([titles[index] or f"column {place}" for place, index in enumerate(kept, 1)])
    skipped.sort()
    if skipped:
        notes.append(notice("table.skipped_rows", rows=", ".join(map(str, skipped[:10]))))
    if not has_header:
        notes.append(notice("table.no_header"))
    row_numbers = [number for number, _ in body]
    found = [TextColumn(name, columns[index], row_numbers) for name, index in zip(names, kept, strict=True)]
    return Layout(found, row_numbers, kept, skipped, has_header, notes)


def _has_text(row: list[str]) -> bool:
    return any(map(str.strip, row))


def _is_rectangular(numbered: list[NumberedRow]) -> bool:
    return len({len(row) for _, row in numbered}) == 1


def _without_side_notes(numbered: list[NumberedRow]) -> tuple[list[NumberedRow], list[Notice]]:
    """Where all rows are equally long, a cell to the right of the table has not slipped there."""
    if not _is_rectangular(numbered):
        return numbered, []
    edge = _right_edge([row for _, row in numbered[:LOOK_AHEAD]])
    aside = next(((number, row) for number, row in numbered if _has_text(row[edge:])), None)
    if aside is None:
        return numbered, []
    text = next(tidy(cell) for cell in aside[1][edge:] if cell.strip())
    inside = [(number, row[:edge]) for number, row in numbered if _has_text(row[:edge])]
    return inside, [notice("table.side_note", row=aside[0], text=text[:60])]


def _right_edge(rows: list[list[str]]) -> int:
    """After the last column that is half full, and any next to it that have a title."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in zip(*rows, strict=True)]
    full = [index for index, count in enumerate(filled) if count >= max(filled) / 2]
    titled = full[1:] or full  # a header may leave its corner cell blank
    header = next((row for row in rows if all(row[index].strip() for index in titled)), None)
    if header is None:
        return len(filled)
    edge = full[-1] + 1
    while edge < len(header) and header[edge].strip():
        edge += 1
    return edge


def _padded(row: list[str], width: int) -> list[str]:
    return (row + [""] * width)[:width]


def _width(first: list[str], body: list[NumberedRow]) -> int:
    """Rows may differ only in empty cells at their end. Anything else could shift values between columns."""
    width = max(used(first), Counter(used(row) for _, row in body[:LOOK_AHEAD]).most_common(1)[0][0])
    for number, row in body:
        if len(row) != width and (len(row) < width or used(row) > width):
            raise Problem("uneven_row", row=number, found=len(row), expected=width)
    if len(first) < width:
        raise Problem("uneven_row", row=body[0][0], found=width, expected=len(first))
    return width


def unique_names(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        free = (
            each
            for n in range(1, len(names) + 2)
            if (each := name if n == 1 else f"{name} ({n})") not in taken
        )
        taken[next(free)] = None
    return list(taken)
