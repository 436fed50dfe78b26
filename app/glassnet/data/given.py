"""Rows given in the experiment itself."""

from typing import Literal

import numpy as np

from glassnet.data.dataset import Dataset, Rows, numbered_columns
from glassnet.data.spec import Data, Matrix, Targets
from glassnet.data.splitting import split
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
    targets, classes = as_classes(y, "data.y") if data.task == "classification" else (_as_values(y), ())
    rows, schema = Rows(x, targets), numbered_columns(x.shape[1])
    if trained < len(rows):
        return Dataset(rows.take(slice(trained)), rows.take(slice(trained, None)), schema, classes)
    train, validation, test = split(rows, bool(classes), data.validation or 0, data.test or 0, data.seed)
    return Dataset(train, validation, schema, classes, test)


def _checked(x: Matrix | None, y: Targets | None, suffix: str) -> tuple[Array, np.ndarray]:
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


def as_classes(y: np.ndarray, field: str) -> tuple[Array, tuple[str, ...]]:
    labels = sorted(set(y.tolist()))
    if len(labels) < 2:
        raise Problem("one_class", field=field)
    if len(labels) > LIMITS.max_classes:
        raise Problem("too_many_classes", field=field, found=len(labels), limit=LIMITS.max_classes)
    number = {label: float(index) for index, label in enumerate(labels)}
    names = tuple(label if isinstance(label, str) else f"{label:.15g}" for label in labels)
    return np.array([number[label] for label in y.tolist()]), names


def _as_values(y: np.ndarray) -> Array:
    if isinstance(y[0], str):
        raise Problem("text_target", field="data.y")
    return y.astype(float)
