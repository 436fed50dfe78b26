"""Rows given in the experiment itself."""

from typing import Literal

import numpy as np

from glassnet.data.dataset import (
    Column,
    Dataset,
    Rows,
    as_columns,
    named_columns,
    numbered_columns,
    numbered_rows,
)
from glassnet.data.spec import Data, Matrix, Targets
from glassnet.data.splitting import split
from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.messages import Problem

MOST_NUMBERED_CLASSES = 20


def guess_task(y: Targets) -> Literal["classification", "regression"]:
    """Text names classes, and so do one-hot rows and a few whole numbers that repeat."""
    if y and isinstance(y[0], list):
        return "classification" if len(y) > 1 and all(map(_is_one_hot, y)) else "regression"
    distinct = set(y)
    if any(isinstance(value, str) for value in distinct):
        return "classification"
    whole = all(isinstance(value, float) and value.is_integer() for value in distinct)
    few = len(distinct) <= min(MOST_NUMBERED_CLASSES, max(2, len(y) - 1))
    return "classification" if whole and few else "regression"


def given(data: Data) -> Dataset:
    x, y = _checked(data, data.x, data.y, "")
    trained = len(y)
    if data.x_val is not None or data.y_val is not None:
        x_val, y_val = _checked(data, data.x_val, data.y_val, "_val")
        for field, first, second in (("data.x_val", x, x_val), ("data.y_val", y, y_val)):
            found, expected = as_columns(second).shape[1], as_columns(first).shape[1]
            if found != expected:
                raise Problem("ragged_rows", field=field, row=0, found=found, expected=expected)
        if isinstance(y_val[0], str) != isinstance(y[0], str):
            raise Problem("mixed_labels")
        x, y = np.vstack([x, x_val]), np.concatenate([y, y_val])
    targets, classes = as_classes(y, "data.y") if data.task == "classification" else (_as_values(y), ())
    rows = numbered_rows(x, targets)
    if trained < len(rows):
        train, validation, test = (
            rows.take(slice(trained)),
            rows.take(slice(trained, None)),
            rows.take(slice(0)),
        )
    else:
        train, validation, test = split(rows, bool(classes), data.validation or 0, data.test or 0, data.seed)
    schema = numbered_columns(x.shape[1])
    return Dataset(train, validation, schema, classes, test, targets=_target_columns(data, rows))


def _checked(data: Data, x: Matrix | None, y: Targets | None, suffix: str) -> tuple[Array, np.ndarray]:
    x_field, y_field = f"data.x{suffix}", f"data.y{suffix}"
    if data.task == "reconstruction" and x is not None:
        return _as_array(x, x_field), np.zeros(len(x))  # the inputs take their place once they are split
    if x is None or y is None:
        raise Problem("missing_half", first=x_field, second=y_field)
    if len(x) != len(y):
        raise Problem("unequal_rows", first=x_field, second=y_field, rows=len(x), targets=len(y))
    if not isinstance(y[0], list):
        return _as_array(x, x_field), np.array(y, dtype=object)
    y_rows = _as_array(y, y_field)
    return _as_array(x, x_field), _labels_of(y_rows, y_field) if data.task == "classification" else y_rows


def _as_array(rows: Matrix, field: str) -> Array:
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Problem("ragged_rows", field=field, row=index, found=len(row), expected=len(rows[0]))
    if len(rows) * len(rows[0]) > LIMITS.max_cells:
        raise Problem("too_many_cells", field=field, limit=LIMITS.max_cells)
    return np.array(rows)


def _is_one_hot(row: object) -> bool:
    return isinstance(row, list) and row.count(1) == 1 and row.count(0) == len(row) - 1


def _labels_of(one_hot_rows: Array, field: str) -> np.ndarray:
    for index, row in enumerate(one_hot_rows.tolist()):
        if not _is_one_hot(row):
            raise Problem("not_one_hot", field=field, row=index)
    labels: np.ndarray = one_hot_rows.argmax(axis=1)
    return labels


def _target_columns(data: Data, rows: Rows) -> tuple[Column, ...]:
    count = rows.y_columns.shape[1]
    if data.target_names is None:
        return numbered_columns(count, "y") if count > 1 else named_columns(["y"])
    if len(data.target_names) != count:
        raise Problem("wrong_count", field="data.target_names", found=len(data.target_names), expected=count)
    return named_columns(data.target_names)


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
