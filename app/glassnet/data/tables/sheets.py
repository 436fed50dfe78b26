"""From a file's bytes to rows of text cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from glassnet.data.archives import DAMAGED_ZIP
from glassnet.data.tables.numbers import spell
from glassnet.limits import LIMITS
from glassnet.messages import Problem

Encoding = Literal["utf-8", "utf-16", "cp949", "cp1252"]

LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949", "cp1252"]
SEPARATORS = "\t;|,"  # on a tie the earlier wins, because commas also occur inside numbers
NO_CELLS: list[str] = []  # shared, so that empty rows cost nothing
EXCEL_ROWS = 2**20
SLACK_ROWS = 100  # titles and notes around a table at its limit


class Sheet(NamedTuple):
    rows: list[list[str]]
    separator: str = ""  # empty for a workbook
    encoding: str = ""
    name: str = ""
    names: tuple[str, ...] = ()  # of all the workbook's sheets


def read_sheet(raw: bytes, encoding: Encoding | None = None, sheet: str | None = None) -> Sheet:
    if len(raw) > LIMITS.max_table_bytes:
        raise Problem("file_too_large", megabytes=LIMITS.max_table_bytes // 2**20)
    return _from_workbook(raw, sheet) if raw.startswith(b"PK\x03\x04") else _from_text(raw, encoding)


def check_size(rows: int, columns: int) -> None:
    if rows > LIMITS.max_rows:
        raise Problem("too_many_rows", limit=LIMITS.max_rows)
    if columns > LIMITS.max_columns:
        raise Problem("too_many_columns", found=columns, limit=LIMITS.max_columns)
    if rows * columns > LIMITS.max_cells:
        raise Problem("table_too_large", limit=LIMITS.max_cells)


def _from_text(raw: bytes, chosen: Encoding | None) -> Sheet:
    encoding = (
        chosen
        or chardet.detect(
            raw, max_bytes=len(raw) + 1, include_encodings=LIKELY_ENCODINGS, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise Problem("not_a_table")
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        row = raw.count(b"\n", 0, error.start) + 1
        raise (
            Problem("not_a_table") if b"\0" in raw else Problem("wrong_encoding", encoding=encoding, row=row)
        ) from None
    if "\0" in text:
        raise Problem("not_a_table")
    separator, width = _separator(text[:200_000])
    check_size(_filled_lines(text, separator, width) - SLACK_ROWS, width - 1)
    reader = _cells(text, separator, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(row if any(row) else NO_CELLS for row in reader)
    except csv.Error:
        raise Problem("broken_quotes", row=len(rows) + 1) from None
    return Sheet(rows, separator, encoding)


def _filled_lines(text: str, separator: str, width: int) -> int:
    """Counts only far enough to know whether there are too many. Excel may pad a sheet with empty rows."""
    lines = max(text.count("\n"), text.count("\r"))
    if lines > EXCEL_ROWS or lines <= min(LIMITS.max_rows, LIMITS.max_cells // width):
        return lines
    filled = re.finditer(rf"[^\r\n {re.escape(separator)}][^\r\n]*", text)
    return sum(1 for _ in islice(filled, LIMITS.max_rows + 2 * SLACK_ROWS))


def _cells(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _separator(start: str) -> tuple[str, int]:
    """The one that splits the most rows into the same number of cells, and that number."""

    def agreement(separator: str, text: str = start) -> tuple[int, int]:
        try:
            widths = Counter(len(row) for row in islice(_cells(text, separator), 200) if len(row) > 1)
        except csv.Error:
            return 0, 1
        width, rows = widths.most_common(1)[0] if widths else (1, 0)
        return rows, width

    found = {separator: agreement(separator) for separator in SEPARATORS}
    most = max(rows for rows, _ in found.values())
    if not most:
        rows, width = agreement(" ")
        return (" ", width) if rows > 0.8 * min(200, start.count("\n")) else (",", 1)
    separator = next(each for each in SEPARATORS if found[each][0] >= 0.8 * most)
    commas_fit_best = found[","][0] > found[separator][0]  # a list inside one column misses the header
    if commas_fit_best and agreement(",", re.sub(r"(?<=\d),(?=\d)", "", start))[0] >= 0.8 * most:
        separator = ","
    return separator, found[separator][1]


def _from_workbook(raw: bytes, wanted: str | None) -> Sheet:
    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
        if wanted is not None and wanted not in names:
            raise Problem("no_such_sheet", name=wanted, known=", ".join(names))
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in ([wanted] if wanted else names)
        )
        sheet = next((each for each in sheets if wanted or (each.height > 2 and each.width > 1)), None)
    except (CalamineError, *DAMAGED_ZIP):
        raise Problem("not_a_table") from None
    if sheet is None:
        raise Problem("empty_table")
    rows = [[_as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    return Sheet(rows, name=sheet.name, names=names)


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell can cost as much as a huge table."""
    if sum(member.file_size for member in archive.infolist()) > LIMITS.max_table_bytes:
        raise Problem("file_too_large", megabytes=LIMITS.max_table_bytes // 2**20)
    for name in archive.namelist():
        if "worksheets/" in name and (
            cells := re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(name))
        ):
            last = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            columns = sum(26**place * (letter - 64) for place, letter in enumerate(reversed(last)))
            check_size(max(int(row) for _, row in cells) - SLACK_ROWS, columns - 1)


def _as_text(cell: object) -> str:
    return spell(cell) if isinstance(cell, float) else str(cell)
