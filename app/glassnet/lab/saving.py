"""A lab's undo steps and pins, as they are stored beside its run."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from glassnet.data.spec import Data
from glassnet.documents import Document
from glassnet.lab.pins import Pin
from glassnet.lab.state import LabState, Moment, Origin, Start
from glassnet.lab.view import View
from glassnet.training.edits import Edit, Position
from glassnet.training.experiment import Experiment


class Step(Document):
    """A moment, less what it has in common with the one before: rows and edits can be large."""

    data: Data | None  # null if it is the same
    start: Experiment  # without its data and edits
    shared_edits: int
    edits: list[Edit]
    position: Position
    last_epoch: int
    view: View
    origin: Origin


class SavedSteps(Document):
    version: Literal[1] = 1
    origin: Origin = Origin()  # of the present moment
    past: list[Step] = []
    undone: list[Step] = []


class SavedPins(Document):
    version: Literal[1] = 1
    pins: list[Pin] = []


def saved_steps(state: LabState) -> SavedSteps:
    past, undone = list(_steps(state.past)), list(_steps(state.undone))
    return SavedSteps(origin=state.now.origin, past=past, undone=undone)


def restored_state(start: Start, steps: SavedSteps, pins: SavedPins) -> LabState:
    now = Moment(start.run.experiment, start.position, start.last_epoch, start.view, steps.origin)
    return LabState(now, tuple(_moments(steps.past)), tuple(_moments(steps.undone)), tuple(pins.pins))


def _steps(moments: Sequence[Moment]) -> Iterator[Step]:
    earlier = Experiment()
    for experiment, position, last_epoch, view, origin in moments:
        pairs = zip(earlier.edits, experiment.edits, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
        yield Step(
            data=None if experiment.data == earlier.data else experiment.data,
            start=experiment.model_copy(update={"data": Data(), "edits": []}),
            shared_edits=shared,
            edits=experiment.edits[shared:],
            position=position,
            last_epoch=last_epoch,
            view=view,
            origin=origin,
        )
        earlier = experiment


def _moments(steps: list[Step]) -> Iterator[Moment]:
    experiment = Experiment()
    for step in steps:
        edits = experiment.edits[: step.shared_edits] + step.edits
        experiment = step.start.model_copy(update={"data": step.data or experiment.data, "edits": edits})
        yield Moment(experiment, step.position, step.last_epoch, step.view, step.origin)
