"""Text that looks the same, or means the same, in different spellings."""

import re
import unicodedata

from glassnet.data.tables.numbers import MISSING

_MISSING_LABELS = MISSING - {"none", "-"}  # which can be real answers
_GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)  # AA, Aa and aa differ only in case


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def label_key(cell: str) -> str | None:
    """What two spellings of one label have in common. None for an empty cell."""
    text = unicodedata.normalize("NFKC", tidy(cell))
    key = text if _GENOTYPE.fullmatch(text) else text.casefold()
    return None if key in _MISSING_LABELS else key.removesuffix(".")
