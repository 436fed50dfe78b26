"""Pictures of what every neuron does across the plane, all from one forward pass over a grid."""

from typing import Any, Literal, NotRequired

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict

from glassnet.data.dataset import as_columns
from glassnet.engine.activations import ACTIVATIONS, ActivationName
from glassnet.engine.network import Network
from glassnet.insight.arrays import Bytes, Floats, floats, shades
from glassnet.insight.plane import Plane
from glassnet.training.measuring import predict
from glassnet.training.state import State

MOST_INPUT_MAPS = 16
Detail = Literal["still", "moving", "crowded"]

# The grid's side is the first of these whose forward pass fits the work allowed.
SIDES: dict[Detail, tuple[tuple[int, ...], int]] = {
    "still": ((192, 96, 48, 24), 60_000_000),
    "moving": ((72, 48, 24), 8_000_000),
    "crowded": ((36, 24), 1_000_000),
}


class Picture(TypedDict):
    side: int
    shade: Bytes  # signed; with more than two classes, the winner's lead
    winner: NotRequired[Bytes]
    fit: NotRequired[Floats]  # regression on one input: the prediction along it
    neuron_side: int
    neurons: list[Bytes]  # per layer, inputs first: (units, neuron_side, neuron_side)
    wrong: list[int]  # which shown points the full model gets wrong; training points come first


class MapRenderer:
    """Paints on one plane, keeping its grids."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self._grids: dict[int, Floats] = {}

    def paint(self, state: State, detail: Detail) -> Picture:
        setup = state.setup
        sides, budget = SIDES[detail]
        side = next((side for side in sides if setup.batch_work(side * side) <= budget), sides[-1])
        units = sum(layer.units for layer in setup.plan)
        neuron_side = 12 if units > 100 or detail == "crowded" else 48 if side >= 96 and units <= 32 else 24
        grid, outputs = self.evaluate(state, side)
        stride = side // neuron_side

        def minimaps(values: NDArray[Any], activation: ActivationName) -> Bytes:
            coarse = values.reshape(side, side, -1)[stride // 2 :: stride, stride // 2 :: stride]
            return shades(signed(np.ascontiguousarray(coarse.transpose(2, 0, 1)), activation))

        inputs = minimaps(grid, "linear") if grid.shape[1] <= MOST_INPUT_MAPS else shades(np.empty(0))
        hidden = [
            minimaps(a, layer.activation) for (_, a), layer in zip(outputs, setup.plan[:-1], strict=False)
        ]
        z, a = outputs[-1]
        shade, winner = self.regions(state, z, a)
        picture = Picture(
            side=side,
            shade=shade,
            neuron_side=neuron_side,
            neurons=[inputs, *hidden, minimaps(self._output_strength(state, a), "tanh")],
            wrong=self._wrong(state),
        )
        if winner is not None:
            picture["winner"] = winner
        elif not setup.task.encoder.classes and self.plane.kind == "line":
            fits = as_columns(setup.task.encoder.predictions(z[:side], a[:side]))
            picture["fit"] = floats(fits[:, self.plane.output])
        return picture

    def regions(self, state: State, z: NDArray[Any], a: NDArray[Any]) -> tuple[Bytes, Bytes | None]:
        """The shade of each cell, and with more than two classes its winner."""
        encoder, strength = state.setup.task.encoder, self._output_strength(state, a)
        if encoder.classes <= 2:
            return shades(strength[:, -1 if encoder.classes else self.plane.output]), None
        runner_up, best = np.sort(strength, axis=1)[:, -2:].T
        return shades((best - runner_up) / 2), encoder.predictions(z, a).astype(np.uint8)

    def evaluate(self, state: State, side: int) -> tuple[Floats, list[tuple[NDArray[Any], NDArray[Any]]]]:
        """Single precision is plenty for 256 shades, and several times faster."""
        if side not in self._grids:
            self._grids[side] = floats(self.plane.task.encoder.inputs(self.plane.grid(side)))
        grid: NDArray[Any] = self._grids[side]
        parameters: NDArray[Any] = floats(state.parameters)
        return grid, [(z, a) for _, z, a in Network(state.setup.plan, parameters).forward(grid)]

    def _output_strength(self, state: State, a: NDArray[Any]) -> NDArray[Any]:
        """Outputs on the scale from −1 to +1 that their targets span."""
        encoder = state.setup.task.encoder
        ends = (
            (encoder.off, 1.0)
            if encoder.classes
            else encoder.y_scaler.apply(np.transpose(self.plane.y_ranges))
        )
        low, high = np.asarray(ends)
        return np.asarray((a - floats((low + high) / 2)) * floats(2 / (high - low)))

    def _wrong(self, state: State) -> list[int]:
        """Only a slice needs this: on the whole plane, the background already shows it."""
        if self.plane.kind in ("whole", "line") or not state.setup.task.encoder.classes:
            return []
        truth = np.concatenate([rows.y for rows, _ in self.plane.shown])
        wrong: list[int] = np.flatnonzero(predict(state, self.plane.shown_inputs) != truth).tolist()
        return wrong


def signed(maps: NDArray[Any], activation: ActivationName) -> NDArray[Any]:
    """Stretch (units, side, side) activations over −1 to +1. Unbounded ones are scaled map by map."""
    low, high = ACTIVATIONS[activation].bounds
    if activation == "gaussian":  # far from its centre a unit is silent, not negative
        return maps
    if np.isfinite(high):
        return np.asarray((2 * maps - (high + low)) / (high - low))
    scaled: NDArray[Any] = maps / np.maximum(np.abs(maps).max(axis=(1, 2), keepdims=True), 1e-30)
    return scaled
