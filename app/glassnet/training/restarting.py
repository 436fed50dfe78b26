"""Experiments that start a run again from epoch 0, keeping the choices made so far."""

from functools import reduce
from typing import Any

from glassnet.data.loading import load
from glassnet.data.spec import Data
from glassnet.documents import Document
from glassnet.training import edits
from glassnet.training.defaults import suited
from glassnet.training.editing import LEAST_SQUARES, apply_edit
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run
from glassnet.training.settings import Model, Training
from glassnet.training.starting import model_starting_from

_START = edits.Position(0)


def reset(run: Run) -> Experiment:
    """The same starting weights, with the present settings and points."""
    kept: list[edits.Edit] = []
    for edit in run.experiment.edits[: run.state.edits_applied]:
        if isinstance(edit, edits.Solve):
            kept.append(LEAST_SQUARES)
        elif isinstance(edit, edits.ChangeSettings | edits.PointEdit) or _sets_a_start(edit):
            kept.append(edit.model_copy(update=_START._asdict()))
    return run.experiment.model_copy(update={"edits": kept})


def redraw(run: Run, seed: int, changes: Model) -> Experiment:
    """Fresh starting weights for the present model, or for another kind of model."""
    setup = run.state.setup
    if changes.model_fields_set & {"kind"} and changes.kind != setup.model.kind:
        model, training = changes, Training()
    else:
        drawn = {"weights": None} | (
            {"centres": setup.plan[0].units, "width": None} if setup.model.centres else {}
        )
        model = setup.model.model_copy(update=drawn | changes.given())
        training = setup.training.model_copy(update={"epochs": run.end.epoch})
    update = {"seed": seed, "model": model, "training": training, "edits": _point_edits(run)}
    return run.experiment.model_copy(update=update)


def adjust_data(run: Run, changes: Data) -> Experiment:
    """The same source of rows with another noise, size, split or scaling."""
    experiment = reset(run)
    same_rows = changes.model_fields_set <= {"scale"}
    kept = [edit for edit in experiment.edits if same_rows or not isinstance(edit, edits.PointEdit)]
    return experiment.model_copy(
        update={"data": experiment.data.model_copy(update=changes.given()), "edits": kept}
    )


def switch_data(run: Run, data: Data) -> Experiment:
    """Other rows. The user's own choices carry over if they fit; the rest suits the new data."""
    setup, (_, new) = run.state.setup, load(data, run.tables)
    old, kind = setup.task.dataset, Model(kind=setup.model.kind)
    if (len(old.columns), len(old.classes)) != (len(new.columns), len(new.classes)):
        fits = new.classes or kind.kind != "perceptron"
        return Experiment(data=data, model=kind if fits else Model(), seed=setup.seed)
    usual_model, usual_training = suited(run.experiment.data, old, kind, Training())
    model = _differences(setup.model, usual_model) | kind.given()
    experiment = reset(run)
    if experiment.model.weights or any(map(_sets_a_start, experiment.edits)):
        start = reduce(
            lambda state, edit: apply_edit(edit, state), experiment.edits, run.checkpoints.states[0]
        )
        model = dict(model_starting_from(start.setup, start.parameters))
    training = _differences(setup.training, usual_training)
    for name in ("epochs", *(() if len(new.validation) else ("patience",))):
        training.pop(name, None)
    return Experiment(data=data, model=Model(**model), training=Training(**training), seed=setup.seed)


def _sets_a_start(edit: edits.Edit) -> bool:
    return isinstance(edit, edits.SetWeight | edits.SetCentre) and edit.position == _START


def _point_edits(run: Run) -> list[edits.Edit]:
    return [edit for edit in reset(run).edits if isinstance(edit, edits.PointEdit)]


def _differences(chosen: Document, usual: Document) -> dict[str, Any]:
    return {name: value for name, value in chosen if value != getattr(usual, name)}
