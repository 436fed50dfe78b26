"""Reading a column of labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from glassnet.data.tables.cells import MISSING_LABELS, label_key, tidy
from glassnet.engine import Array

NaMeaning = Literal["missing", "category"]

_NAMES = {"Na", "Nan"}  # sodium, or a person: no program writes a missing cell like this
_CODE = re.compile(r"[A-Z]{2,5}")  # EU, APAC
_WORDS_IN_CAPITALS = {"YES", "NO", "TRUE", "FALSE", "MALE", "HIGH", "LOW", "PASS", "FAIL", "GOOD", "BAD"}
_PLACE = re.compile(r"region|continent|country|market|territory|지역|대륙|국가", re.IGNORECASE)


class Labels(NamedTuple):
    codes: Array  # an index into `names`, or NaN
    names: list[str]
    respelled: int  # cells whose spelling was made to match the others


def read_labels(title: str, cells: Sequence[str], na: NaMeaning | None) -> Labels:
    """Each label takes its most common spelling."""
    counts = Counter(cells)
    keys = {cell: label_key(cell) for cell in counts}
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell, count in counts.items():
        spellings[keys[cell]][tidy(cell)] += count
    usual = {key: max(ways, key=lambda way: (ways[way], way)) for key, ways in spellings.items()}
    names = _real_labels(title, usual, na)
    codes = {key: code for code, key in enumerate(sorted(names, key=names.__getitem__))}
    return Labels(
        codes=np.array([codes.get(keys[cell], np.nan) for cell in cells], float),
        names=sorted(names.values()),
        respelled=sum(spellings[key].total() - spellings[key][name] for key, name in names.items()),
    )


def _real_labels(title: str, spellings: Mapping[str, str], na: NaMeaning | None) -> dict[str, str]:
    """Those that do not stand for a missing cell."""
    real = {key: name for key, name in spellings.items() if key not in MISSING_LABELS}
    others = list(real.values())
    for key in spellings.keys() & {"na", "nan"}:
        if na == "category" or (na is None and _is_a_label(spellings[key], others, title)):
            real[key] = spellings[key]
    if len(real) == 1 and "" in spellings:  # a column of ticks, in which a blank means no
        real[""] = ""
    return real


def _is_a_label(spelling: str, others: list[str], title: str) -> bool:
    if spelling in _NAMES:
        return True
    among_codes = all(map(_CODE.fullmatch, others)) and not _WORDS_IN_CAPITALS & set(others)
    return spelling == "NA" and bool(others) and (among_codes or bool(_PLACE.search(title)))
