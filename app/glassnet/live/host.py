"""The server as a lab's host: it supplies the clock, the store, the links and the classroom."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import cast

import numpy as np

from glassnet.data.tables.table import Table
from glassnet.export.run_file import write_run_file
from glassnet.lab.host import Rules
from glassnet.lab.links import Opening
from glassnet.lab.replies import Link
from glassnet.lab.session import Session
from glassnet.lab.state import Start
from glassnet.live.autosave import Autosave
from glassnet.live.coursework import ClassroomView, Coursework
from glassnet.live.opening import from_link, from_opening, from_store
from glassnet.live.replies import Frame, Reply, RunFileReply
from glassnet.messages import Notice, Problem, notice
from glassnet.service.run_store import RunStore
from glassnet.training.run import ignoring_overflow


class ServerHost:
    def __init__(self, store: RunStore, owner: str, send: Callable[[Reply], None]) -> None:
        self.send = send
        self._store = store
        self._coursework = Coursework(store, owner)
        self._news: Notice | None = None  # for the next frame
        self._classroom_sent: ClassroomView | None = None
        self._ever_shown = False  # until then, there is nothing to undo back to
        self.session = Session(self, from_opening(store, Opening()))
        self.autosave = Autosave(store, self._coursework, self.session)

    # What the session asks for

    @property
    def rules(self) -> Rules:
        return self._coursework.rules

    def now(self) -> float:
        return perf_counter()

    def table(self, id: str) -> Table:
        return self._store.table(id)

    @contextmanager
    def replacing_the_run(self) -> Iterator[None]:
        self.keep(leaving=True)
        run, moment = self.session.run, self.session.moment
        yield
        if self.session.run is not run:
            self.autosave.move_on(moment)

    def open(self, opening: Opening) -> None:
        self._open(from_opening(self._store, opening))

    def open_default(self) -> None:
        self._coursework.leave_lesson()
        self.session.begin(from_opening(self._store, Opening()))

    def open_link(self, fragment: str) -> None:
        kind, _, name = fragment.partition("=")
        if kind != "lesson":
            self._open(from_link(self._store, fragment))
            return
        self.keep(leaving=True)
        if not self.restore(self._coursework.pupil.run_id(name)):
            self._begin_lesson(name)

    def restart_lesson(self) -> None:
        if self._coursework.lesson_id:
            self._begin_lesson(self._coursework.lesson_id)

    def answer(self, question: int, value: float) -> None:
        self._coursework.answer(question, value)
        self.autosave.request()

    def save(self) -> None:
        self.autosave.request()

    def send_link(self, link: Link) -> None:
        self.send(link)

    def send_run_file(self) -> None:
        content = np.frombuffer(write_run_file(self.session.run, "run"), np.uint8)
        self.send(RunFileReply(type="run_file", content=content))

    # What the connection asks for

    def reconnect(self) -> None:
        """A new page has none of the earlier frames."""
        self.session.frames.forget_what_was_sent()
        self._classroom_sent = None
        self.refresh()

    def refresh(self) -> None:
        """Joining or leaving a class ends the open lesson, whose controls are then free."""
        lesson = self._coursework.lesson_id
        self._coursework.refresh()
        if lesson and not self._coursework.lesson_id:
            self.session.unlock()

    def restore(self, run_id: str) -> bool:
        """Take up one of the owner's autosaves."""
        for record in self._store.find(id=run_id, kind="run", owner=self._coursework.pupil.owner, name=None):
            with suppress(Problem):
                if "view" in record.details:
                    start = from_store(self._store, run_id)
                    if lesson := record.details["lesson"]:
                        self._coursework.enter_lesson(lesson)
                    self.autosave.restore(record, start)
                    return True
        return False

    def follow_other_tabs(self) -> None:
        """A lesson's work is one thing, however many tabs show it."""
        record = self.autosave.newer_lesson_work()
        if record is None or not self._coursework.lesson_id:
            return
        start = from_store(self._store, record.id)
        self._coursework.enter_lesson(self._coursework.lesson_id)
        if (start.run.experiment, start.position) != self.session.moment.place:
            self.session.take_over(start)
            self._news = notice("lesson.caught_up")
        self.session.pins = tuple(self.autosave.pins_of(record).pins)
        self.autosave.adopt(record, start.run)

    def follow_teacher(self) -> None:
        if self.rules.paused and self.session.player.playing:
            self.session.player.pause()
        if link := self._coursework.take_order():
            self.open_link(link)

    @ignoring_overflow
    def keep(self, leaving: bool = False) -> None:
        if self._coursework.assess(self.session.run):
            self.autosave.request()
        self.autosave.keep(leaving)

    def frame(self, revision: int, crowded: bool) -> Frame:
        frame = cast(Frame, self.session.frames.next(crowded))
        frame["run"] = self.session.run.revision
        frame["revision"] = revision
        frame["saved_as"] = self.autosave.id
        frame["unsaved"] = self.autosave.failure
        if self._news:
            frame["news"] = self._news
            self._news = None
        if (classroom := self._coursework.classroom()) != self._classroom_sent:
            frame["classroom"] = self._classroom_sent = classroom
        self._ever_shown = True
        return frame

    def _open(self, start: Start) -> None:
        """Leaves any lesson."""
        with self.replacing_the_run():
            if self._coursework.lesson_id or not self._ever_shown:
                self.session.begin(start)
                self._coursework.leave_lesson()
            else:
                self.session.open(start)

    def _begin_lesson(self, id: str) -> None:
        lesson = self._coursework.enter_lesson(id)
        opening = Opening(experiment=lesson.experiment, view=lesson.starting_view)
        self.session.begin(from_opening(self._store, opening))
