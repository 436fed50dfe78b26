"""The class that a lab's owner is in, and the lesson that is open on it."""

from typing_extensions import TypedDict

from glassnet.classroom.classes import change
from glassnet.classroom.course import course, find_lesson
from glassnet.classroom.goals import Requirement, is_right, requirements
from glassnet.classroom.lesson import Lesson, Text
from glassnet.classroom.progress import Progress, all_progress, find_pupil, save_progress
from glassnet.lab.host import Rules
from glassnet.messages import Problem
from glassnet.service.run_store import RunStore
from glassnet.training.rules import expect_index
from glassnet.training.run import Run


class LessonText(TypedDict):
    id: str
    number: int
    next: str | None
    title: Text
    explanation: Text
    task: Text
    hints: list[Text]
    within_epochs: int | None


class ClassroomView(TypedDict):
    class_name: str | None
    paused: bool
    lesson: LessonText | None
    requirements: list[Requirement]
    passed: bool


class Coursework:
    def __init__(self, store: RunStore, owner: str) -> None:
        self._store = store
        self.pupil = find_pupil(store, owner)
        self.lesson_id: str | None = None
        self._open: tuple[Lesson, LessonText, Progress] | None = None
        self._requirements: list[Requirement] = []
        self._unsaved_answers: dict[int, float] = {}
        self.refresh()

    @property
    def paused(self) -> bool:
        return bool(self._room and self._room.details["paused"])

    @property
    def rules(self) -> Rules:
        rules = Rules(paused=self.paused)
        return rules._replace(allowed=frozenset(self._open[0].allow)) if self._open else rules

    def refresh(self) -> None:
        """Catch up with the teacher, and with joining or leaving a class in another tab."""
        before, self.pupil = self.pupil, find_pupil(self._store, self.pupil.owner)
        self._room = (
            next(iter(self._store.find(id=self.pupil.member.parent)), None) if self.pupil.member else None
        )
        if before.parent != self.pupil.parent:
            self.leave_lesson()

    def take_order(self) -> str | None:
        """The link that the teacher has sent everyone to, once."""
        order, member = self._room and self._room.details["order"], self.pupil.member
        if not order or not member or member.details["obeyed"] == order["id"]:
            return None
        self.pupil = self.pupil._replace(member=change(self._store, member, obeyed=order["id"]))
        return str(order["link"])

    def enter_lesson(self, id: str) -> Lesson:
        lesson, ids = find_lesson(self._store, id), [*course(self._store), None]
        text = LessonText(
            id=id,
            number=ids.index(id) + 1,
            next=ids[ids.index(id) + 1],
            title=lesson.title,
            explanation=lesson.explanation,
            task=lesson.task,
            hints=lesson.hints,
            within_epochs=lesson.goal.within_epochs,
        )
        progress = all_progress(self._store, self.pupil).get(id, Progress(lesson=id))
        self.lesson_id, self._open, self._unsaved_answers = id, (lesson, text, progress), {}
        return lesson

    def leave_lesson(self) -> None:
        self.lesson_id, self._open, self._requirements = None, None, []

    def answer(self, index: int, value: float) -> None:
        if not self._open:
            raise Problem("not_found")
        lesson, _, progress = self._open
        expect_index("question", index, len(lesson.goal.questions))
        progress.answers[index] = self._unsaved_answers[index] = value
        progress.wrong_answers += not is_right(lesson.goal.questions[index], value)

    def assess(self, run: Run) -> bool:
        """Whether the goal has just been reached."""
        if not self._open:
            return False
        lesson, _, progress = self._open
        self._requirements = requirements(lesson.goal, run, progress.answers)
        reached = not progress.passed and all(requirement["met"] for requirement in self._requirements)
        progress.passed |= reached
        return reached

    def save(self) -> None:
        if self._open:
            self._open[2].touch()
            save_progress(self._store, self.pupil, self._open[2], self._unsaved_answers)
            self._unsaved_answers = {}

    def classroom(self) -> ClassroomView:
        return ClassroomView(
            class_name=self._room.name if self._room else None,
            paused=self.paused,
            lesson=self._open[1] if self._open else None,
            requirements=self._requirements,
            passed=bool(self._open and self._open[2].passed),
        )
