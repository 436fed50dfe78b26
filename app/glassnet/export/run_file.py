"""The run file: a zip that holds a whole run, with its history and its table."""

import io
import zipfile
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter

from glassnet.data.archives import DAMAGED_ZIP
from glassnet.data.dataset import one_hot_names
from glassnet.data.tables.cells import LARGEST
from glassnet.data.tables.size import check_size
from glassnet.data.tables.table import Description, Table, no_tables
from glassnet.documents import Document, read
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.run import Run
from glassnet.training.snapshot import FLOATS, freeze, history_bytes, read_snapshot, thaw


class Manifest(Document):
    format: Literal["glassnet-run"]
    version: Literal[1, 2]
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
        format="glassnet-run", version=2, name=name, table=table.description if table else None
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", manifest.model_dump_json(indent=2))
        archive.writestr("run.json", freeze(run))
        archive.writestr("history.f64", history_bytes(run))
        archive.writestr("table.f64", float_bytes(table.cells) if table else b"")
        archive.writestr("rows.f64", float_bytes(table.row_numbers) if table else b"")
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
        row_numbers = _member(archive, "rows.f64") if manifest.version > 1 else b""
    except DAMAGED_ZIP:
        raise Problem("damaged_run") from None
    table = table_from(manifest.table, cells, row_numbers) if manifest.table else None
    return RunFile(
        manifest.name,
        thaw(read_snapshot(snapshot), history, (lambda _: table) if table else no_tables),
        table,
    )


def float_bytes(values: np.ndarray) -> bytes:
    return values.astype(FLOATS, copy=False).tobytes()


def table_from(description: Description, raw_cells: bytes, raw_numbers: bytes) -> Table:
    """Version 1 kept no row numbers, so its rows are counted from 1."""
    width = len(description.columns)
    count, leftover = divmod(len(raw_cells), FLOATS.itemsize * width)
    if not count or leftover or len(raw_numbers) not in (0, FLOATS.itemsize * count):
        raise Problem("damaged_run")
    check_size(count, len(one_hot_names(description.features)))
    cells = np.frombuffer(raw_cells, FLOATS).reshape(count, width)
    numbers = np.frombuffer(raw_numbers, FLOATS) if raw_numbers else np.arange(1.0, count + 1)
    count_up = (numbers >= 1).all() and (numbers < 2**31).all() and (np.diff(numbers) >= 1).all()
    if not count_up or not _are_sound(description, cells):
        raise Problem("damaged_run")
    return Table(description, cells, numbers.astype(int))


def _are_sound(description: Description, cells: np.ndarray) -> bool:
    if np.isnan(cells[:, len(description.features) :]).any() or (np.abs(cells) > LARGEST).any():
        return False
    has_classes = any(target.categories is not None for target in description.targets)
    if has_classes and not (
        len(description.targets) == 1 and 2 <= len(description.classes) <= LIMITS.max_classes
    ):
        return False
    return all(
        (np.isnan(values) | np.isin(values, range(len(column.categories)))).all()
        for column, values in zip(description.columns, cells.T, strict=True)
        if column.categories
    )


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size)  # never unpacks more than was declared
