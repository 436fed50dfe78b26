"""From a file's bytes to rows of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Literal, NamedTuple, get_args

import chardet

from glassnet.data.tables.size import SLACK_ROWS, check_size
from glassnet.data.tables.workbooks import read_worksheet
from glassnet.limits import LIMITS
from glassnet.messages import Notice, Problem, notice

GuessedEncoding = Literal[
    "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp949", "cp932", "gb18030", "big5"
]
Encoding = Literal[GuessedEncoding, "cp1254", "mac_roman"]  # guessing these too would garble more files

LIKELY_ENCODINGS = ["ascii", "utf-8-sig", "utf-16-le", *get_args(GuessedEncoding)]
SEPARATORS = "\t;|,"  # on a tie the earlier wins, because commas also occur inside numbers
NO_CELLS: list[str] = []  # shared, so that empty rows cost nothing
EXCEL_ROWS = 2**20
# How files of other kinds begin. Left to the separators, they would be refused for the wrong reason.
OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{|\[|"[^"\n]*"\s*[,\]]|[-\d.]+\s*,.*\]))'),
    "HTML": re.compile(r"\s*<(!doctype html|!--|html|head|meta|body|table|div|style)[\s>]", re.IGNORECASE),
    "XML": re.compile(r"\s*<\?xml"),
    "ARFF": re.compile(r"(?:%.*+|\s)*+@relation\s", re.IGNORECASE),
    "RTF": re.compile(r"\{\\rtf"),
}
_WORD_OUTSIDE_ASCII = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][^,;\t\r\n]*")
OTHER_BINARY_FORMATS = {"PDF": b"%PDF", "Parquet": b"PAR1", "SQLite": b"SQLite format", "gzip": b"\x1f\x8b"}


class Sheet(NamedTuple):
    rows: list[list[str]]
    notes: list[Notice]
    separator: str = ""  # empty for a workbook
    encoding: str = ""
    name: str = ""
    names: tuple[str, ...] = ()  # of all the workbook's sheets


def read_sheet(
    raw: bytes, encoding: Encoding | None = None, sheet: str | None = None, titles: Collection[str] = ()
) -> Sheet:
    """`titles` are those of the columns that are looked for, if they are known."""
    if len(raw) > LIMITS.max_table_bytes:
        raise Problem("file_too_large", megabytes=LIMITS.max_table_bytes // 2**20)
    for name, start in OTHER_BINARY_FORMATS.items():
        if raw.startswith(start):
            raise Problem("other_format", format=name)
    if not raw.startswith(b"PK\x03\x04"):
        return _from_text(raw, encoding)
    rows, name, names = read_worksheet(raw, sheet, titles)
    notes = [notice("table.sheet", name=name, count=len(names))] if len(names) > 1 else []
    return Sheet(rows, notes, name=name, names=names)


def _from_text(raw: bytes, chosen: Encoding | None) -> Sheet:
    encoding = chosen or _detect_encoding(raw)
    text = _decode(raw, encoding)
    for name, start in OTHER_FORMATS.items():
        if start.match(text[:200_000]):
            raise Problem("other_format", format=name)
    separator, width = _separator(text[:200_000])
    check_size(_filled_lines(text, separator, width) - SLACK_ROWS, width - 1)
    rows: list[list[str]] = []
    try:
        rows.extend(row if any(row) else NO_CELLS for row in _cells(text, separator, strict=True))
    except csv.Error:
        raise Problem("broken_quotes", row=len(rows) + 1) from None
    is_a_guess = not chosen and not encoding.startswith(("utf", "ascii"))
    notes = [notice("table.encoding", encoding=encoding.upper())] if is_a_guess else []
    return Sheet(rows, notes, separator, encoding)


def _detect_encoding(raw: bytes) -> str:
    """Each word is shown once: a label repeated down its column would outweigh all the others."""
    is_wide = b"\0" in raw  # UTF-16, which cannot be cut at a byte
    words = raw if is_wide or raw.isascii() else b" ".join(dict.fromkeys(_WORD_OUTSIDE_ASCII.findall(raw)))
    found = chardet.detect(
        words, max_bytes=len(raw) + 1, include_encodings=LIKELY_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise Problem("not_a_table")
    return found["encoding"]


def _decode(raw: bytes, encoding: str) -> str:
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        if b"\0" in raw:
            raise Problem("not_a_table") from None
        raise Problem("wrong_encoding", encoding=encoding, row=raw.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise Problem("not_a_table")
    return text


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
