"""What each edit does to a run's state."""

from dataclasses import replace

import numpy as np

from glassnet.engine import Array
from glassnet.engine.layers.radial import Radial
from glassnet.engine.network import blocks
from glassnet.messages import Problem
from glassnet.training import edits
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.descent import CHUNK_ROWS, mean_gradient, update
from glassnet.training.points import edit_points
from glassnet.training.reshaping import change_settings
from glassnet.training.rules import check_settings, expect_count, expect_index
from glassnet.training.state import FRESH_OPTIMISER, State

LEAST_SQUARES = edits.ChangeSettings(
    kind="settings", model=ModelChoices(output="linear"), training=TrainingChoices(loss="squared")
)


def apply_edit(edit: edits.Edit, before: State) -> State:
    """The state after the edit. `before` is left as it was, also when the edit is refused."""
    state = before.copy()
    match edit:
        case edits.SetWeight():
            _set_weight(edit, state)
        case edits.SetCentre():
            _set_centre(edit, state)
        case edits.SetParameters():
            expect_count("values", len(edit.values), state.setup.size)
            state.parameters[:], state.memory = edit.values, FRESH_OPTIMISER
        case edits.ChangeSettings():
            state = change_settings(state, edit.model, edit.training)
        case edits.Solve():
            state = change_settings(state, LEAST_SQUARES.model, LEAST_SQUARES.training)
            _solve_output_layer(state)
        case edits.LearnPoint():
            train, row = state.setup.task.train, slice(edit.index, edit.index + 1)
            expect_index("index", edit.index, state.setup.rows)
            update(state, mean_gradient(state, train.inputs[row], train.targets[row]))
        case _:
            task = replace(state.setup.task, dataset=edit_points(edit, state.setup.task.dataset))
            check_settings(state.setup.model, state.setup.training, task.dataset, task.scaled)
            state.setup = replace(state.setup, task=task)
    # Early stopping starts afresh: losses from before an edit say nothing about those after it.
    return replace(state, edits_applied=state.edits_applied + 1, best=None, stopped_early=False)


def _set_weight(edit: edits.SetWeight, state: State) -> None:
    plan = state.setup.plan
    expect_index("layer", edit.layer, len(plan))
    expect_index("unit", edit.unit, plan[edit.layer].units)
    expect_index("input", edit.input or 0, plan[edit.layer].inputs)
    if edit.input is None and plan[edit.layer].kind is Radial and edit.value <= 0:
        raise Problem("width_not_positive")
    row = -1 if edit.input is None else edit.input
    blocks(plan, state.parameters)[edit.layer][row, edit.unit] = edit.value


def _set_centre(edit: edits.SetCentre, state: State) -> None:
    if state.setup.model.kind != "rbf":
        raise Problem("does_not_apply", field="centre", subject=state.setup.model.kind)
    radial = state.network.layers[0]
    expect_index("unit", edit.unit, radial.w.shape[1])
    if edit.x is not None:
        expect_count("x", len(edit.x), radial.w.shape[0])
        radial.w[:, edit.unit] = edit.x
    if edit.width is not None:
        radial.b[0, edit.unit] = edit.width


def _solve_output_layer(state: State) -> None:
    """Minimise the squared loss plus the L2 penalty exactly, holding the other layers still."""
    train, block = state.setup.task.train, blocks(state.setup.plan, state.parameters)[-1]
    unknowns, outputs = block.shape
    # The penalty acts as extra rows. QR folds each chunk into a small system with the same solution.
    system: Array = np.sqrt(state.setup.training.l2) * np.eye(unknowns - 1, unknowns + outputs)
    for start in range(0, state.setup.rows, CHUNK_ROWS):
        chunk = slice(start, start + CHUNK_ROWS)
        x, _, _ = state.network.forward(train.inputs[chunk])[-1]
        rows = np.column_stack([x, np.ones(len(x)), train.targets[chunk]])
        system = np.asarray(np.linalg.qr(np.vstack([system, rows]), mode="r"))
    if not np.isfinite(system).all():
        raise Problem("overflow")
    block[:], state.memory = np.linalg.lstsq(system[:, :unknowns], system[:, unknowns:])[0], FRESH_OPTIMISER
