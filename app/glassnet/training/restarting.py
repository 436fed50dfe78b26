"""Experiments that start a run again from epoch 0, keeping the choices made so far."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np

from glassnet.data.dataset import Dataset
from glassnet.data.loading import load
from glassnet.data.spec import Data
from glassnet.data.tables.table import Tables
from glassnet.documents import Document
from glassnet.engine.initialisers import InitName
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training import edits
from glassnet.training.choices import AUTO, ModelChoices, TrainingChoices
from glassnet.training.defaults import with_defaults
from glassnet.training.drawn_points import carried_edits
from glassnet.training.editing import LEAST_SQUARES, apply_edit
from glassnet.training.experiment import Experiment
from glassnet.training.output_loss import remembering_the_loss
from glassnet.training.points import can_edit_points
from glassnet.training.run import Run, prepare
from glassnet.training.starting import model_starting_from

_START = edits.Position(0)


def reset(run: Run) -> Experiment:
    """Keeps every weight, setting and point that was set by hand, and forgets what was learned."""
    kept: list[edits.Edit] = []
    for edit in run.experiment.edits[: run.state.edits_applied]:
        if isinstance(edit, edits.Solve):
            kept.append(LEAST_SQUARES)
        elif not isinstance(edit, edits.LearnPoint):
            kept.append(edit.model_copy(update=_START._asdict()))
    return run.experiment.model_copy(update={"edits": edits.without_overwritten(kept)})


def redraw(run: Run, seed: int, changes: ModelChoices) -> Experiment:
    """Fresh starting weights for the present model, or for another kind of model."""
    setup = run.state.setup
    if changes.kind not in (AUTO, setup.model.kind):
        model, training = changes, TrainingChoices()
    else:
        drawn: dict[str, Any] = {"weights": None}
        if setup.model.centres:
            drawn |= {"centres": setup.plan[0].units, "width": None}
        model = ModelChoices.fixing(setup.model).model_copy(update=drawn | changes.chosen())
        training = TrainingChoices.fixing(setup.training).model_copy(update={"epochs": run.end.epoch})
    update = {"seed": seed, "model": model, "training": training, "edits": _point_edits(run)}
    return remembering_the_loss(run.experiment.model_copy(update=update), run)


def reseed(run: Run, changes: ModelChoices) -> Experiment:
    """Like `redraw`, from the next seed."""
    return redraw(run, (run.experiment.seed + 1) % 2**32, changes)


def random_init(init: InitName) -> InitName:
    """Equal weights would come out the same from any seed, and keep a layer's neurons alike."""
    return "xavier" if init in ("zeros", "ones") else init


def adjust_data(run: Run, changes: Mapping[str, Any]) -> Experiment:
    """The same source of rows with another noise, size, split, scaling or task."""
    experiment = reset(run)
    data = experiment.data.model_copy(update=changes)
    if data.task != experiment.data.task:
        return switch_data(run, data)
    experiment = experiment.model_copy(update={"data": data})
    if changes.keys() <= {"scale"}:
        return experiment
    _, new = load(data, run.tables)
    if bool(len(new.validation)) != bool(len(run.state.setup.task.dataset.validation)):
        experiment = _with_usual_stopping(experiment, new)
    experiment = _with_centres_that_fit(experiment, run.tables)
    if not _point_edits(run):
        return experiment
    others = [edit for edit in experiment.edits if not isinstance(edit, edits.PointEdit)]
    return experiment.model_copy(update={"edits": [*_carried_points(run, data, new), *others]})


def _with_usual_stopping(experiment: Experiment, dataset: Dataset) -> Experiment:
    """Early stopping goes and comes back with the validation rows that it needs."""
    _, usual = with_defaults(experiment.model_copy(update={"training": TrainingChoices()}), dataset)
    stopping = {"patience": usual.patience, "restore_at": usual.restore_at}
    return experiment.model_copy(update={"training": experiment.training.model_copy(update=stopping)})


def _carried_points(run: Run, data: Data, new: Dataset) -> list[edits.PointEdit]:
    if not can_edit_points(new):
        raise Problem("would_lose_points", limit=LIMITS.max_editable_rows)
    old = run.experiment.data
    same_draw = data.samples is None or (data.samples, data.seed) == (old.samples, old.seed)
    original = run.checkpoints.states[0].setup.task.dataset
    return carried_edits(original, run.state.setup.task.dataset, new, same_draw)


def switch_data(run: Run, data: Data) -> Experiment:
    """Other rows. The user's own choices carry over if they fit; the rest suits the new data."""
    setup, (_, new) = run.state.setup, load(data, run.tables)
    old, kind = setup.task.dataset, ModelChoices(kind=setup.model.kind)
    if _shape(old) != _shape(new):
        fits = new.classes or kind.kind != "perceptron"
        return Experiment(data=data, model=kind if fits else ModelChoices(), seed=setup.seed)
    usual_model, usual_training = with_defaults(
        run.experiment.model_copy(update={"model": kind, "training": TrainingChoices()}), old
    )
    model = _differences(setup.model, usual_model) | kind.chosen()
    experiment = reset(run)
    if experiment.model.weights or any(map(_sets_weights, experiment.edits)):
        start = reduce(
            lambda state, edit: apply_edit(edit, state), experiment.edits, run.checkpoints.states[0]
        )
        model = dict(model_starting_from(start.setup, start.parameters))
    training = _differences(setup.training, usual_training)
    if "learning_rate" in training:  # a rate means nothing without its optimiser
        training["optimizer"] = setup.training.optimizer
    if not new.classes and training.get("loss") == "cross_entropy":
        del training["loss"]
    for name in ("epochs", "restore_at", *(() if len(new.validation) else ("patience",))):
        training.pop(name, None)
    switched = Experiment(
        data=data, model=ModelChoices(**model), training=TrainingChoices(**training), seed=setup.seed
    )
    return _with_centres_that_fit(remembering_the_loss(switched, run), run.tables)


def _shape(dataset: Dataset) -> tuple[int, int, int]:
    return len(dataset.columns), len(dataset.classes), len(dataset.targets)


def _with_centres_that_fit(experiment: Experiment, tables: Tables) -> Experiment:
    """k-means can place no more centres than there are different rows."""
    if experiment.model.kind != "rbf":
        return experiment
    _, setup = prepare(experiment, tables)
    most = len(np.unique(setup.task.train.inputs, axis=0))

    def fitted(model: ModelChoices) -> ModelChoices:
        is_too_many = isinstance(model.centres, int) and model.centres > most
        return model.model_copy(update={"centres": most}) if is_too_many else model

    changes = [
        edit.model_copy(update={"model": fitted(edit.model)})
        if isinstance(edit, edits.ChangeSettings)
        else edit
        for edit in experiment.edits
    ]
    return experiment.model_copy(update={"model": fitted(experiment.model), "edits": changes})


def _sets_weights(edit: edits.Edit) -> bool:
    return isinstance(edit, edits.SetWeight | edits.SetCentre | edits.SetParameters)


def _point_edits(run: Run) -> list[edits.Edit]:
    return [edit for edit in reset(run).edits if isinstance(edit, edits.PointEdit)]


def _differences(chosen: Document, usual: Document) -> dict[str, Any]:
    return {name: value for name, value in chosen if value != getattr(usual, name)}
