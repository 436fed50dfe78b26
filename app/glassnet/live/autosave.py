"""Keeps a lab's run in the store: at once after an edit, and every few seconds while it trains.

Each save gives the record a new lease. A page saves over a record only if it has seen that lease, so it
never replaces work that another tab has saved since.
"""

from collections import deque
from contextlib import suppress
from math import inf
from time import perf_counter
from typing import NamedTuple

from glassnet.insight.maps import Painter
from glassnet.live.desk import Desk
from glassnet.live.workbench import UNDO_DEPTH, Moment, Workbench
from glassnet.messages import Notice, Problem
from glassnet.service.library import Library, glance
from glassnet.service.view import View
from glassnet.store.shelf import Record, new_id
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run

INTERVAL = 2.5  # seconds


class Earlier(NamedTuple):
    """An autosave that this page has moved on from. Undo can return to it."""

    moment: Moment
    id: str
    lease: str | None


class Autosave:
    def __init__(self, library: Library, desk: Desk) -> None:
        self._library, self._desk = library, desk
        self.id: str | None = None  # until there is something worth keeping
        self.failure: Notice | None = None
        self._lease: str | None = None
        self._earlier: deque[Earlier] = deque(maxlen=UNDO_DEPTH)
        self._saved_run: Run | None = None
        self._saved_experiment: Experiment | None = None
        self._saved_place: object = None
        self._mid_replay = False  # at the last save
        self._written: Run | None = None  # whose history the store holds
        self._due = 0.0

    def adopt(self, record: Record, run: Run) -> None:
        """Go on saving into this autosave, from which `run` was read."""
        self.id, self._lease, self._written = record.id, record.lease, run
        with suppress(Problem), self._library.transaction():  # the next save reports any trouble
            self._library.put(self._library.get("run", record.id))  # a class's board shows the latest

    def mark_saved(self, bench: Workbench, view: View) -> None:
        self._saved_run = bench.run
        self._saved_experiment = bench.run.experiment
        self._saved_place = _place(bench, view)
        self._mid_replay = bench.player.catching_up

    def request(self) -> None:
        self._saved_run = None

    def move_on(self, old: Run, left: Moment, arrived: Moment) -> None:
        """Keeps `old` if it was worked on. The page has `left` it, and `arrived` at another run."""
        edits = left.experiment.edits
        worked_on = len(old.history) > 1 or (bool(edits) and edits != arrived.experiment.edits)
        if self._desk.lesson_id:
            if worked_on and self.id:
                with suppress(Problem):  # with no room for it, Undo still has it
                    self._library.set_aside(self.id)
            return
        earlier = next((each for each in self._earlier if each.moment == arrived), None)
        if earlier:
            self._earlier.remove(earlier)
        elif not worked_on:
            return
        was_rewound = left.position.epoch < len(old.history) - 1  # then Undo brings back only a part
        if self.id and not was_rewound:
            self._earlier.append(Earlier(left, self.id, self._lease))
        self.id, self._lease = (earlier.id, earlier.lease) if earlier else (None, None)

    def newer_lesson_work(self, bench: Workbench) -> Record | None:
        """What another tab has saved of the open lesson, unless this one has unsaved edits of its own."""
        lesson = self._desk.lesson_id
        if not lesson or self.failure or self._is_edited(bench.run):
            return None
        stored = self._library.find(id=self._desk.pupil.run_id(lesson))
        return next((record for record in stored if record.lease != self._lease), None)

    @property
    def retry_at(self) -> float:
        return self._due if self.failure else inf

    def keep(self, bench: Workbench, view: View, painter: Painter, leaving: bool = False) -> None:
        run = bench.run
        edited = self._is_edited(run)
        moved = self._saved_place != _place(bench, view) and (
            self.id or run.position.epoch or run.position.row
        )
        replayed = self._mid_replay and not bench.player.replaying_to
        due = leaving or replayed or perf_counter() >= self._due
        if not (edited or (self.failure and due) or (moved and (due or not bench.player.moving))):
            return
        details = {"view": view.model_dump(), "goal": bench.moment.position, "lesson": self._desk.lesson_id}
        try:
            self._desk.save()
            self._write(run, glance(run, "paused", painter) | details, edited or bool(self.failure))
            self.failure = None
        except Problem as problem:
            self.failure, run.history.unsaved_from = problem.notice, 0
        self.mark_saved(bench, view)
        self._due = perf_counter() + INTERVAL

    def _is_edited(self, run: Run) -> bool:
        return self._saved_run is not run or self._saved_experiment is not run.experiment

    def _write(self, run: Run, details: dict[str, object], edited: bool) -> None:
        pupil, lesson, library = self._desk.pupil, self._desk.lesson_id, self._library
        with library.transaction():
            unchanged = {"owner": pupil.owner, "name": None, "lease": self._lease, "parent": pupil.parent}
            mine = [
                each for each in library.find(id=self.id, **unchanged) if each.details["lesson"] == lesson
            ]
            if mine:
                id = mine[0].id
            elif not lesson:  # it was named, deleted or saved over, or a lesson has ended
                id = new_id()
            elif not edited:  # another tab has gone on with the lesson, and this one will follow it
                return
            else:
                id = pupil.run_id(lesson)
                if library.find(id=id):  # both tabs were edited at once
                    library.set_aside(id)
            if not mine or run is not self._written:
                run.history.unsaved_from = 0
            record = Record(
                "run", pupil.owner, id, details, parent=pupil.parent, lease=new_id(), listed=not lesson
            )
            library.update_run(record, run)
        self.id, self._lease, self._written = id, record.lease, run
        run.history.unsaved_from = len(run.history)


def _place(bench: Workbench, view: View) -> object:
    return bench.run.position, bench.player.replaying_to, view
