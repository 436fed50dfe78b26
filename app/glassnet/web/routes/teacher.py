"""Classes and loaded lessons. Every route needs the teacher's secret."""

from typing import Annotated
from urllib.parse import urlsplit

from anyio import from_thread
from fastapi import APIRouter, Depends, Response, UploadFile
from pydantic import BaseModel, Field

from glassnet.classroom import board, classes
from glassnet.classroom.course import TEACHER, add_lesson, find_lesson
from glassnet.documents import Document
from glassnet.messages import Language, Problem
from glassnet.store.documents import Record
from glassnet.web.config import is_loopback
from glassnet.web.context import App, require_teacher
from glassnet.web.responses import FILE, download

router = APIRouter(prefix="/api", tags=["classroom"], dependencies=[Depends(require_teacher)])


class Room(BaseModel):
    id: str
    name: str
    code: str
    address: str
    paused: bool


class Rooms(BaseModel):
    classes: list[Room]
    public_url: str | None
    local_only: bool = Field(description="Bound to loopback, so that no student can reach it directly.")


class Board(Room):
    seats: list[board.Seat]


class NewRoom(Document):
    name: Annotated[str, Field(min_length=1, max_length=100)]
    address: Annotated[str, Field(max_length=300)] | None = None
    """Where students reach this server. By default, GLASSNET_PUBLIC_URL."""


class Instruction(Document):
    paused: bool | None = None
    lesson: Annotated[str, Field(max_length=64)] | None = None
    """Send everyone to this lesson."""
    run: Annotated[str, Field(max_length=64)] | None = None
    """Send everyone to a copy of this run."""


def _room(record: Record) -> Room:
    return Room.model_validate(record.details | {"id": record.id, "name": record.name})


def _reachable(app: App, address: str) -> str:
    try:
        url = urlsplit(address if "//" in address else f"http://{address}")
        host, _ = url.hostname or "", url.port
    except ValueError:
        raise Problem("bad_join_address") from None
    if url.scheme not in ("http", "https") or is_loopback(host) or host in ("", "0.0.0.0", "::"):
        raise Problem("bad_join_address")
    if not app.config.answers_to(host):
        raise Problem("local_only") if app.config.local_only else Problem("foreign_host", host=host)
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}"


@router.get("/classes")
def list_classes(app: App) -> Rooms:
    rooms = [_room(record) for record in app.store.find(kind="class", owner=TEACHER)]
    return Rooms(classes=rooms, public_url=app.config.public_url, local_only=app.config.local_only)


@router.post("/classes", status_code=201)
def open_class(app: App, new: NewRoom) -> Room:
    address = _reachable(app, (new.address or app.config.public_url or "").strip())
    return _room(classes.open_class(app.store, new.name, address))


@router.get("/classes/{id}")
def read_board(app: App, id: str) -> Board:
    record = app.store.get("class", id)
    return Board(seats=board.seats(app.store, record), **dict(_room(record)))


@router.get("/classes/{id}/qr.svg", response_class=Response, responses=FILE)
def qr_code(app: App, id: str) -> Response:
    import segno  # slow to import

    details = app.store.get("class", id).details
    code = segno.make(f"{details['address']}/join#{details['link_code']}", error="m", micro=False)
    return download(
        code.svg_inline(omitsize=True, light="#fff")
        .replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
        .encode(),
        "qr.svg",
    )


@router.get("/classes/{id}/results.csv", response_class=Response, responses=FILE)
def results(app: App, id: str, language: Language = "en") -> Response:
    record = app.store.get("class", id)
    return download(board.results_csv(app.store, record, language), record.name, "results.csv")


@router.patch("/classes/{id}")
def instruct(app: App, id: str, instruction: Instruction) -> Room:
    store, record = app.store, app.store.get("class", id)
    if instruction.lesson is not None:
        find_lesson(store, instruction.lesson)
        record = classes.send_everyone(store, record, f"lesson={instruction.lesson}")
    if instruction.run is not None:
        copy = store.copy_run(instruction.run, TEACHER, name=None, parent=id)
        record = classes.send_everyone(store, record, f"run={copy.id}")
    if instruction.paused is not None:
        record = classes.change(store, record, paused=instruction.paused)
    from_thread.run_sync(app.pool.refresh)
    return _room(record)


@router.delete("/classes/{id}", status_code=204)
def delete_class(app: App, id: str) -> None:
    """With its members, their progress and their autosaves."""
    app.store.delete(app.store.get("class", id).id)
    from_thread.run_sync(app.pool.refresh)


class LoadedLesson(BaseModel):
    id: str


@router.post("/lessons", status_code=201)
async def load_lesson(app: App, file: UploadFile) -> LoadedLesson:
    return LoadedLesson(id=await app.compute(add_lesson, await file.read()))


@router.delete("/lessons/{id}", status_code=204)
def delete_lesson(app: App, id: str) -> None:
    app.store.delete(app.store.get("lesson", id).id)
