"""The next batch as matrix products, forwards and backwards, with each activation's curve."""

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array
from glassnet.engine.activations import ACTIVATIONS, ActivationName
from glassnet.engine.network import blocks
from glassnet.insight.arrays import Floats, floats
from glassnet.insight.batch import next_batch
from glassnet.training.descent import Job
from glassnet.training.state import State

MOST_ROWS = 48
CURVE_POINTS = 161


class Matrix(TypedDict):
    rows: int  # its true height; `values` may hold only its first rows
    columns: int
    values: Floats


class ActivationCurve(TypedDict):
    z: Floats
    a: Floats
    slope: Floats
    places: Matrix  # where each row and unit sits along z


class LayerMatrices(TypedDict):
    x: Matrix
    w: Matrix
    b: Matrix
    z: Matrix
    a: Matrix
    slope: Matrix
    delta: Matrix
    w_gradient: Matrix
    b_gradient: Matrix
    curve: ActivationCurve


class Matrices(TypedDict):
    layers: list[LayerMatrices]
    targets: Matrix


def matrices(state: State) -> Job[Matrices]:
    batch = yield from next_batch(state, point=None)

    def per_row(values: Array) -> Matrix:
        return Matrix(rows=len(batch.rows), columns=values.shape[1], values=floats(values[:MOST_ROWS]))

    def whole(values: Array) -> Matrix:
        return Matrix(rows=len(values), columns=values.shape[1], values=floats(values[: MOST_ROWS * 4]))

    plan, layers = state.setup.plan, []
    for index, (layer, gradient) in enumerate(
        zip(state.network.layers, blocks(plan, batch.gradient), strict=True)
    ):
        x, z, a = (values[:MOST_ROWS] for values in batch.trace[index])
        name, places = _as_one_dimensional(plan[index].activation, z)
        along = _curve_range(name, places)
        height = ACTIVATIONS[name].forward(along)
        layers.append(
            LayerMatrices(
                x=per_row(x),
                w=whole(layer.w),
                b=whole(layer.b),
                z=per_row(z),
                a=per_row(a),
                slope=per_row(slope(name, places, a)),
                delta=per_row(batch.deltas[index]),
                w_gradient=whole(gradient[:-1]),
                b_gradient=whole(gradient[-1:]),
                curve=ActivationCurve(
                    z=floats(along),
                    a=floats(height),
                    slope=floats(slope(name, along, height)),
                    places=per_row(places),
                ),
            )
        )
    return Matrices(layers=layers, targets=per_row(batch.targets))


def slope(name: ActivationName, z: Array, a: Array) -> Array:
    return ACTIVATIONS[name].backward(z, a, np.ones_like(z))


def _as_one_dimensional(name: ActivationName, z: Array) -> tuple[ActivationName, Array]:
    """A softmax output is the sigmoid of its sum's lead over the others: z − ln Σ exp(others)."""
    if name != "softmax":
        return name, z
    others = np.where(np.eye(z.shape[1], dtype=bool), -np.inf, z[:, None, :])
    return "sigmoid", z - np.logaddexp.reduce(others, axis=-1)


def _curve_range(name: ActivationName, places: Array) -> Array:
    reach = float(np.ceil(np.clip(np.nan_to_num(np.abs(places).max()), 4, 1e30)))
    return np.linspace(0 if name == "gaussian" else -reach, reach, CURVE_POINTS)
