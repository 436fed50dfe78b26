"""Numbers as people write them: decimal commas, digit grouping, currency signs, percentages."""

import re
from collections.abc import Iterable
from math import nan
from typing import Literal

Decimal = Literal[".", ","]

MISSING = {"", "?", "-", "–", "—", ".", "na", "n/a", "nan", "null", "none", "#n/a", "#div/0!", "#value!"}

_NOISE = re.compile(r"[\s$€£¥₩]|^'|['’](?=\d{3}(?!\d))|원$|^=?\"|\"$")
_PATTERNS: dict[Decimal, re.Pattern[str]] = {
    ".": re.compile(r"[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(e[+-]?\d+)?", re.IGNORECASE),
    ",": re.compile(r"[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?", re.IGNORECASE),
}
_FULL_WIDTH = {0xFF01 + offset: 0x21 + offset for offset in range(94)}
_SPLIT_DIGITS = re.compile(r"\d\s+(?!\d{3}(\D|$))\d")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def parse(cell: str, decimal: Decimal) -> float | None:
    """NaN if the cell is empty, and None if it is not a number written with that decimal mark."""
    if is_missing(cell):
        return nan
    if _SPLIT_DIGITS.search(cell):  # a space may only group thousands
        return None
    text = _NOISE.sub("", cell if cell.isascii() else cell.translate(_FULL_WIDTH)).replace("−", "-")
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text) if text.endswith((")", "-")) else text
    digits = text.removesuffix("%")
    if not _PATTERNS[decimal].fullmatch(digits):
        return None
    value = float(digits.replace("," if decimal == "." else ".", "").replace(",", "."))
    return value / 100 if digits != text else value


def spell(number: float) -> str:
    """Text for a true number, which no decimal comma nearby can turn into thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(number)).removesuffix(".0")


def is_number(cell: str) -> bool:
    return not is_missing(cell) and any(parse(cell, decimal) is not None for decimal in _PATTERNS)


def vote(cells: Iterable[str]) -> tuple[Decimal | None, str | None]:
    """The decimal mark that most cells can only be read with, and a cell that reads either way."""
    lead, ambiguous = 0, None
    for cell in cells:
        if "." in cell or "," in cell:
            point, comma = parse(cell, "."), parse(cell, ",")
            lead += (comma is None) - (point is None)
            if point is not None and comma is not None and point != comma and not is_missing(cell):
                ambiguous = ambiguous or cell
    return "." if lead > 0 else "," if lead < 0 else None, ambiguous
