"""The run file: a zip that holds a whole run, with its history and its table."""

import io
import zipfile
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter

from glassnet.data.archives import DAMAGED_ZIP
from glassnet.data.dataset import one_hot_names
from glassnet.data.tables.columns import LARGEST
from glassnet.data.tables.sheets import check_size
from glassnet.data.tables.table import Description, Table, no_tables
from glassnet.documents import Document, read
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.run import Run
from glassnet.training.snapshot import FLOATS, freeze, history_bytes, read_snapshot, thaw


class Manifest(Document):
    format: Literal["glassnet-run"]
    version: Literal[1]
    name: Annotated[str, Field(max_length=200)]
    table: Description | None


_MANIFEST = TypeAdapter(Manifest)


class RunFile(NamedTuple):
    name: str
    run: Run
    table: Table | None


def write_run_file(run: Run, name: str) -> bytes:
    table = run.tables(run.experiment.data.id) if run.experiment.data.id else None
    manifest = Manifest(
        format="glassnet-run", version=1, name=name, table=table.description if table else None
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", manifest.model_dump_json(indent=2))
        archive.writestr("run.json", freeze(run))
        archive.writestr("history.f64", history_bytes(run))
        archive.writestr("table.f64", cell_bytes(table) if table else b"")
    return buffer.getvalue()


def read_run_file(raw: bytes) -> RunFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        if sum(member.file_size for member in archive.infolist()) > LIMITS.max_run_file_bytes:
            raise Problem("file_too_large", megabytes=LIMITS.max_run_file_bytes // 2**20)
        manifest = read(_MANIFEST, _member(archive, "manifest.json"))
        snapshot, history, cells = (
            _member(archive, name) for name in ("run.json", "history.f64", "table.f64")
        )
    except DAMAGED_ZIP:
        raise Problem("damaged_run") from None
    table = table_from(manifest.table, cells) if manifest.table else None
    return RunFile(
        manifest.name,
        thaw(read_snapshot(snapshot), history, (lambda _: table) if table else no_tables),
        table,
    )


def cell_bytes(table: Table) -> bytes:
    return table.cells.astype(FLOATS, copy=False).tobytes()


def table_from(description: Description, raw: bytes) -> Table:
    columns = [*description.features, description.target]
    if not raw or not description.features or len(raw) % (FLOATS.itemsize * len(columns)):
        raise Problem("damaged_run")
    cells = np.frombuffer(raw, FLOATS).reshape(-1, len(columns))
    check_size(len(cells), len(one_hot_names(description.features)))
    classes = description.target.categories
    sound = not np.isnan(cells[:, -1]).any() and not (np.abs(cells) > LARGEST).any()
    sound &= classes is None or 2 <= len(classes) <= LIMITS.max_classes
    for column, values in zip(columns, cells.T, strict=True):
        if column.categories:
            sound &= bool((np.isnan(values) | np.isin(values, range(len(column.categories)))).all())
    if not sound:
        raise Problem("damaged_run")
    return Table(description, cells)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size)  # never unpacks more than was declared
