"""Keeps a lab in the store: at once after an edit, and every few seconds while it trains.

Each save gives the record a new lease. A page saves over a record only if it has seen that lease, so it
never replaces work that another tab has saved since.
"""

from collections import deque
from contextlib import suppress
from math import inf
from time import perf_counter
from typing import NamedTuple

from glassnet.lab.saving import SavedPins, SavedSteps, restored_state, saved_steps
from glassnet.lab.session import Session
from glassnet.lab.state import UNDO_DEPTH, Moment, Start
from glassnet.live.coursework import Coursework
from glassnet.messages import Notice, Problem
from glassnet.service.run_store import RunStore, summarise_run
from glassnet.store.documents import Record, new_id
from glassnet.training.run import Run

INTERVAL = 2.5  # seconds


class Earlier(NamedTuple):
    """An autosave that this page has moved on from. Undo can return to it."""

    moment: Moment
    id: str
    lease: str | None


class Autosave:
    def __init__(self, store: RunStore, coursework: Coursework, session: Session) -> None:
        self._store = store
        self._coursework = coursework
        self._session = session
        self.id: str | None = None  # until there is something worth keeping
        self.failure: Notice | None = None
        self._lease: str | None = None
        self._earlier: deque[Earlier] = deque(maxlen=UNDO_DEPTH)
        self._written: Run | None = None  # whose history the store holds
        self._written_steps: object = None
        self._written_pins: object = None
        self._saved_work: object = None
        self._due = 0.0
        self._mark_saved()

    def restore(self, record: Record, start: Start) -> None:
        """Put the session as this autosave left it. `start` was read from it."""
        steps = SavedSteps.model_validate_json(self._store.read(record.id, "steps") or "{}")
        self._session.restore(restored_state(start, steps, self.pins_of(record)), start.run)
        self.adopt(record, start.run)

    def pins_of(self, record: Record) -> SavedPins:
        return SavedPins.model_validate_json(self._store.read(record.id, "pins") or "{}")

    def adopt(self, record: Record, run: Run) -> None:
        """Go on saving into this autosave, from which `run` was read."""
        self.id = record.id
        self._lease = record.lease
        self._written = run
        self._written_steps = self._written_pins = None
        with suppress(Problem), self._store.transaction():  # the next save reports any trouble
            self._store.put(self._store.get("run", record.id))  # a class's board shows the latest
        self._mark_saved()

    def request(self) -> None:
        self._saved_work = None

    def move_on(self, left: Moment) -> None:
        """Keeps the run that the page has `left` for another, if it was worked on."""
        arrived, edits = self._session.moment, left.experiment.edits
        worked_on = left.last_epoch > 0 or (bool(edits) and edits != arrived.experiment.edits)
        if self._coursework.lesson_id:
            if worked_on and self.id:
                with suppress(Problem):  # with no room for it, Undo still has it
                    self._store.set_aside(self.id)
            return
        earlier = next((each for each in self._earlier if _is_same_work(each.moment, arrived)), None)
        if earlier:
            self._earlier.remove(earlier)
        elif not worked_on:
            return
        if self.id:
            self._earlier.append(Earlier(left, self.id, self._lease))
        self.id, self._lease = (earlier.id, earlier.lease) if earlier else (None, None)

    def newer_lesson_work(self) -> Record | None:
        """What another tab has saved of the open lesson, unless this one has unsaved edits of its own."""
        lesson = self._coursework.lesson_id
        if not lesson or self.failure or self._saved_work != self._work:
            return None
        stored = self._store.find(id=self._coursework.pupil.run_id(lesson))
        return next((record for record in stored if record.lease != self._lease), None)

    @property
    def retry_at(self) -> float:
        return self._due if self.failure else inf

    def keep(self, leaving: bool = False) -> None:
        player, run = self._session.player, self._session.run
        edited = self._saved_work != self._work
        moved = self._saved_place != self._place and (self.id or run.position.epoch or run.position.row)
        replayed = self._saved_mid_replay and not player.replaying_to
        due = leaving or replayed or perf_counter() >= self._due
        if not (edited or (self.failure and due) or (moved and (due or not player.moving))):
            return
        try:
            self._coursework.save()
            self._write(edited or bool(self.failure))
            self.failure = None
        except Problem as problem:
            self.failure = problem.notice
            self._written = None
        self._mark_saved()
        self._due = perf_counter() + INTERVAL

    @property
    def _work(self) -> object:
        """What is saved as soon as it changes."""
        return self._session.run.revision, self._session.run.end, self._session.pins

    @property
    def _place(self) -> object:
        """What is saved now and then."""
        return self._session.run.position, self._session.player.replaying_to, self._session.view

    def _mark_saved(self) -> None:
        self._saved_work = self._work
        self._saved_place = self._place
        self._saved_mid_replay = self._session.player.catching_up

    def _write(self, edited: bool) -> None:
        pupil, lesson, store = self._coursework.pupil, self._coursework.lesson_id, self._store
        run, details = self._session.run, self._details()
        with store.transaction():
            unchanged = store.find(
                id=self.id, owner=pupil.owner, name=None, lease=self._lease, parent=pupil.parent
            )
            mine = [each for each in unchanged if each.details["lesson"] == lesson]
            if mine:
                id = mine[0].id
            elif not lesson:  # it was named, deleted or saved over, or a lesson has ended
                id = new_id()
            elif not edited:  # another tab has gone on with the lesson, and this one will follow it
                return
            else:
                id = pupil.run_id(lesson)
                if store.find(id=id):  # both tabs were edited at once
                    store.set_aside(id)
            if not mine or run is not self._written:
                run.history.unsaved_from = 0
                self._written_steps = self._written_pins = None
            record = Record(
                "run", pupil.owner, id, details, parent=pupil.parent, lease=new_id(), listed=not lesson
            )
            store.update_run(record, run, self._changed_parts())
        self.id = id
        self._lease = record.lease
        self._written = run
        run.history.unsaved_from = len(run.history)

    def _details(self) -> dict[str, object]:
        session, moment = self._session, self._session.moment
        return summarise_run(session.run, "paused", session.frames.renderer) | {
            "view": moment.view.model_dump(),
            "goal": moment.position,
            "last_epoch": moment.last_epoch,
            "lesson": self._coursework.lesson_id,
        }

    def _changed_parts(self) -> dict[str, bytes]:
        state, parts = self._session.state, {}
        steps = state.past, state.undone, state.now.origin
        if steps != self._written_steps:
            parts["steps"] = saved_steps(state).model_dump_json().encode()
        if state.pins != self._written_pins:
            parts["pins"] = SavedPins(pins=list(state.pins)).model_dump_json().encode()
        self._written_steps = steps
        self._written_pins = state.pins
        return parts


def _is_same_work(one: Moment, other: Moment) -> bool:
    return one.place == other.place and one.last_epoch == other.last_epoch
