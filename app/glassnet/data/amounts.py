"""Amounts as people write them: prices as prices, and everything in its own unit."""

from math import floor, isfinite, log10

from glassnet.data.tables.cells import CURRENCIES

DIGITS = 4  # significant ones; a large number keeps all of its whole digits
_WRITTEN_AFTER = "원円元₽"
_NO_CENTS = "¥₩원円"


def spell_amount(value: float, unit: str = "", digits: int = DIGITS) -> str:
    sign, size = "−" if value < 0 else "", abs(value)
    if unit == "%":
        return f"{sign}{_plain(100 * size, digits)}%"
    if len(unit) != 1 or unit not in CURRENCIES:
        return f"{sign}{_plain(size, digits)} {unit}".rstrip()
    cents = 0 if size >= 1000 or unit in _NO_CENTS else 2
    price = f"{size:,.{cents}f}" if 10**-cents <= size < 1e15 else _plain(size, 2)
    return f"{sign}{price}{unit}" if unit in _WRITTEN_AFTER else f"{sign}{unit}{price}"


def _plain(size: float, digits: int) -> str:
    if not isfinite(size) or not 1e-4 <= size < 1e15:
        return f"{size:.{digits}g}"
    decimals = max(0, digits - 1 - floor(log10(size)))
    text = f"{size:{',' if size >= 10_000 else ''}.{decimals}f}"  # so that a year has no comma
    return text.rstrip("0").removesuffix(".") if decimals else text
