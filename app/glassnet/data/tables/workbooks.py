"""From a workbook's bytes to the rows of one of its sheets."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from glassnet.data.archives import DAMAGED_ZIP
from glassnet.data.tables.cells import tidy
from glassnet.data.tables.number_formats import Sign, column_number, column_signs
from glassnet.data.tables.numbers import as_text, is_number
from glassnet.data.tables.size import SLACK_ROWS, check_size
from glassnet.limits import LIMITS
from glassnet.messages import Problem

Corner = tuple[int, int]  # row, column


class Worksheet(NamedTuple):
    rows: list[list[str]]
    name: str
    names: tuple[str, ...]  # of all the workbook's sheets, the visible ones first


def read_worksheet(raw: bytes, wanted: str | None, titles: Collection[str]) -> Worksheet:
    """The `wanted` sheet, or else the first that holds a table with these titles."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        _check_size(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = _sheet_names(book)
        if wanted is not None and wanted not in names:
            raise Problem("no_such_sheet", name=wanted, known=", ".join(names))
        can_merge = "content.xml" not in archive.namelist()  # calamine cannot tell for OpenDocument
        candidates = [wanted] if wanted else names
        sheet = _likeliest(
            (book.get_sheet_by_name(name, load_merged_cells=can_merge) for name in candidates), titles
        )
        rows = _as_shown(sheet, column_signs(archive, book.sheet_names.index(sheet.name)))
        for first, last in sheet.merged_cell_ranges if can_merge else ():
            _spread_merged_cell(rows, first, last)
    except (CalamineError, ParseError, *DAMAGED_ZIP):
        raise Problem("not_a_table") from None
    return Worksheet(rows, sheet.name, names)


def _sheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _likeliest(sheets: Iterable[CalamineSheet], titles: Collection[str]) -> CalamineSheet:
    filled = []
    for sheet in sheets:
        if not sheet.width:
            continue
        if _has_titles(sheet, titles) if titles else sheet.height > 2 and sheet.width > 1:
            return sheet
        filled.append(sheet)
    if not filled:
        raise Problem("empty_table")
    return filled[0]


def _has_titles(sheet: CalamineSheet, titles: Collection[str]) -> bool:
    top = {tidy(_cell_text(cell)).casefold() for row in sheet.to_python(nrows=SLACK_ROWS) for cell in row}
    return all(title.casefold() in top for title in titles)


def _as_shown(sheet: CalamineSheet, signs: dict[int, Sign]) -> list[list[str]]:
    cells = sheet.to_python(skip_empty_area=False)
    for column, (sign, first_row) in signs.items():
        for row in cells[first_row:]:
            if column < len(row) and isinstance(number := row[column], float):
                row[column] = _with_sign(number, sign)
    return [[_cell_text(cell) for cell in row] for row in cells]


def _with_sign(number: float, sign: str) -> str:
    if sign == "%":
        return f"{as_text(round(100 * number, 12))}%"
    return f"{as_text(number)}{sign}" if sign.isalpha() else f"{sign}{as_text(number)}"


def _spread_merged_cell(rows: list[list[str]], first: Corner, last: Corner) -> None:
    """Its value holds for every row that it covers. Across a row it spreads only in data, not in a title."""
    (top, left), (bottom, right) = first, last
    if top >= len(rows) or left >= len(rows[top]):
        return
    beside = rows[top][:left] + rows[top][right + 1 :]
    if right > left and not any(map(is_number, beside)):
        return
    for row in rows[top : bottom + 1]:
        row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell can cost as much as a huge table."""
    if sum(member.file_size for member in archive.infolist()) > LIMITS.max_table_bytes:
        raise Problem("file_too_large", megabytes=LIMITS.max_table_bytes // 2**20)
    for name in archive.namelist():
        if "worksheets/" in name and (
            cells := re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(name))
        ):
            last = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            check_size(max(int(row) for _, row in cells) - SLACK_ROWS, column_number(last.decode()) - 1)


def _cell_text(cell: object) -> str:
    return as_text(cell) if isinstance(cell, float) else str(cell)
