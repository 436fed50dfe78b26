"""Changing a run's settings midway, keeping every weight that still has a place."""

from dataclasses import replace

from glassnet.engine import Array
from glassnet.engine.network import blocks
from glassnet.messages import Problem
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.defaults import usual_loss
from glassnet.training.rules import check_settings
from glassnet.training.setup import Setup, make_task
from glassnet.training.starting import starting_parameters
from glassnet.training.state import FRESH_OPTIMISER, State

_FIXED_AT_START = {"model": {"kind", "init", "weights", "width"}, "training": {"epochs", "precision"}}


def change_settings(state: State, model: ModelChoices, training: TrainingChoices) -> State:
    old, new = state.setup, _changed_setup(state.setup, model, training)
    if _layout(old) != _layout(new):
        return replace(state, setup=new, parameters=_carry_over(state, new), memory=FRESH_OPTIMISER)
    same_memory = (old.training.optimizer, old.model.train_centres) == (
        new.training.optimizer,
        new.model.train_centres,
    )
    return replace(state, setup=new, memory=state.memory if same_memory else FRESH_OPTIMISER)


def _changed_setup(old: Setup, model_changes: ModelChoices, training_changes: TrainingChoices) -> Setup:
    for name, changes in (("model", model_changes), ("training", training_changes)):
        if fixed := changes.chosen().keys() & _FIXED_AT_START[name]:
            raise Problem("fixed_at_start", field=f"{name}.{min(fixed)}")
    if isinstance(model_changes.centres, list):
        raise Problem("fixed_at_start", field="model.centres")
    task, training = old.task, old.training
    width = None if isinstance(old.model.width, list) else old.model.width
    centres = old.plan[0].units if old.model.kind == "rbf" else None
    as_grown = {"weights": None, "width": width, "centres": centres}  # given values fit only the old shape
    model = old.model.model_copy(update=as_grown | model_changes.chosen())
    if model.output != old.model.output and training.loss == "cross_entropy":
        training = training.model_copy(update={"loss": usual_loss(model.output, task.dataset)})
    training = training.model_copy(update=training_changes.chosen())
    check_settings(model, training, task.dataset, task.scaled)
    if (model.features, model.output) != (old.model.features, old.model.output):
        task = make_task(task.dataset, task.first_rows, task.scaled, model, task.precision)
    return Setup(old.seed, model, training, task)


def _layout(setup: Setup) -> tuple[list[str], list[int]]:
    return setup.task.input_names, [layer.units for layer in setup.plan]


def _carry_over(state: State, new: Setup) -> Array:
    """Start from fresh weights and copy in the old ones.

    Hidden layers match by position, inputs by name, and the old output layer goes to the new one.
    """
    parameters = starting_parameters(new)
    old_blocks, new_blocks = blocks(state.setup.plan, state.parameters), blocks(new.plan, parameters)
    pairs = [*zip(old_blocks[:-1], new_blocks[:-1], strict=False), (old_blocks[-1], new_blocks[-1])]
    old_names, new_names = state.setup.task.input_names, new.task.input_names
    for source, target in pairs:
        if source is old_blocks[0] and target is new_blocks[0]:
            kept = [name for name in new_names if name in old_names]
            from_rows, to_rows = [old_names.index(n) for n in kept], [new_names.index(n) for n in kept]
        else:
            from_rows = to_rows = list(range(min(len(source), len(target)) - 1))
        units = min(source.shape[1], target.shape[1])
        if source is not old_blocks[-1] or source.shape[1] == target.shape[1]:
            target[[*to_rows, -1], :units] = source[[*from_rows, -1], :units]
    return parameters
