"""What a trained network says about raw rows."""

from collections import defaultdict

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import Column, Dataset, one_hot
from glassnet.data.tables.cells import is_far_outside
from glassnet.engine import Array
from glassnet.messages import Notice, Problem, notice
from glassnet.training.measuring import outputs
from glassnet.training.run import ignoring_overflow
from glassnet.training.state import State

MOST_WARNINGS_PER_ROW = 3


class RowWarning(Notice):
    row: int  # counted from 1


class Predictions(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    predictions: list[str] | list[float] | list[list[float]]
    """For each row a class, a value, or a value for each of several targets."""
    probabilities: list[float] | None
    """Of each predicted class. Null unless the output is a sigmoid or softmax over classes."""
    outputs: list[list[float]]
    """The output layer's activations. A lone output stands for the second class."""
    warnings: list[RowWarning] = []
    """Values far outside the training rows' range, for which the prediction is a guess."""


def input_schema(state: State) -> list[Column]:
    """The raw columns, each with a stand-in for missing cells."""
    task = state.setup.task
    if task.dataset.schema[0].fill is not None:
        return list(task.dataset.schema)
    means = task.first_rows.x.mean(axis=0).tolist()
    return [
        Column(name=column.name, fill=mean) for column, mean in zip(task.dataset.schema, means, strict=True)
    ]


def predict_cells(state: State, cells: Array) -> Predictions:
    found = predict_rows(state, one_hot(input_schema(state), cells))
    found.warnings = [
        RowWarning(row=index + 1, **dict(warning))
        for index, warnings in far_outside(state.setup.task.dataset, cells).items()
        for warning in warnings
    ]
    return found


@ignoring_overflow
def predict_rows(state: State, x: Array) -> Predictions:
    task = state.setup.task
    z, a = outputs(state, task.encoder.inputs(x))
    answers = task.encoder.predictions(z, a)
    if not (np.isfinite(a).all() and np.isfinite(answers).all()):
        raise Problem("overflow")
    if not task.dataset.classes:
        return Predictions.model_construct(
            predictions=answers.tolist(), probabilities=None, outputs=a.tolist()
        )
    winners, shares = answers.astype(int), class_probabilities(state, a)
    return Predictions.model_construct(
        predictions=[task.dataset.classes[index] for index in winners],
        probabilities=None if shares is None else shares[np.arange(len(a)), winners].tolist(),
        outputs=a.tolist(),
    )


def class_probabilities(state: State, a: Array) -> Array | None:
    """(rows, classes), or None if the outputs are not probabilities."""
    encoder = state.setup.task.encoder
    if not encoder.gives_probabilities:
        return None
    return np.column_stack([1 - a, a]) if encoder.outputs == 1 else a


def far_outside(dataset: Dataset, cells: Array) -> dict[int, list[Notice]]:
    """By the row's index."""
    found: defaultdict[int, list[Notice]] = defaultdict(list)
    for column, values, (low, high) in zip(dataset.schema, cells.T, dataset.ranges.T, strict=True):
        if column.categories:
            continue
        ends = {"low": spell_amount(low, column.unit), "high": spell_amount(high, column.unit)}
        for index in np.flatnonzero(is_far_outside(values, low, high)).tolist():
            if len(found[index]) < MOST_WARNINGS_PER_ROW:
                value = spell_amount(values[index], column.unit)
                found[index].append(notice("predict.far_outside", column=column.name, value=value, **ends))
    return dict(sorted(found.items()))
