"""The data and the input grid as a hidden layer sees them."""

from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array
from glassnet.insight.arrays import Doubles, Floats, floats
from glassnet.insight.plane import Line, Plane, Range, span
from glassnet.insight.projection import principal_components
from glassnet.training.state import State

MOST_POINTS = 400
GRID_LINES, LINE_POINTS = 11, 41

Axes = Literal["units", "output", "components"]


class HiddenSpace(TypedDict):
    layer: int
    axes: Axes
    points: Floats  # (rows, 2)
    y: Doubles
    grid: Floats  # (lines, line_points, 2)
    line_points: int
    u_range: Range
    v_range: Range
    line: Line | None  # the output neuron's boundary, when it reads this layer


class Viewpoint:
    """Remembers the last projection, so that an animation does not flip over between frames."""

    def __init__(self) -> None:
        self._directions = np.empty((2, 0))

    def hidden_space(self, state: State, plane: Plane, layer: int | None) -> HiddenSpace | None:
        last, encoder = len(state.setup.plan) - 2, state.setup.task.encoder
        if last < 0:
            return None
        layer = last if layer is None else min(layer, last)
        train = state.setup.task.dataset.train
        rows = train.take(slice(None, None, -(-len(train) // MOST_POINTS)))
        x = np.vstack([rows.x, plane.rows_at(_grid_lines(plane))])
        _, _, a = state.network.forward(encoder.inputs(x))[layer]
        output = state.network.layers[-1]
        reader = output.w[:, 0] if layer == last and encoder.outputs == 1 and encoder.classes else None
        axes, directions = self._project(np.nan_to_num(a[: len(rows)]), reader)
        places = np.nan_to_num(a @ directions.T)
        line = None
        if reader is not None:
            threshold = 0.5 if encoder.output in ("linear", "relu", "leaky_relu") else 0.0
            along_u, along_v = (directions @ reader).tolist()
            line = along_u, along_v, float(output.b[0, 0]) - threshold
        framed = places if plane.kind == "whole" else places[: len(rows)]
        return HiddenSpace(
            layer=layer,
            axes=axes,
            points=floats(places[: len(rows)]),
            y=plane.targets(rows),
            grid=floats(places[len(rows) :]),
            line_points=LINE_POINTS,
            u_range=span(framed[:, 0]),
            v_range=span(framed[:, 1]),
            line=line,
        )

    def _project(self, a: Array, reader: Array | None) -> tuple[Axes, Array]:
        """If one output reads the layer, its weights are the first axis, so its boundary is a true line."""
        units = a.shape[1]
        if units <= 2:
            return "units", np.eye(2, units)
        axes: Axes = "components"
        directions = principal_components(a).directions
        if reader is not None and reader.any():
            first = reader / np.linalg.norm(reader)
            second = principal_components(a - np.outer(a @ first, first)).directions[0]
            second = second - (second @ first) * first
            axes, directions = "output", np.array([first, second])
        if self._directions.shape == directions.shape:
            flipped = (directions * self._directions).sum(axis=1) < 0
            flipped[0] &= axes == "components"
            directions[flipped] *= -1
        self._directions = directions
        return axes, directions


def _grid_lines(plane: Plane) -> Array:
    (left, right), (bottom, top) = plane.ranges
    across = np.meshgrid(np.linspace(left, right, LINE_POINTS), np.linspace(bottom, top, GRID_LINES))
    up = np.meshgrid(
        np.linspace(left, right, GRID_LINES), np.linspace(bottom, top, LINE_POINTS), indexing="ij"
    )
    return np.vstack([np.stack(lines, axis=-1).reshape(-1, 2) for lines in (across, up)])
