"""Tables and runs in the store."""

import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal
from weakref import WeakValueDictionary

from pydantic import BaseModel

from glassnet.data.tables.summary import Summary
from glassnet.data.tables.table import Description, Table
from glassnet.export.run_file import float_bytes, table_from
from glassnet.insight.baseline import baseline_accuracy
from glassnet.insight.maps import MapRenderer
from glassnet.insight.plane import make_plane
from glassnet.insight.thumbnail import Thumbnail, thumbnail
from glassnet.lab.view import View
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.store.documents import DocumentStore, Part, Record, in_parts, new_id
from glassnet.training.measuring import Figures, Metrics, figures_of
from glassnet.training.run import Run, ignoring_overflow
from glassnet.training.snapshot import freeze, history_bytes, read_snapshot, thaw

HISTORY_BLOCK = 512  # epochs in one stored part, so that a save writes only the last few

RunStatus = Literal["queued", "running", "paused", "cancelled", "failed", "finished", "diverged", "stopped"]


class RunSummary(BaseModel):
    """What a list shows of a run."""

    status: RunStatus
    epoch: int
    epochs: int
    data: str
    table: bool
    shape: list[int]
    figures: Figures | None
    baseline: float | None = None  # the accuracy of always guessing the commonest class
    thumbnail: Thumbnail


@ignoring_overflow
def summarise_run(run: Run, status: RunStatus, renderer: MapRenderer | None = None) -> dict[str, Any]:
    """`status` is for a run that has not ended."""
    state, name = run.state, run.experiment.data.name
    dataset = state.setup.task.dataset
    measured = run.metrics or (
        Metrics(*run.history.rows()[state.epoch].tolist()) if len(run.history) else None
    )
    return RunSummary(
        status=status if run.status == "running" or status == "queued" else run.status,
        epoch=state.epoch,
        epochs=run.end.epoch,
        data=name or dataset.title,
        table=name is None,
        shape=[state.setup.plan[0].inputs, *(layer.units for layer in state.setup.plan)],
        figures=figures_of(measured) if measured else None,
        baseline=baseline_accuracy(dataset, dataset.scored_rows),
        thumbnail=thumbnail(renderer or MapRenderer(make_plane(state.setup.task, None)), state),
    ).model_dump()


def expiry(name: str | None) -> float | None:
    return None if name else time.time() + LIMITS.max_unnamed_days * 86400


class RunStore(DocumentStore):
    def __init__(self, folder: Path, background: bool = False) -> None:
        super().__init__(folder, background)
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def table(self, id: str) -> Table:
        if table := self._tables.get(id):
            return table
        if not self.find(id=id, kind="table"):
            raise Problem("no_such_table")
        description = Description.model_validate_json(self.read(id, "description"))
        table = table_from(description, self.read(id, "cells"), self.read(id, "rows"))
        self._tables[id] = table
        return table

    def add_table(self, owner: str, table: Table, summary: Summary) -> Record:
        record = Record("table", owner, name=summary.name, details=summary.model_dump())
        parts = [
            *in_parts("description", table.description.model_dump_json().encode()),
            *in_parts("cells", float_bytes(table.cells)),
            *in_parts("rows", float_bytes(table.row_numbers)),
        ]
        return self.add(record, parts)

    def run(self, id: str) -> Run:
        with self.transaction(write=False):
            self.get("run", id)
            snapshot, history = self.read(id, "snapshot"), self.read(id, "history")
        run = thaw(read_snapshot(snapshot), history, self.table)
        run.history.unsaved_from = len(run.history)
        return run

    def add_run(self, record: Record, run: Run) -> Record:
        return self.add(_for_run(record, run), _run_parts(run, first_block=0))

    def update_run(self, record: Record, run: Run, lab_parts: Mapping[str, bytes] = {}) -> Record:
        """Writes the history only from where it last changed. A lab's part that is left out stays."""
        first = run.history.unsaved_from // HISTORY_BLOCK
        parts = _run_parts(run, first)
        with self.transaction():
            self.drop_parts(record.id, "snapshot", 0)
            self.drop_parts(record.id, "history", first)
            for name, body in lab_parts.items():
                self.drop_parts(record.id, name, 0)
                parts += in_parts(name, body)
            return self.put(_for_run(record, run), parts)

    def copy_run(self, id: str, owner: str, name: str | None, parent: str | None = None) -> Record:
        copy, parts = self._copy_of(id)
        expires = None if parent else expiry(name)
        return self.add(replace(copy, owner=owner, name=name, parent=parent, expires=expires), parts)

    def set_aside(self, id: str) -> None:
        """Keep lesson work that is about to be replaced, as one of its owner's autosaves."""
        with self.transaction():
            self.put(*self._copy_of(id))

    def _copy_of(self, id: str) -> tuple[Record, list[Part]]:
        """An unnamed copy that is neither training nor part of a lesson, without its undo steps and pins."""
        with self.transaction(write=False):
            source = self.get("run", id)
            parts = self.parts(id, "snapshot") + self.parts(id, "history")
        details = source.details | {"lesson": None}
        if details["status"] in ("queued", "running"):
            details["status"] = "paused"
        if source.details.get("lesson"):
            details["view"] = View.model_validate(details["view"]).unlocked.model_dump()
        copy = replace(
            source, id=new_id(), details=details, name=None, lease=None, listed=True, expires=expiry(None)
        )
        return copy, parts

    def rename(self, kind: str, id: str, owner: str, name: str) -> Record:
        """A name makes it permanent. A page that was saving into it goes on in a new autosave."""
        with self.transaction():
            record = self.get(kind, id, owner)
            if record.details.get("lesson"):
                raise Problem("lesson_work")
            record = self.put(replace(record, name=name, expires=None, lease=None, parent=None))
        self.flush()
        return record


def _for_run(record: Record, run: Run) -> Record:
    """Lesson work lasts as long as the progress that it belongs to."""
    expires = None if record.details.get("lesson") else expiry(record.name)
    return replace(record, needs=run.experiment.data.id, expires=expires)


def _run_parts(run: Run, first_block: int) -> list[Part]:
    blocks = range(first_block, -(-len(run.history) // HISTORY_BLOCK))
    history = [("history", n, history_bytes(run, n * HISTORY_BLOCK, (n + 1) * HISTORY_BLOCK)) for n in blocks]
    return [*in_parts("snapshot", freeze(run)), *history]
