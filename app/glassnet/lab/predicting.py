"""The Predict tab: the columns to fill in, and what the network says about what has been typed."""

from collections.abc import Mapping
from math import nan

import numpy as np
from typing_extensions import TypedDict

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import Column
from glassnet.data.tables.cells import read_cell
from glassnet.export.predictions import Predictions, class_probabilities, input_schema, predict_cells
from glassnet.messages import Notice, Problem
from glassnet.training.state import State


class Entry(TypedDict):
    """One column. Its numbers are in the unit that is shown, so 55 stands for 55%."""

    name: str
    categories: list[str] | None
    unit: str
    typical: float  # taken if nothing is typed: a value, or the index of a category
    low: str
    high: str


class PredictedTarget(TypedDict):
    target: str
    text: str
    probability: float | None


class TypedPrediction(TypedDict):
    entries: list[Entry]
    targets: list[PredictedTarget]  # one for each target
    class_probabilities: list[float]
    warnings: list[Notice]


def typed_prediction(state: State, typed: Mapping[str, str | float]) -> TypedPrediction:
    schema, ranges = input_schema(state), state.setup.task.dataset.ranges
    entries = [_entry(column, *ends) for column, ends in zip(schema, ranges.T.tolist(), strict=True)]
    cells = np.array([[_cell(column, typed.get(column.name)) for column in schema]])
    try:
        found = predict_cells(state, cells)
    except Problem as problem:
        return TypedPrediction(entries=entries, targets=[], class_probabilities=[], warnings=[problem.notice])
    shares = class_probabilities(state, np.array(found.outputs))
    return TypedPrediction(
        entries=entries,
        targets=_targets(state, found),
        class_probabilities=[] if shares is None else shares[0].tolist(),
        warnings=list(found.warnings),
    )


def _shown_scale(column: Column) -> int:
    return 100 if column.unit == "%" else 1


def _entry(column: Column, low: float, high: float) -> Entry:
    return Entry(
        name=column.name,
        categories=column.categories,
        unit=column.unit,
        typical=(column.fill or 0) * _shown_scale(column),
        low=spell_amount(low, column.unit),
        high=spell_amount(high, column.unit),
    )


def _cell(column: Column, typed: str | float | None) -> float:
    """What was typed for another dataset's column of the same name may not fit, and counts as missing."""
    cell = None if typed is None else read_cell(typed, column.categories, column.unit)
    return nan if cell is None else cell / _shown_scale(column)


def _targets(state: State, found: Predictions) -> list[PredictedTarget]:
    targets, answer = state.setup.task.dataset.targets, found.predictions[0]
    if isinstance(answer, str):
        probability = found.probabilities[0] if found.probabilities else None
        return [PredictedTarget(target=targets[0].name, text=answer, probability=probability)]
    return [
        PredictedTarget(target=target.name, text=spell_amount(value, target.unit), probability=None)
        for target, value in zip(targets, np.atleast_1d(answer).tolist(), strict=True)
    ]
