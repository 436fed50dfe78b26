"""Rows given in the experiment itself."""

from typing import Literal

import numpy as np

from glassnet.data.dataset import Dataset, Rows, numbered_columns
from glassnet.data.spec import Data, Table, Targets
from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.messages import Problem

MOST_NUMBERED_CLASSES = 20


def guess_task(y: Targets) -> Literal["classification", "regression"]:
    """Text names classes, and so do a few whole numbers that repeat."""
    distinct = set(y)
    if any(isinstance(value, str) for value in distinct):
        return "classification"
    whole = all(isinstance(value, float) and value.is_integer() for value in distinct)
    few = len(distinct) <= min(MOST_NUMBERED_CLASSES, max(2, len(y) - 1))
    return "classification" if whole and few else "regression"


def given(data: Data) -> Dataset:
    x, y = _checked(data.x, data.y, "")
    trained = len(y)
    if data.x_val is not None or data.y_val is not None:
        x_val, y_val = _checked(data.x_val, data.y_val, "_val")
        if x_val.shape[1] != x.shape[1]:
            raise Problem("ragged_rows", field="data.x_val", row=0, found=x_val.shape[1], expected=x.shape[1])
        if type(y_val[0]) is not type(y[0]):
            raise Problem("mixed_labels")
        x, y = np.vstack([x, x_val]), np.concatenate([y, y_val])
    targets, classes = _as_classes(y) if data.task == "classification" else (_as_values(y), ())
    rows = Rows(x, targets)
    held_out = np.arange(len(rows)) >= trained
    if data.validation:
        held_out = _hold_out(targets if classes else np.zeros(len(rows)), data.validation, data.seed)
    return Dataset(rows.take(~held_out), rows.take(held_out), numbered_columns(x.shape[1]), classes)


def _checked(x: Table | None, y: Targets | None, suffix: str) -> tuple[Array, np.ndarray]:
    x_field, y_field = f"data.x{suffix}", f"data.y{suffix}"
    if x is None or y is None:
        raise Problem("missing_half", first=x_field, second=y_field)
    if len(x) != len(y):
        raise Problem("unequal_rows", first=x_field, second=y_field, rows=len(x), targets=len(y))
    for index, row in enumerate(x):
        if len(row) != len(x[0]):
            raise Problem("ragged_rows", field=x_field, row=index, found=len(row), expected=len(x[0]))
    if len(x) * len(x[0]) > LIMITS.max_cells:
        raise Problem("too_many_cells", field=x_field, limit=LIMITS.max_cells)
    return np.array(x), np.array(y, dtype=object)


def _as_classes(y: np.ndarray) -> tuple[Array, tuple[str, ...]]:
    labels = sorted(set(y))
    if len(labels) < 2:
        raise Problem("one_class", field="data.y")
    if len(labels) > LIMITS.max_classes:
        raise Problem("too_many_classes", field="data.y", found=len(labels), limit=LIMITS.max_classes)
    number = {label: float(index) for index, label in enumerate(labels)}
    names = tuple(label if isinstance(label, str) else f"{label:.15g}" for label in labels)
    return np.array([number[label] for label in y]), names


def _as_values(y: np.ndarray) -> Array:
    if isinstance(y[0], str):
        raise Problem("text_target", field="data.y")
    return y.astype(float)


def _hold_out(groups: Array, share: float, seed: int) -> np.ndarray:
    """Choose that share of each group, leaving each at least one row to train on."""
    random = np.random.RandomState(seed)
    held_out = np.zeros(len(groups), dtype=bool)
    for group in np.unique(groups):
        members = random.permutation(np.flatnonzero(groups == group))
        held_out[members[: min(round(share * len(members)), len(members) - 1)]] = True
    return held_out
