"""The lessons on this server: the twelve built in, then those that its teacher has loaded."""

from functools import cache
from pathlib import Path

from glassnet.classroom.goals import check_lesson
from glassnet.classroom.lesson import Lesson, parse_lesson
from glassnet.messages import Problem
from glassnet.service.run_store import RunStore
from glassnet.store.documents import Record

TEACHER = "teacher"  # the owner of classes and loaded lessons; no token hashes to this


@cache
def built_in() -> dict[str, Lesson]:
    files = sorted(Path(__file__).with_name("lessons").glob("*.toml"))
    return {file.stem.partition("-")[2]: parse_lesson(file.read_bytes()) for file in files}


def course(store: RunStore) -> dict[str, Lesson]:
    loaded = reversed(store.find(kind="lesson", owner=TEACHER))
    return built_in() | {record.id: Lesson.model_validate(record.details) for record in loaded}


def find_lesson(store: RunStore, id: str) -> Lesson:
    if lesson := course(store).get(id):
        return lesson
    raise Problem("not_found")


def add_lesson(store: RunStore, raw: bytes) -> str:
    lesson = parse_lesson(raw)
    check_lesson(lesson)
    return store.add(Record("lesson", TEACHER, details=lesson.model_dump(mode="json")), []).id
