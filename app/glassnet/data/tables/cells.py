"""What one cell means. Exported scripts carry this file's source, so it uses only the standard library."""

import re
import unicodedata
from functools import lru_cache
from math import nan
from typing import Any, Literal

Decimal = Literal[".", ","]

LARGEST = 1e100
CURRENCIES = "$€£¥₩₹₽원円元"
MISSING_LABELS = {"", "?", "–", "—", "--", ".", "na", "n/a", "n.a.", "nan", "null"}
MISSING_LABELS |= {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
MISSING_NUMBERS = MISSING_LABELS | {"-", "none", "unknown", "missing"}  # as labels, these are real answers

_GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)  # AA, Aa and aa differ only in case
_DECORATION = re.compile(rf"[\s{CURRENCIES}]|^'|['’](?=\d{{3}}(?!\d))|^=?\"|\"$")
_DIGITS: dict[Decimal, re.Pattern[str]] = {
    ".": re.compile(r"[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(e[+-]?\d+)?", re.IGNORECASE),
    ",": re.compile(r"[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?", re.IGNORECASE),
}
_PLAIN = re.compile(r"-?[0-9]+\.?[0-9]*")
_FULL_WIDTH = {0xFF01 + offset: 0x21 + offset for offset in range(94)}
_SPLIT_DIGITS = re.compile(r"\d\s+(?!\d{3}(\D|$))\d")
_SUFFIX = re.compile(r"(?<=\d)\s*((?:[°℃℉]|[^\W\d_])[^\W\d_]{0,11}(?:/[^\W\d_]+)?[23]?)\.?\s*$")
_SIGN = re.compile(f"[%％{CURRENCIES}]")
TIME = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)")  # 36:53 and 1:02:10.5
BOUND = re.compile(r"^\s*[<>≤≥]=?(?=.*\d)|(?<=\d)\s*\+\s*$")  # <0.01 and 90+


def read_cell(value: object, categories: list[str] | None, unit: str, decimal: Decimal = ".") -> float | None:
    """A number, or the index of a category. NaN if it is missing, and None if it fits neither."""
    text = "" if value is None or value != value else str(value)
    if categories:
        return read_label(text, tuple(categories))
    number = float(value) if isinstance(value, int | float) else read_number(text, decimal, unit)
    if number is None:
        number = read_number(text, "," if decimal == "." else ".", unit)
    return None if number is None or abs(number) > LARGEST else number


def is_far_outside(value: Any, low: float, high: float) -> Any:
    """Whether it lies beyond the range by over half of the range's width. It may be an array."""
    margin = (high - low) / 2 + 1e-9 * abs(high)  # with room for rounding
    return (value < low - margin) | (value > high + margin)


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def label_key(cell: str) -> str:
    """What two spellings of one label have in common."""
    text = unicodedata.normalize("NFKC", tidy(cell))
    key = text if _GENOTYPE.fullmatch(text) else text.casefold()
    return key if key in MISSING_LABELS else key.removesuffix(".")


def read_label(cell: str, categories: tuple[str, ...]) -> float | None:
    """A category comes first, so that one called NA is not taken for a missing cell."""
    key, indices = label_key(cell), _indices(categories)
    if key in indices:
        return indices[key]
    if key in MISSING_LABELS:
        return nan
    return indices.get(key.removesuffix(".0"))  # a numbered category, given as a number


@lru_cache(maxsize=1024)
def _indices(categories: tuple[str, ...]) -> dict[str, int]:
    return {label_key(label): index for index, label in enumerate(categories)}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING_NUMBERS


def read_number(cell: str, decimal: Decimal, unit: str) -> float | None:
    """Like `parse`, but the cell may end in its column's unit, and a bound such as 90+ counts as 90."""
    if unit and sign_of(cell) not in ("", unit):
        return None
    if unit == "min" and (time := TIME.fullmatch(cell.strip())):
        hours, minutes, seconds = map(float, time.groups("0"))
        return 60 * hours + minutes + seconds / 60
    return parse(BOUND.sub("", without_unit(cell, unit)), decimal)


def sign_of(cell: str) -> str:
    """Its currency or percent sign, if it has one."""
    found = _SIGN.search(cell)
    return found[0].replace("％", "%") if found else ""


def split_suffix(cell: str) -> tuple[str, str]:
    """`172 cm` as `172` and `cm`."""
    found = _SUFFIX.search(cell)
    return (cell[: found.start()], found[1]) if found else (cell, "")


def unit_key(unit: str) -> str:
    """What `Year` and `years` have in common."""
    return unit.casefold().removesuffix("s") if len(unit) > 2 else unit.casefold()


def without_unit(cell: str, unit: str) -> str:
    if not unit:
        return cell
    number, suffix = split_suffix(cell)
    return number if unit_key(suffix) == unit_key(unit) else cell


def parse(cell: str, decimal: Decimal) -> float | None:
    """NaN if the cell is missing, and None if it is not a number written with that decimal mark."""
    if decimal == "." and _PLAIN.fullmatch(cell):  # nearly every cell, and quick
        return float(cell)
    if is_missing(cell):
        return nan
    if _SPLIT_DIGITS.search(cell):  # a space may only group thousands
        return None
    text = _DECORATION.sub("", cell if cell.isascii() else cell.translate(_FULL_WIDTH)).replace("−", "-")
    if text.endswith((")", "-")):  # accountants write −3 as (3) or 3-
        text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    digits = text.removesuffix("%")
    if not _DIGITS[decimal].fullmatch(digits):
        return None
    value = float(digits.replace("," if decimal == "." else ".", "").replace(",", "."))
    return value / 100 if digits != text else value
