"""Reading a column of numbers: its decimal mark, its unit, and the cells that do not fit."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np

from glassnet.data.tables.cells import (
    CURRENCIES,
    LARGEST,
    Decimal,
    is_missing,
    parse,
    read_number,
    sign_of,
    split_suffix,
    unit_key,
)
from glassnet.engine import Array

UNREADABLE = np.inf  # stands for a cell that is not a number


def is_number(cell: str) -> bool:
    return not is_missing(cell) and (parse(cell, ".") is not None or parse(cell, ",") is not None)


def as_text(number: float) -> str:
    """Text for a true number, which no decimal comma nearby can turn into thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(number)).removesuffix(".0")


def unit_of(cells: Sequence[str]) -> str:
    """The sign or word that most of these numbers carry. A currency sign is often on only a few."""
    units: Counter[str] = Counter()
    for cell in cells:
        number, word = split_suffix(cell)
        if is_number(number) and (unit := sign_of(cell) or word):
            units[unit] += 1
    if not units:
        return ""
    [(commonest, _)] = units.most_common(1)
    carrying = sum(count for unit, count in units.items() if unit_key(unit) == unit_key(commonest))
    return commonest if carrying > len(cells) / 2 or commonest in CURRENCIES else ""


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


def read_numbers(cells: Sequence[str], joined: str, decimal: Decimal, unit: str) -> Array:
    """NaN for a missing cell, and UNREADABLE for one that is not a number. `joined` has a cell a line."""
    values = _plain_numbers(cells, joined, decimal)
    if values is None:
        values = read_each(cells, lambda cell: read_number(cell, decimal, unit))
    values[np.abs(values) > LARGEST] = UNREADABLE
    return values


def read_each(cells: Sequence[str], read: Callable[[str], float | None]) -> Array:
    """A cell that repeats is read only once."""
    known = {cell: read(cell) for cell in set(cells)}
    return np.array([UNREADABLE if known[cell] is None else known[cell] for cell in cells], float)


def _plain_numbers(cells: Sequence[str], joined: str, decimal: Decimal) -> Array | None:
    """Plain numbers and empty cells, which is nearly every column, need none of `parse`'s care."""
    if "_" in joined:  # which `float` would skip
        return None
    if decimal == ",":
        if "." in joined or joined.count("\n") != len(cells) - 1:
            return None
        cells = joined.replace(",", ".").split("\n")
    with suppress(ValueError):
        return np.fromiter(map(float, cells if all(cells) else (cell or "nan" for cell in cells)), float)
    return None
