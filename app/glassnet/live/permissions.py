"""Which controls a command uses, so that a lesson's locks hold whatever the page sends."""

from glassnet.live import commands
from glassnet.service.view import Control
from glassnet.training import edits
from glassnet.training.choices import AUTO, ModelChoices, TrainingChoices
from glassnet.training.setup import Setup

_PRESSES: dict[str, Control] = {
    "play": "play",
    "step": "play",
    "step_batch": "play",
    "reset": "play",
    "reseed": "reseed",
}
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


def controls_used(command: commands.Command, setup: Setup) -> set[Control]:
    match command:
        case commands.Press():
            return {_PRESSES[command.type]} if command.type in _PRESSES else set()
        case commands.GoTo():
            return {"play"}
        case commands.MakeEdit():
            return _for_edit(command.edit, setup)
        case commands.DragCentre():
            return {"weights"}
        case commands.MoveOnSurface():
            return {"weights", "biases"}
        case commands.SetData():
            return {"scale" if command.changes.keys() == {"scale"} else "data"}
        case commands.Redraw():
            used = _for_settings(command.model, TrainingChoices(), setup)
            return used if "model" in used else used | {"init"}
        case commands.Named(type="remedy"):
            return {"model", "layers", "training"}
    return set()


def _for_edit(edit: edits.Edit, setup: Setup) -> set[Control]:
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
            return _for_settings(edit.model, edit.training, setup)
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
