"""A score beside that of guessing: always the training rows' commonest class, or their mean."""

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import Column, Dataset, Rows, as_columns
from glassnet.engine import Array

ERROR_DIGITS = 3


class Fit(BaseModel):
    """How well one target's amounts are predicted."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    target: str
    r2: float | None
    """The share of the target's variance that is explained. Null if it does not vary."""
    error: float | None
    """The root mean square, in the target's own units."""
    baseline_error: float | None
    """The same for always answering the training rows' mean."""
    error_text: str
    baseline_text: str


def baseline_accuracy(dataset: Dataset, rows: Rows) -> float | None:
    """None in regression, and where there are no rows."""
    return float((rows.y == dataset.guess).mean()) if dataset.classes and len(rows) else None


def fits(dataset: Dataset, rows: Rows, predictions: Array) -> list[Fit]:
    columns = zip(dataset.targets, rows.y_columns.T, as_columns(predictions).T, dataset.guess, strict=True)
    return [_fit(*each) for each in columns]


def _fit(target: Column, truth: Array, predicted: Array, guess: float) -> Fit:
    squared_error = np.mean((predicted - truth) ** 2)
    error, baseline = np.sqrt(squared_error), np.sqrt(np.mean((guess - truth) ** 2))
    return Fit(
        target=target.name,
        r2=_finite(1 - squared_error / truth.var()) if np.ptp(truth) else None,
        error=_finite(error),
        baseline_error=_finite(baseline),
        error_text=spell_amount(error, target.unit, ERROR_DIGITS),
        baseline_text=spell_amount(baseline, target.unit, ERROR_DIGITS),
    )


def _finite(value: float | np.floating) -> float | None:
    return float(value) if np.isfinite(value) else None
