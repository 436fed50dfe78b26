"""RBF centres and widths as they appear on the plane, and the edits that dragging them makes."""

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array
from glassnet.insight.plane import Plane
from glassnet.training.edits import SetCentre
from glassnet.training.rules import expect_index
from glassnet.training.state import State


class Centre(TypedDict):
    at: tuple[float, float]
    radii: tuple[float, float]  # one width, measured along each axis of the plot


def centres(state: State, plane: Plane) -> list[Centre]:
    """Empty unless the centres live in the space that the plot shows."""
    if state.setup.model.kind != "rbf" or state.setup.model.features:
        return []
    radial = state.network.layers[0]
    across, up = (
        1 / length if length else 0.0 for length in np.linalg.norm(_scaled_axes(plane), axis=1).tolist()
    )
    places = plane.locate(plane.task.encoder.x_scaler.undo(radial.w.T))
    return [
        Centre(at=(u, v), radii=(width * across, width * up))
        for (u, v), width in zip(places.tolist(), np.abs(radial.b[0]).tolist(), strict=True)
    ]


def drag_centre(state: State, plane: Plane, unit: int, to: tuple[float, float], rim: bool) -> SetCentre:
    """Move a centre within the plane, or with `rim` resize it so that its ring passes through `to`."""
    shown = centres(state, plane)
    expect_index("unit", unit, len(shown))
    shift = np.subtract(to, shown[unit]["at"]) @ _scaled_axes(plane)
    if rim:
        return SetCentre(kind="centre", unit=unit, width=max(float(np.linalg.norm(shift)), 1e-3))
    return SetCentre(kind="centre", unit=unit, x=(state.network.layers[0].w[:, unit] + shift).tolist())


def _scaled_axes(plane: Plane) -> Array:
    return plane.axes / plane.task.encoder.x_scaler.spread
