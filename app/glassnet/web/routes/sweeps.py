"""Sweeps, trained in the background."""

from typing import Literal

from anyio import to_thread
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, JsonValue

from glassnet.service import jobs, tasks
from glassnet.store.documents import Record
from glassnet.sweeps.plan import Sweep
from glassnet.sweeps.ranking import Standing
from glassnet.sweeps.stack import Outcome
from glassnet.web.context import App, Cursor, NameQuery, RawBody, Who
from glassnet.web.responses import FILE, download
from glassnet.web.schema import json_body

router = APIRouter(prefix="/api/sweeps", tags=["sweeps"])


class StoredSweep(BaseModel):
    id: str
    name: str | None
    status: Literal["queued", "running", "cancelled", "failed", "finished"]
    message: str | None = None
    done: int
    runs: int
    vary: dict[str, list[JsonValue]]
    seeds: int
    updated: float


class NewSweep(StoredSweep):
    token: str


class SweepProgress(StoredSweep):
    standings: list[Standing] = Field(description="One for each combination that has results, best first.")
    outcomes: list[Outcome] = Field(description="The runs that have finished since the cursor that was sent.")
    cursor: int


def _stored(record: Record) -> StoredSweep:
    return StoredSweep(id=record.id, name=record.name, updated=record.updated, **record.details)


@router.post(
    "",
    status_code=202,
    openapi_extra=json_body(Sweep, {"vary": {"training.learning_rate": [0.1, 1]}, "seeds": 5}),
)
async def submit(app: App, who: Who, body: RawBody, name: NameQuery = None) -> NewSweep:
    await to_thread.run_sync(jobs.check_room, app.store, who.owner)
    job = await app.compute(jobs.submit_sweep, who.owner, body, name)
    record = await to_thread.run_sync(app.store.get, "sweep", str(job.parent))
    app.start_job(job)
    return NewSweep(token=who.token, **dict(_stored(record)))


@router.get("")
def list_sweeps(app: App, who: Who) -> list[StoredSweep]:
    return [_stored(record) for record in app.store.find(kind="sweep", owner=who.owner, listed=True)]


@router.get("/{id}")
def read_sweep(app: App, id: str, cursor: Cursor = 0, outcomes: bool = True) -> SweepProgress:
    """`outcomes=false` gives the standings alone. `#sweep=ID/NUMBER` opens one run in the lab."""
    with app.store.transaction(write=False):
        record, standings = app.store.get("sweep", id), app.store.read(id, "standings")
        batches = jobs.stored_outcomes(app.store, id, cursor) if outcomes else []
    return SweepProgress(
        standings=jobs.STANDINGS.validate_json(standings or b"[]"),
        outcomes=[outcome for batch in batches for outcome in batch],
        cursor=cursor + len(batches),
        **dict(_stored(record)),
    )


@router.get("/{id}/results.csv", response_class=Response, responses=FILE)
async def results(app: App, id: str) -> Response:
    record = await to_thread.run_sync(app.store.get, "sweep", id)
    return download(await app.compute(tasks.sweep_table, id), record.name, "sweep.csv")


@router.post("/{id}/cancel")
def cancel(app: App, who: Who, id: str) -> StoredSweep:
    """The runs finished so far stay."""
    jobs.end_job(app.store, app.store.get("sweep", id, who.owner).id, status="cancelled")
    return _stored(app.store.get("sweep", id))


@router.delete("/{id}", status_code=204)
def delete_sweep(app: App, who: Who, id: str) -> None:
    app.store.delete(app.store.get("sweep", id, who.owner).id)
