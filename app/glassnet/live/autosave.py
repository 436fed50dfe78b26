"""Keeps a lab's run in the store: at once after an edit, and every few seconds while it trains."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from glassnet.insight.maps import Painter
from glassnet.live.desk import Desk
from glassnet.live.workbench import Workbench
from glassnet.messages import Notice, Problem
from glassnet.service.library import Library, glance
from glassnet.service.view import View
from glassnet.store.shelf import Record, new_id

INTERVAL = 2.5  # seconds


class Autosave:
    def __init__(self, library: Library, desk: Desk) -> None:
        self._library, self._desk = library, desk
        self.id: str | None = None  # until there is something worth keeping
        self.failure: Notice | None = None
        self._lease = new_id()
        self._document: tuple[object, ...] = ()
        self._moment: object = None
        self._due = 0.0

    def adopt(self, record: Record) -> None:
        """Go on saving into an earlier autosave. A page that still has it open moves to a new one."""
        self.id = record.id
        with suppress(Problem):  # then the next save starts a new one, or reports why it cannot
            self._library.put(replace(record, lease=self._lease))

    def mark_saved(self, bench: Workbench, view: View) -> None:
        self._document, self._moment = (bench.run, bench.run.experiment), (bench.moment.position, view)

    def request(self) -> None:
        self._document = ()

    def keep(self, bench: Workbench, view: View, painter: Painter, leaving: bool = False) -> None:
        run = bench.run
        edited = not self._document or self._document[0] is not run or self._document[1] is not run.experiment
        moved = self._moment != (bench.moment.position, view) and (
            self.id or run.position.epoch or run.position.row
        )
        if not (edited or (moved and (leaving or not bench.player.moving or perf_counter() >= self._due))):
            return
        details = {"view": view.model_dump(), "goal": bench.moment.position, "lesson": self._desk.lesson_id}
        try:
            self._desk.save()
            self._write(bench, glance(run, "paused", painter) | details)
            self.failure = None
        except Problem as problem:
            self.failure, run.history.unsaved_from = problem.notice, 0
        self.mark_saved(bench, view)
        self._due = perf_counter() + INTERVAL

    def _write(self, bench: Workbench, details: dict[str, object]) -> None:
        run, (pupil, lesson) = bench.run, (self._desk.pupil, self._desk.lesson_id)
        with self._library.transaction():
            mine = self._library.find(id=self.id, lease=self._lease, parent=pupil.parent)
            if mine and mine[0].details["lesson"] == lesson:
                id = mine[0].id
            else:  # it was named, deleted or taken over, or a lesson has begun or ended
                id, run.history.unsaved_from = pupil.run_id(lesson) if lesson else new_id(), 0
            record = Record(
                "run", pupil.owner, id, details, parent=pupil.parent, lease=self._lease, listed=not lesson
            )
            self._library.update_run(record, run)
        self.id, run.history.unsaved_from = id, len(run.history)
