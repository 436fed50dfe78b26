"""The loss over a plane through the present weights. Each point of it is one member of a stack."""

from typing import NamedTuple

import numpy as np
from typing_extensions import TypedDict

from glassnet.engine import Array
from glassnet.engine.network import Network
from glassnet.insight.arrays import Doubles, Floats, floats
from glassnet.insight.projection import principal_components
from glassnet.training.descent import Job
from glassnet.training.state import State

SIDES = (60, 40, 24)
WORK = 6_000_000_000  # for one surface; past it the grid gets coarser, then the rows are sampled
STACK_VALUES = 60_000  # activations computed at once; more would leave the processor's cache
MOST_PATH_POINTS = 200


class Slice(NamedTuple):
    """The weights at (u, v) are origin + (u, v) @ directions."""

    origin: Array
    directions: Array

    def weights_at(self, places: Array) -> Array:
        return self.origin + places @ self.directions


class Surface(TypedDict):
    weights: tuple[int, int] | None  # None along the path's principal directions
    explained: float
    u: Doubles
    v: Doubles
    loss: Floats  # (v, u), with the penalty
    path_u: Doubles  # ends at the present weights
    path_v: Doubles
    path_loss: Floats  # on this plane, which earlier weights may lie off
    rows: int


def descent_path(past: list[State], state: State) -> Array:
    """The parameters since the network last changed shape."""
    shape = [layer.block_shape for layer in state.setup.plan]
    kept = [state]
    for earlier in reversed(past[:: -(-len(past) // MOST_PATH_POINTS)]):
        if [layer.block_shape for layer in earlier.setup.plan] != shape:
            break
        kept.append(earlier)
    return np.array([each.parameters for each in reversed(kept)])


def surface(state: State, path: Array, weights: tuple[int, int] | None) -> Job[tuple[Surface, Slice]]:
    size, explained = state.setup.size, 1.0
    if weights and (max(weights) >= size or weights[0] == weights[1]):
        weights = None
    if weights is None and np.ptp(path, axis=0).any():
        middle, directions, explained = principal_components(path)
    else:
        weights, middle = weights or (0, 1), np.zeros(size)
        directions = np.vstack([np.eye(1, size, index) for index in weights])
    trail = (path - middle) @ directions.T
    plane = Slice(state.parameters - trail[-1] @ directions, directions)
    side = next((n for n in SIDES if n * n * state.setup.batch_work(state.setup.rows) <= WORK), SIDES[-1])
    stride = -(-side * side * state.setup.batch_work(state.setup.rows) // WORK)
    u, v = (_around(values, side) for values in trail.T)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(u, v)])
    losses = yield from _losses(state, plane, np.vstack([grid, trail]), stride)
    view = Surface(
        weights=weights,
        explained=explained,
        u=u,
        v=v,
        loss=floats(losses[: len(grid)]),
        path_u=trail[:, 0],
        path_v=trail[:, 1],
        path_loss=floats(losses[len(grid) :]),
        rows=len(range(0, state.setup.rows, stride)),
    )
    return view, plane


def _around(values: Array, side: int) -> Array:
    middle, reach = (values.min() + values.max()) / 2, max(3.0, 0.8 * float(np.ptp(values)))
    return np.linspace(middle - reach, middle + reach, side)


def _losses(state: State, plane: Slice, places: Array, stride: int) -> Job[Array]:
    setup = state.setup
    x, t = setup.task.train.inputs[::stride], setup.task.train.targets[::stride]
    members = max(1, STACK_VALUES // max(setup.size, len(x) * max(layer.units for layer in setup.plan)))
    losses = []
    for start in range(0, len(places), members):
        stack = plane.weights_at(places[start : start + members])
        _, z, a = Network(setup.plan, stack).forward(x)[-1]
        cost = setup.penalty.value(stack) if setup.penalty else 0.0
        losses.append(setup.loss.terms(z, a, t).sum(axis=(-2, -1)) / len(x) + cost)
        yield
    return np.concatenate(losses)
