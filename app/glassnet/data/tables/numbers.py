"""Reading a column of numbers: its decimal mark, its unit, and the cells that do not fit."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from glassnet.data.tables.cells import (
    CURRENCIES,
    LARGEST,
    Decimal,
    is_missing,
    parse,
    read_number,
    split_suffix,
    unit_key,
)
from glassnet.engine import Array

UNREADABLE = np.inf  # stands for a cell that is not a number
_SIGN = re.compile(f"[%％{CURRENCIES}]")


def is_number(cell: str) -> bool:
    return not is_missing(cell) and (parse(cell, ".") is not None or parse(cell, ",") is not None)


def as_text(number: float) -> str:
    """Text for a true number, which no decimal comma nearby can turn into thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(number)).removesuffix(".0")


def sign_of(cell: str) -> str:
    """Its currency or percent sign, if it has one."""
    found = _SIGN.search(cell)
    return found[0].replace("％", "%") if found else ""


def unit_of(cells: Sequence[str]) -> str:
    """The sign that numbers among these cells carry, or else the word that follows most of them."""
    signs = Counter(sign for cell in cells if (sign := sign_of(cell)) and is_number(cell))
    if signs:
        return signs.most_common(1)[0][0]
    words = Counter(word for number, word in map(split_suffix, cells) if word and is_number(number))
    for word, _ in words.most_common(1):
        if sum(count for other, count in words.items() if unit_key(other) == unit_key(word)) > len(cells) / 2:
            return word
    return ""


def vote_on_decimal(cells: Iterable[str], unit: str) -> tuple[Decimal | None, str | None]:
    """The decimal mark that most cells can only be read with, and a cell that reads either way."""
    lead, ambiguous = 0, None
    for cell in cells:
        if "." in cell or "," in cell:
            point, comma = read_number(cell, ".", unit), read_number(cell, ",", unit)
            lead += (comma is None) - (point is None)
            if point is not None and comma is not None and point != comma and not is_missing(cell):
                ambiguous = ambiguous or cell
    return "." if lead > 0 else "," if lead < 0 else None, ambiguous


def read_numbers(cells: Sequence[str], decimal: Decimal, unit: str) -> Array:
    """NaN for a missing cell, and UNREADABLE for one that is not a number."""
    values = _plain_numbers(cells, decimal)
    if values is None:
        known = {cell: read_number(cell, decimal, unit) for cell in set(cells)}
        values = np.array([UNREADABLE if known[cell] is None else known[cell] for cell in cells])
    values[np.abs(values) > LARGEST] = UNREADABLE
    return values


def _plain_numbers(cells: Sequence[str], decimal: Decimal) -> Array | None:
    """Plain numbers and empty cells, which is nearly every column, need none of `parse`'s care."""
    joined = "\n".join(cells)
    if "_" in joined:  # which `float` would skip
        return None
    if decimal == ",":
        if "." in joined or joined.count("\n") != len(cells) - 1:
            return None
        cells = joined.replace(",", ".").split("\n")
    with suppress(ValueError):
        return np.fromiter(map(float, cells if all(cells) else (cell or "nan" for cell in cells)), float)
    return None
