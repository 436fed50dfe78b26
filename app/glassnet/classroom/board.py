"""The teacher's view of a class."""

from pydantic import BaseModel

from glassnet.classroom.course import course
from glassnet.classroom.lesson import Lesson
from glassnet.classroom.progress import Pupil, Stage, all_progress
from glassnet.export.spreadsheets import write_csv
from glassnet.messages import Language, say
from glassnet.service.run_store import RunStore, RunSummary
from glassnet.store.documents import Record


class Seat(BaseModel):
    id: str
    nickname: str
    stages: dict[str, Stage]
    lesson: str | None
    run: str | None
    glance: RunSummary | None


def seats(store: RunStore, room: Record) -> list[Seat]:
    members = sorted(
        store.find(kind="member", parent=room.id), key=lambda member: str(member.name).casefold()
    )
    return [_seat(store, member) for member in members]


def _seat(store: RunStore, member: Record) -> Seat:
    run = next(iter(store.find(kind="run", parent=member.id)), None)
    progress = all_progress(store, Pupil(member.owner, member))
    return Seat(
        id=member.id,
        nickname=str(member.name),
        stages={lesson: each.stage for lesson, each in progress.items()},
        lesson=run.details.get("lesson") if run else None,
        run=run.id if run else None,
        glance=RunSummary.model_validate(run.details) if run else None,
    )


def results_csv(store: RunStore, room: Record, language: Language) -> bytes:
    def title(lesson: Lesson) -> str:
        text = lesson.title
        return text if isinstance(text, str) else text.get(language) or next(iter(text.values()))

    lessons = course(store)
    rows: list[list[object]] = [
        [say("join.nickname", language), say("stage.passed", language), *map(title, lessons.values())]
    ]
    for seat in seats(store, room):
        stages = [seat.stages.get(lesson, "not_started") for lesson in lessons]
        rows.append(
            [seat.nickname, stages.count("passed"), *(say(f"stage.{stage}", language) for stage in stages)]
        )
    return write_csv(rows)
