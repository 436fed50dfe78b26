"""One page's lab: its run, its view, its lesson and its autosave, and what the page is sent of them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from glassnet.insight.maps import Painter
from glassnet.insight.scores import Score, score_split
from glassnet.live.autosave import Autosave
from glassnet.live.camera import Camera
from glassnet.live.desk import Desk, School
from glassnet.live.opening import Start, from_link, from_opening, from_store
from glassnet.live.panels import Inspector
from glassnet.live.replies import Frame
from glassnet.live.workbench import Moment, Workbench
from glassnet.messages import Notice, Problem, notice
from glassnet.service.library import Library
from glassnet.service.links import Opening
from glassnet.service.view import Focus, View
from glassnet.training.descent import complete
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import quietly


class Lab:
    bench: Workbench
    view: View

    def __init__(self, library: Library, owner: str) -> None:
        self.library, self.desk = library, Desk(library, owner)
        self.autosave = Autosave(library, self.desk)
        self._test: tuple[bytes, Score] | None = None  # with the parameters that it scored
        self._news: Notice | None = None  # for the next frame
        self._ever_shown = False  # until then, there is nothing to undo back to
        self.reconnect()
        self._begin(from_opening(library, Opening()))
        self.autosave.mark_saved(self.bench, self.view)

    def reconnect(self) -> None:
        """A new page has none of the earlier frames."""
        self._camera, self.inspector, self._view_to_send = Camera(), Inspector(), True
        self._school_sent: School | None = None
        self.refresh()

    def refresh(self) -> None:
        """Joining or leaving a class ends the open lesson, whose controls are then free."""
        lesson = self.desk.lesson_id
        self.desk.refresh()
        if lesson and not self.desk.lesson_id:
            self.view, self._view_to_send = self.view.unlocked, True

    def restore(self, run_id: str) -> bool:
        """Take up one of the owner's autosaves."""
        for record in self.library.find(id=run_id, kind="run", owner=self.desk.pupil.owner, name=None):
            with suppress(Problem):
                if "view" in record.details:
                    start = from_store(self.library, run_id)
                    if lesson := record.details["lesson"]:
                        self.desk.enter_lesson(lesson)
                    self._begin(start)
                    self.autosave.adopt(record, start.run)
                    self.autosave.mark_saved(self.bench, self.view)
                    return True
        return False

    def follow_other_tabs(self) -> None:
        """A lesson's work is one thing, however many tabs show it."""
        record = self.autosave.newer_lesson_work(self.bench)
        if record is None or not self.desk.lesson_id:
            return
        start = from_store(self.library, record.id)
        self.desk.enter_lesson(self.desk.lesson_id)
        if Moment(start.run.experiment, start.position) != self.bench.moment:
            pinboard = self.bench.pinboard
            self.bench = Workbench(start.run, start.position)
            self.bench.pinboard = pinboard
            self._news = notice("lesson.caught_up")
        self.autosave.adopt(record, start.run)
        self.autosave.mark_saved(self.bench, self.view)

    @contextmanager
    def keeping_the_run(self) -> Iterator[None]:
        """Around anything that may put another run in its place."""
        self.keep(leaving=True)
        run, moment = self.bench.run, self.bench.moment
        yield
        if self.bench.run is not run:
            self.autosave.move_on(run, moment, self.bench.moment)

    def restart(self, experiment: Experiment, position: Position | None = None) -> None:
        with self.keeping_the_run():
            self.bench.restart(experiment, position)

    def open(self, start: Start) -> None:
        """Leaves any lesson."""
        with self.keeping_the_run():
            if self.desk.lesson_id or not self._ever_shown:
                self._begin(start)
                self.desk.leave_lesson()
            else:
                self.bench.restart(start.run, start.position)
                self.view, self.focus, self._view_to_send = start.view, Focus(), True

    def open_link(self, fragment: str) -> None:
        if fragment.startswith("lesson="):
            self.open_lesson(fragment.removeprefix("lesson="))
        else:
            self.open(from_link(self.library, fragment))

    def open_lesson(self, id: str) -> None:
        """Where it was left."""
        self.keep(leaving=True)
        if not self.restore(self.desk.pupil.run_id(id)):
            self._begin_lesson(id)

    def restart_lesson(self, id: str) -> None:
        with self.keeping_the_run():
            self._begin_lesson(id)

    def follow_teacher(self) -> None:
        if self.desk.paused:
            self.bench.player.pause()
        if link := self.desk.take_order():
            self.open_link(link)

    def abandon(self) -> None:
        """Take back a change that turned out to be unusable."""
        if self.bench.past:
            self.bench.undo()
            self.bench.undone.clear()
        else:
            self.desk.leave_lesson()
            self._begin(from_opening(self.library, Opening()))

    def score_test(self) -> None:
        state = self.bench.run.state
        if not len(state.setup.task.dataset.test):
            raise Problem("no_test_rows")
        self.bench.player.pause()
        self.bench.player.work(None, deadline=float("inf"))
        state = self.bench.run.state
        self._test = state.parameters.tobytes(), complete(score_split(state, "test"))

    @property
    def painter(self) -> Painter:
        return self._camera.painter(self.bench.run, self.view)

    @quietly
    def keep(self, leaving: bool = False) -> None:
        if self.desk.assess(self.bench.run):
            self.autosave.request()
        self.autosave.keep(self.bench, self.view, self.painter, leaving)

    @quietly
    def inspect(self) -> None:
        self.inspector.look(
            self.bench.run, self.painter.plane, self.view, self.focus, self.bench.player.moving
        )

    def frame(self, revision: int, crowded: bool) -> Frame:
        if self._test and self._test[0] != self.bench.run.state.parameters.tobytes():
            self._test = None
        frame = self._camera.frame(self.bench, self.view, self.focus, revision, crowded)
        frame["test"] = self._test[1] if self._test else None
        frame["saved_as"], frame["unsaved"] = self.autosave.id, self.autosave.failure
        if self.inspector.finished:
            frame["panel"], self.inspector.finished = self.inspector.finished, None
        if self._news:
            frame["news"], self._news = self._news, None
        if self._view_to_send:
            frame["view"], self._view_to_send = self.view, False
        if (school := self.desk.school()) != self._school_sent:
            frame["school"] = self._school_sent = school
        self._ever_shown = True
        return frame

    def _begin_lesson(self, id: str) -> None:
        lesson = self.desk.enter_lesson(id)
        self._begin(
            from_opening(self.library, Opening(experiment=lesson.experiment, view=lesson.starting_view))
        )

    def _begin(self, start: Start) -> None:
        """With nothing to undo, so that nothing from outside can be brought into a lesson."""
        self.bench = Workbench(start.run, start.position)
        self.view, self.focus, self._view_to_send = start.view, Focus(), True
