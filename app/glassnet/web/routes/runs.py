"""Stored runs: trained in the background, or saved from the page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from glassnet.documents import Document
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.service import jobs, tasks
from glassnet.service.result import HistoryLists, Result
from glassnet.service.run_store import HISTORY_BLOCK, RunStatus, RunStore, RunSummary
from glassnet.store.documents import Record
from glassnet.training.experiment import Experiment
from glassnet.training.snapshot import history_rows
from glassnet.web.context import App, Cursor, NameQuery, RawBody, Who
from glassnet.web.responses import ready_json
from glassnet.web.schema import json_body

MOST_EPOCHS_POLLED = 20_000
MOST_EPOCHS_IN_EVENT = HISTORY_BLOCK  # keeps a line under 64 KB, the lowest limit among common clients
UNFINISHED = ("queued", "running")

router = APIRouter(prefix="/api/runs", tags=["runs"])


class StoredRun(RunSummary):
    id: str
    name: str | None
    link: str = Field(description="Opens a copy in the lab. Relative to the server's address.")
    updated: float
    expires: float | None
    message: str | None = None


class NewRun(StoredRun):
    token: str


class RunWithResult(StoredRun):
    result: Result | None = Field(description="Null while it is queued or running.")


class RunList(BaseModel):
    runs: list[StoredRun]
    used_bytes: int
    quota_bytes: int


class Progress(BaseModel):
    status: RunStatus
    epoch: int
    epochs: int
    cursor: int
    history: HistoryLists = Field(description="The entries from the cursor that was sent up to this one.")


class Naming(Document):
    name: Annotated[str, Field(min_length=1, max_length=200)]


def _stored(record: Record) -> StoredRun:
    known = {"name": record.name, "updated": record.updated, "expires": record.expires}
    return StoredRun.model_validate(record.details | known | {"id": record.id, "link": f"#run={record.id}"})


def _new(record: Record, who: Who) -> NewRun:
    return NewRun(token=who.token, **dict(_stored(record)))


@router.post("", status_code=202, openapi_extra=json_body(Experiment, {"data": {"name": "spiral"}}))
async def submit(app: App, who: Who, body: RawBody, name: NameQuery = None) -> NewRun:
    """Train an experiment in the background."""
    await to_thread.run_sync(jobs.check_room, app.store, who.owner)
    job = await app.compute(jobs.submit_run, who.owner, body, name)
    record = await to_thread.run_sync(app.store.get, "run", str(job.parent))
    app.start_job(job)
    return _new(record, who)


@router.post("/import", status_code=201)
async def import_run(app: App, who: Who, file: UploadFile) -> NewRun:
    """Keep a run file, with its table."""
    return _new(await app.compute(tasks.import_run, who.owner, await file.read()), who)


@router.get("")
def list_runs(app: App, who: Who) -> RunList:
    runs = [_stored(record) for record in app.store.find(kind="run", owner=who.owner, listed=True)]
    return RunList(runs=runs, used_bytes=app.store.used_by(who.owner), quota_bytes=LIMITS.max_owner_bytes)


@router.get("/{id}", response_model=RunWithResult)
async def read_run(app: App, id: str, result: bool = True) -> Response:
    """`result=false` leaves out the result, which for a long run is large."""
    run = _stored(await to_thread.run_sync(app.store.get, "run", id))
    ready = result and run.status not in (*UNFINISHED, "failed")
    text = await app.compute(tasks.result, id, run.status == "cancelled") if ready else "null"
    return ready_json(f'{run.model_dump_json().removesuffix("}")},"result":{text}}}')


def _progress(store: RunStore, id: str, cursor: int, most_epochs: int) -> Progress:
    first, skipped = divmod(cursor, HISTORY_BLOCK)
    with store.transaction(write=False):
        details = store.get("run", id).details
        parts = store.parts(id, "history", first, most=most_epochs // HISTORY_BLOCK)
    rows = history_rows(b"".join(body for _, _, body in parts))[skipped:]
    known = {name: details[name] for name in ("status", "epoch", "epochs")}
    return Progress(cursor=cursor + len(rows), history=HistoryLists.of(rows), **known)


@router.get("/{id}/progress")
def progress(app: App, id: str, cursor: Cursor = 0) -> Progress:
    return _progress(app.store, id, cursor, MOST_EPOCHS_POLLED)


@router.get(
    "/{id}/events", response_class=StreamingResponse, responses={200: {"content": {"text/event-stream": {}}}}
)
def events(app: App, id: str, cursor: Cursor = 0) -> StreamingResponse:
    """The replies of `progress` as server-sent events, until the run has ended."""
    app.store.get("run", id)

    async def stream(cursor: int) -> AsyncIterator[str]:
        with suppress(Problem):  # it was deleted
            while True:
                news = await to_thread.run_sync(_progress, app.store, id, cursor, MOST_EPOCHS_IN_EVENT)
                yield f"id: {news.cursor}\ndata: {news.model_dump_json()}\n\n"
                is_full = news.cursor > cursor and news.cursor % MOST_EPOCHS_IN_EVENT == 0
                if not is_full:
                    if news.status not in UNFINISHED:
                        return
                    await asyncio.sleep(0.5)
                cursor = news.cursor

    return StreamingResponse(stream(cursor), media_type="text/event-stream")


@router.get("/{id}/setup", response_model=Experiment)
async def setup(app: App, id: str) -> Response:
    """An experiment with the run's latest settings and points, and weights still to be drawn."""
    return ready_json(await app.compute(tasks.setup, id))


@router.post("/{id}/cancel")
def cancel(app: App, who: Who, id: str) -> StoredRun:
    """Stop training. The epochs finished so far stay."""
    jobs.end_job(app.store, app.store.get("run", id, who.owner).id, status="cancelled")
    return _stored(app.store.get("run", id))


@router.post("/{id}/copy", status_code=201)
def duplicate(app: App, who: Who, id: str, naming: Naming) -> NewRun:
    return _new(app.store.copy_run(id, who.owner, naming.name), who)


@router.patch("/{id}")
def rename(app: App, who: Who, id: str, naming: Naming) -> StoredRun:
    return _stored(app.store.rename("run", id, who.owner, naming.name))


@router.delete("/{id}", status_code=204)
def delete_run(app: App, who: Who, id: str) -> None:
    app.store.delete(app.store.get("run", id, who.owner).id)
