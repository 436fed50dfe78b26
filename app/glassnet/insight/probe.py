"""Exact numbers for one data point or one neuron, and a gate's truth table."""

from typing_extensions import TypedDict

from glassnet.data.dataset import Rows
from glassnet.training.state import State


class Probe(TypedDict):
    activations: list[list[float]]  # per layer, inputs first
    x: list[float]  # before any scaling
    y: float
    prediction: float


class TruthRow(TypedDict):
    x: list[float]
    y: int
    output: float
    right: bool


def probe(state: State, rows: Rows, index: int) -> Probe | None:
    if index >= len(rows):
        return None
    task = state.setup.task
    inputs = task.encoder.inputs(rows.x[index : index + 1])
    trace = state.network.forward(inputs)
    _, z, a = trace[-1]
    return Probe(
        activations=[inputs[0].tolist(), *(a[0].tolist() for _, _, a in trace)],
        x=rows.x[index].tolist(),
        y=float(rows.y[index]),
        prediction=float(task.encoder.predictions(z, a)[0]),
    )


def incoming(state: State, layer: int, unit: int) -> list[float] | None:
    """A neuron's weights, then its bias."""
    plan = state.setup.plan
    if layer >= len(plan) or unit >= plan[layer].units:
        return None
    neuron = state.network.layers[layer]
    return [*neuron.w[:, unit].tolist(), float(neuron.b[0, unit])]


def truth_table(state: State, rows: Rows) -> list[TruthRow]:
    encoder = state.setup.task.encoder
    _, z, a = state.network.forward(encoder.inputs(rows.x))[-1]
    columns = (rows.x, rows.y, a[:, -1], encoder.predictions(z, a) == rows.y)
    return [
        TruthRow(x=x, y=int(y), output=output, right=right)
        for x, y, output, right in zip(*(column.tolist() for column in columns), strict=True)
    ]
