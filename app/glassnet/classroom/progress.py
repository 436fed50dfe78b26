"""How far someone has got with each lesson: as a member of a class, or alone."""

import time
from typing import Literal, NamedTuple

from pydantic import BaseModel

from glassnet.classroom.classes import membership
from glassnet.service.run_store import RunStore
from glassnet.store.documents import Record, derived_id

STUCK_SECONDS, STUCK_ANSWERS = 300, 3

Stage = Literal["not_started", "working", "stuck", "passed"]


class Progress(BaseModel):
    lesson: str
    passed: bool = False
    seconds: float = 0  # spent on it, not counting long silences
    last_active: float = 0
    answers: dict[int, float] = {}
    wrong_answers: int = 0

    @property
    def stage(self) -> Stage:
        if self.passed:
            return "passed"
        return "stuck" if self.seconds >= STUCK_SECONDS or self.wrong_answers >= STUCK_ANSWERS else "working"

    def touch(self) -> None:
        now = time.time()
        if self.last_active and not self.passed:
            self.seconds += min(now - self.last_active, 120)
        self.last_active = now


class Pupil(NamedTuple):
    owner: str
    member: Record | None

    @property
    def parent(self) -> str | None:
        """What their work is stored under, so that it goes when their class does."""
        return self.member.id if self.member else None

    @property
    def ledger(self) -> str:
        """Progress has an owner of its own, so a full quota cannot keep a pass from being recorded."""
        return derived_id("progress", self.parent or self.owner)

    def run_id(self, lesson: str) -> str:
        return derived_id("run", self.parent or self.owner, lesson)


def find_pupil(store: RunStore, owner: str) -> Pupil:
    return Pupil(owner, membership(store, owner))


def all_progress(store: RunStore, pupil: Pupil) -> dict[str, Progress]:
    found = (
        Progress.model_validate(record.details) for record in store.find(kind="progress", owner=pupil.ledger)
    )
    return {progress.lesson: progress for progress in found}


def save_progress(store: RunStore, pupil: Pupil, progress: Progress, answered: dict[int, float]) -> None:
    """Adds to what is stored, which another tab may have changed. `answered` holds only the new answers."""
    id = derived_id(pupil.ledger, progress.lesson)
    with store.transaction():
        for stored in (Progress.model_validate(record.details) for record in store.find(id=id)):
            progress.passed |= stored.passed
            progress.answers = stored.answers | answered
            progress.seconds = max(progress.seconds, stored.seconds)
            progress.wrong_answers = max(progress.wrong_answers, stored.wrong_answers)
        store.put(Record("progress", pupil.ledger, id, progress.model_dump(mode="json"), parent=pupil.parent))
