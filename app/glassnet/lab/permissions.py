"""Which controls a command uses, so that a lesson's locks hold whatever the page sends."""

from collections.abc import Callable
from typing import Any

from glassnet.lab import commands
from glassnet.lab.session import Session
from glassnet.lab.view import Control
from glassnet.training import edits
from glassnet.training.choices import AUTO, ModelChoices, TrainingChoices
from glassnet.training.setup import Setup

ControlsUsed = Callable[[Any, Session], set[Control]]

_FIELDS: dict[str, Control] = {
    "learning_rate": "rate",
    "momentum": "momentum",
    "loss": "loss",
    "l1": "penalties",
    "l2": "penalties",
    "init": "init",
    "features": "features",
    "output": "activations",
    "weights": "weights",
}


def uses(*controls: Control) -> ControlsUsed:
    return lambda command, session: set(controls)


def for_watch(command: commands.Watch, session: Session) -> set[Control]:
    return set() if command.view.tab == session.view.tab else {"inspect"}


def for_data(command: commands.SetData, _: Session) -> set[Control]:
    return {"scale" if command.changes.keys() == {"scale"} else "data"}


def for_redraw(command: commands.Redraw, session: Session) -> set[Control]:
    used = _for_settings(command.model, TrainingChoices(), session.run.state.setup)
    return used if "model" in used else used | {"init"}


def for_edit(command: commands.MakeEdit, session: Session) -> set[Control]:
    edit = command.edit
    match edit:
        case edits.SetWeight():
            return {"biases" if edit.input is None else "weights"}
        case edits.SetCentre():
            return {"weights"}
        case edits.SetParameters():
            return {"weights", "biases"}
        case edits.LearnPoint():
            return {"play"}
        case edits.Solve():
            return {"solve"}
        case edits.ChangeSettings():
            return _for_settings(edit.model, edit.training, session.run.state.setup)
    return {"points"}


def _for_settings(model: ModelChoices, training: TrainingChoices, setup: Setup) -> set[Control]:
    used = {_FIELDS.get(name, "training") for name in training.chosen()}
    used |= {_FIELDS.get(name, "model") for name in model.chosen().keys() - {"hidden", "centres"}}
    if model.centres != AUTO:
        used |= {"layers", "weights"} if isinstance(model.centres, list) else {"layers"}
    if model.hidden != AUTO:
        old, new = setup.model.hidden, model.hidden
        if [layer.units for layer in old] != [layer.units for layer in new]:
            used.add("layers")
        if any(before.activation != after.activation for before, after in zip(old, new, strict=False)):
            used.add("activations")
    return used
