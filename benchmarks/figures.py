"""A measured figure and its target."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        return self.value < (self.at_least or 0) or self.value > (self.at_most or float("inf"))

    def __str__(self) -> str:
        target = f"≥ {self.at_least:g}" if self.at_least else f"≤ {self.at_most:g}" if self.at_most else ""
        detail = f" ({self.detail})" if self.detail else ""
        verdict = " **missed**" if self.missed else ""
        return f"| {self.name} | {rounded(self.value)} {self.unit}{detail} | {target}{verdict} |"


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median of a few tries."""

    def once() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return median(once() for _ in range(repeats))
