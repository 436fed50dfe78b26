"""Exact numbers for one data point or one neuron, and a gate's truth table."""

import numpy as np
from typing_extensions import TypedDict

from glassnet.data.dataset import Rows, as_columns
from glassnet.data.generated import CORNERS
from glassnet.training.state import State


class Probe(TypedDict):
    activations: list[list[float]]  # per layer, inputs first
    x: list[float]  # before any scaling
    y: float
    prediction: float


class TruthRow(TypedDict):
    x: list[float]
    y: float
    output: float
    right: bool


def probe(state: State, rows: Rows, index: int, output: int) -> Probe | None:
    if index >= len(rows):
        return None
    task = state.setup.task
    inputs = task.encoder.inputs(rows.x[index : index + 1])
    trace = state.network.forward(inputs)
    _, z, a = trace[-1]
    return Probe(
        activations=[inputs[0].tolist(), *(a[0].tolist() for _, _, a in trace)],
        x=rows.x[index].tolist(),
        y=float(rows.y_columns[index, output]),
        prediction=float(as_columns(task.encoder.predictions(z, a))[0, output]),
    )


def incoming(state: State, layer: int, unit: int) -> list[float] | None:
    """A neuron's weights, then its bias."""
    plan = state.setup.plan
    if layer >= len(plan) or unit >= plan[layer].units:
        return None
    neuron = state.network.layers[layer]
    return [*neuron.w[:, unit].tolist(), float(neuron.b[0, unit])]


def truth_table(state: State, rows: Rows, output: int) -> list[TruthRow]:
    """An amount counts as right if it rounds to its target."""
    encoder = state.setup.task.encoder
    _, z, a = state.network.forward(encoder.inputs(rows.x))[-1]
    targets = rows.y_columns[:, output]
    predictions = as_columns(encoder.predictions(z, a))[:, output]
    shown = a[:, -1] if encoder.classes else predictions
    columns = (rows.x, targets, shown, np.abs(predictions - targets) < 0.5)
    return [
        TruthRow(x=x, y=y, output=value, right=right)
        for x, y, value, right in zip(*(column.tolist() for column in columns), strict=True)
    ]


def is_a_truth_table(rows: Rows) -> bool:
    return np.array_equal(rows.x, CORNERS) and bool(np.isin(rows.y, (0, 1)).all())
