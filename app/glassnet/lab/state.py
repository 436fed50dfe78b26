"""Everything about a lab, as one value. Undo, autosave and reconnection all keep or restore it."""

from typing import NamedTuple

from glassnet.lab.pins import Pin
from glassnet.lab.view import View
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run

UNDO_DEPTH = 100


class Origin(NamedTuple):
    """Where a run came from."""

    opening: int = 0  # counts links and gallery entries, each of which brings its own view
    run: int = 0  # counts restarts too
    preset: str | None = None  # the gallery entry, until the experiment is changed
    link_position: Position | None = None  # the moment that a share link names, likewise

    def edited(self) -> "Origin":
        return self._replace(preset=None, link_position=None)


class Moment(NamedTuple):
    """Enough to bring a run back exactly, by replaying it."""

    experiment: Experiment
    position: Position
    last_epoch: int  # the furthest that it has been
    view: View
    origin: Origin

    @property
    def place(self) -> tuple[Experiment, Position]:
        return self.experiment, self.position


class LabState(NamedTuple):
    now: Moment
    past: tuple[Moment, ...] = ()
    undone: tuple[Moment, ...] = ()
    pins: tuple[Pin, ...] = ()


class Start(NamedTuple):
    """What a link opens. Its run may already be trained."""

    run: Run
    position: Position
    view: View
    last_epoch: int = 0
    origin: Origin = Origin()
