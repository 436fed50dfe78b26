"""The perceptron one row at a time: the row that it is about to see, and what it will do about it."""

from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from glassnet.insight.plane import Line, Plane
from glassnet.training.descent import mean_gradient, update
from glassnet.training.run import Run
from glassnet.training.state import State

LONGEST_CYCLE = 64  # epochs


class PerceptronView(TypedDict):
    at: tuple[float, float]
    target: list[float]
    output: list[float]
    correction: list[float]  # the weights, then the bias; empty unless there is one output
    mistake: bool
    line: Line | None
    next_line: Line | None
    mistakes: int
    outcome: Literal["learning", "converged", "cycling"]
    period: int


def perceptron_view(run: Run, plane: Plane) -> PerceptronView:
    state, task = run.state, run.state.setup.task
    row = run.randomness.rows(state, 1) if state.row < state.setup.rows else slice(1)
    x, t = task.train.inputs[row], task.train.targets[row]
    output = state.network.forward(x)[-1][2]
    after = state.copy()
    update(after, mean_gradient(after, x, t))
    u, v = plane.locate(task.dataset.train.x[row])[0].tolist()
    period = _period(run)
    converged = run.metrics is not None and run.metrics.train_loss == 0
    return PerceptronView(
        at=(u, float(task.train.y[row][0]) if plane.kind == "line" else v),
        target=t[0].tolist(),
        output=output[0].tolist(),
        correction=(after.parameters - state.parameters).tolist() if t.size == 1 else [],
        mistake=bool((output != t).any()),
        line=_line(state, plane),
        next_line=_line(after, plane),
        mistakes=state.mistakes,
        outcome="converged" if converged else "cycling" if period else "learning",
        period=period,
    )


def _line(state: State, plane: Plane) -> Line | None:
    encoder = state.setup.task.encoder
    if encoder.outputs > 1 or encoder.features:
        return None
    corners = encoder.inputs(plane.rows_at(np.eye(3, 2)))  # (1, 0), (0, 1) and (0, 0)
    along_u, along_v, origin = state.network.layers[0].forward(corners)[:, 0].tolist()
    return along_u - origin, along_v - origin, origin


def _period(run: Run) -> int:
    """In a fixed order, weights that return to earlier values repeat for ever. 0 if they have not."""
    *earlier, latest = run.checkpoints.until(run.position)[-LONGEST_CYCLE:]
    if latest.setup.training.shuffle or latest.edits_applied != run.state.edits_applied:
        return 0
    for past in reversed(earlier):
        if past.edits_applied != latest.edits_applied:
            break
        if past.mistakes < latest.mistakes and np.abs(past.parameters - latest.parameters).max() < 1e-9:
            return latest.epoch - past.epoch
    return 0
