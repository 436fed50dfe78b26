"""Checks a lesson's goal against the run on the server. Nothing that the page claims counts."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from typing_extensions import TypedDict

from glassnet.classroom.lesson import Goal, Lesson, Measure, Question, Text
from glassnet.data.tables.table import no_tables
from glassnet.lab.view import check_fits_page
from glassnet.messages import Problem
from glassnet.training.measuring import Metrics
from glassnet.training.rules import expect_index
from glassnet.training.run import Run
from glassnet.training.settings import flat_settings

_RELATIONS: dict[str, np.ufunc] = {
    "exactly": np.equal,
    "at_least": np.greater_equal,
    "at_most": np.less_equal,
}


class Requirement(TypedDict):
    kind: Literal["at_least", "at_most", "exactly", "setting", "weight", "question"]
    name: str
    value: Any  # never an answer
    prompt: Text | None
    met: bool


def requirements(goal: Goal, run: Run, answers: Mapping[int, float]) -> list[Requirement]:
    settings, parameters = (
        flat_settings(run.experiment.data, run.state.setup.model, run.state.setup.training),
        run.state.parameters,
    )
    found = []
    for index, question in enumerate(goal.questions):
        answer = answers.get(index)
        found.append(
            _requirement("question", str(index), answer, is_right(question, answer), question.prompt)
        )
    found += [
        _requirement("setting", name, value, settings[name] == value) for name, value in goal.settings.items()
    ]
    for weight in goal.weights:
        value = float(parameters[weight.index]) if weight.index < len(parameters) else None
        found.append(_requirement("weight", str(weight.index), None, is_right(weight, value), weight.prompt))
    return found + _bounds(goal, run)


def is_right(question: Question, answer: float | None) -> bool:
    return answer is not None and abs(answer - question.answer) <= question.tolerance


def _requirement(kind: Any, name: str, value: Any, met: bool, prompt: Text | None = None) -> Requirement:
    return Requirement(kind=kind, name=name, value=value, prompt=prompt, met=met)


def _bounds(goal: Goal, run: Run) -> list[Requirement]:
    """With `within_epochs`, at the epoch that meets the most of them."""
    bounds = [(kind, name, bound) for kind in _RELATIONS for name, bound in getattr(goal, kind).items()]
    held = [_RELATIONS[kind](_values(goal, run, name), bound) for kind, name, bound in bounds]
    if not held:
        return []
    table = np.array(np.broadcast_arrays(*held))
    met: list[bool] = table[:, table.sum(axis=0).argmax()].tolist()
    return [_requirement(*bound, each) for bound, each in zip(bounds, met, strict=True)]


def _values(goal: Goal, run: Run, name: Measure) -> np.ndarray:
    state, hidden = run.state, run.state.network.layers[:-1]
    if name in Metrics._fields:
        if goal.within_epochs is not None and len(run.history):
            by_hand = sum(edit.kind == "learn" for edit in run.experiment.edits)  # each costs an epoch
            last = min(goal.within_epochs - by_hand, state.epoch)
            return run.history.series(name)[: last + 1] if last >= 0 else np.array([np.nan])
        return np.array([getattr(run.metrics, name) if run.metrics else np.nan])
    if name == "distinct_neurons":
        return np.array([sum(np.unique(layer.w.round(6), axis=1).shape[1] for layer in hidden)])
    units = sum(layer.w.shape[1] for layer in hidden)
    return np.array(
        [{"epoch": state.epoch, "parameters": state.setup.trainable_size, "hidden_units": units}[name]]
    )


def check_lesson(lesson: Lesson) -> None:
    """Refuses a lesson that cannot be opened, or whose goal is meaningless."""
    try:
        run = Run(lesson.experiment, no_tables)
        check_fits_page(run)
        run.advance(run.position)
    except Problem as problem:
        raise problem.at("experiment") from None
    known = flat_settings(run.experiment.data, run.state.setup.model, run.state.setup.training)
    for name in lesson.goal.settings.keys() - known.keys():
        raise Problem("unknown_field", field=f"goal.settings.{name}", known=", ".join(known))
    for weight in lesson.goal.weights:
        expect_index("goal.weights.index", weight.index, run.state.setup.size)
    if all(requirement["met"] for requirement in requirements(lesson.goal, run, {})):
        raise Problem("goal_already_met")
