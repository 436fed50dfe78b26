"""Keeps a lab's run in the store: at once after an edit, and every few seconds while it trains."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from time import perf_counter

from glassnet.insight.maps import Painter
from glassnet.live.desk import Desk
from glassnet.live.workbench import Workbench
from glassnet.messages import Notice, Problem
from glassnet.service.library import Library, glance
from glassnet.service.view import View
from glassnet.store.shelf import Record, new_id
from glassnet.training.run import Run

INTERVAL = 2.5  # seconds


class Autosave:
    def __init__(self, library: Library, desk: Desk) -> None:
        self._library, self._desk = library, desk
        self.id: str | None = None  # until there is something worth keeping
        self.failure: Notice | None = None
        self._lease = new_id()
        self._document: tuple[object, ...] = ()
        self._moment: object = None
        self._mid_replay = False  # at the last save
        self._written: Run | None = None  # whose history the store holds
        self._due = 0.0

    def adopt(self, record: Record, run: Run) -> None:
        """Go on saving into an earlier autosave. A page that still has it open moves to a new one."""
        self.id, self._written = record.id, run
        with suppress(Problem):  # then the next save starts a new one, or reports why it cannot
            self._library.put(replace(record, lease=self._lease))

    def mark_saved(self, bench: Workbench, view: View) -> None:
        self._document, self._moment = (bench.run, bench.run.experiment), _moment(bench, view)
        self._mid_replay = bench.player.catching_up

    def request(self) -> None:
        self._document = ()

    def start_another(self) -> None:
        """Leave the present autosave as it is."""
        self.id = None

    @property
    def retry_at(self) -> float:
        return self._due if self.failure else inf

    def keep(self, bench: Workbench, view: View, painter: Painter, leaving: bool = False) -> None:
        run = bench.run
        edited = not self._document or self._document[0] is not run or self._document[1] is not run.experiment
        moved = self._moment != _moment(bench, view) and (self.id or run.position.epoch or run.position.row)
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

    def _write(self, run: Run, details: dict[str, object], edited: bool) -> None:
        pupil, lesson = self._desk.pupil, self._desk.lesson_id
        if run is not self._written:
            run.history.unsaved_from = 0
        with self._library.transaction():
            mine = self._library.find(id=self.id, lease=self._lease, parent=pupil.parent)
            if mine and mine[0].details["lesson"] == lesson:
                id = mine[0].id
            elif lesson and not edited:  # another page has the lesson now, with newer work
                return
            else:  # it was named, deleted or taken over, or a lesson has begun or ended
                id, run.history.unsaved_from = pupil.run_id(lesson) if lesson else new_id(), 0
            record = Record(
                "run", pupil.owner, id, details, parent=pupil.parent, lease=self._lease, listed=not lesson
            )
            self._library.update_run(record, run)
        self.id, self._written, run.history.unsaved_from = id, run, len(run.history)


def _moment(bench: Workbench, view: View) -> object:
    return bench.run.position, bench.player.replaying_to, view
