"""Uploaded tables."""

from typing import Annotated

from fastapi import APIRouter, File, UploadFile

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.preview import Preview
from glassnet.data.tables.summary import Summary
from glassnet.service import tasks
from glassnet.store.documents import Record
from glassnet.web.context import App, Who

router = APIRouter(prefix="/api/datasets", tags=["datasets"])


class TableForm(Choices):
    file: UploadFile

    @property
    def choices(self) -> Choices:
        return Choices.model_validate({name: value for name, value in self if name != "file" and value != ""})

    @property
    def name(self) -> str:
        return (self.file.filename or "table")[:200]


Upload = Annotated[TableForm, File()]


class StoredTable(Summary):
    id: str
    size: int


class NewTable(StoredTable):
    token: str


def _stored(record: Record) -> StoredTable:
    return StoredTable(id=record.id, size=record.size, **record.details)


@router.post("", status_code=201)
async def upload(app: App, who: Who, form: Upload) -> NewTable:
    """Read a CSV, TSV or XLSX file and keep it. Train on it with `{"data": {"id": ID}}`."""
    record = await app.compute(tasks.add_table, who.owner, await form.file.read(), form.name, form.choices)
    return NewTable(token=who.token, **dict(_stored(record)))


@router.post("/preview")
async def preview(app: App, form: Upload) -> Preview:
    """Read a file without keeping it."""
    return await app.compute(tasks.preview_table, await form.file.read(), form.name, form.choices)


@router.get("")
def list_tables(app: App, who: Who) -> list[StoredTable]:
    return [_stored(record) for record in app.store.find(kind="table", owner=who.owner, listed=True)]


@router.get("/{id}")
def read_table(app: App, id: str) -> StoredTable:
    return _stored(app.store.get("table", id))


@router.delete("/{id}", status_code=204)
def delete_table(app: App, who: Who, id: str) -> None:
    """Its rows stay for as long as a stored run needs them."""
    app.store.delete(app.store.get("table", id, who.owner).id)
