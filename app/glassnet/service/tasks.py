"""The slow part of each request. These run in a compute process, taking and returning plain values."""

import json
from typing import Annotated

from pydantic import Field, StrictStr, TypeAdapter

from glassnet.data.dataset import Column
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.new_rows import cells_from_rows
from glassnet.data.tables.preview import Preview, preview
from glassnet.data.tables.reader import read_table
from glassnet.data.tables.summary import summarise
from glassnet.documents import Document, Index, Number, read
from glassnet.export import formats
from glassnet.export.prediction_sheets import PredictionPreview, new_predictions_csv, preview_predictions
from glassnet.export.predictions import input_schema, predict_cells
from glassnet.export.run_file import read_run_file
from glassnet.insight.worked_step import worked_step
from glassnet.limits import LIMITS
from glassnet.messages import Language, Problem
from glassnet.service.jobs import stored_outcomes
from glassnet.service.result import result_of
from glassnet.service.run_store import RunStore, summarise_run
from glassnet.service.training import checked
from glassnet.store.documents import Record
from glassnet.sweeps.plan import read_sweep
from glassnet.sweeps.ranking import sweep_csv
from glassnet.training import restarting
from glassnet.training.choices import ModelChoices
from glassnet.training.descent import complete
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run, ignoring_overflow

Cell = StrictStr | Number | None


class StepRequest(Document):
    experiment: Experiment = Field(default_factory=Experiment)
    """It is trained for its `epochs` first; give 0 for the very first update."""
    point: Index | None = None
    """One training row to learn from. Null takes the next batch."""
    member: Index = 0
    """Which row of that batch to follow."""
    weight: Index = 0
    """The parameter to check by finite differences, counted layer by layer: the rows of W, then b."""


class NewRows(Document):
    rows: Annotated[
        list[list[Cell] | dict[str, Cell]], Field(min_length=1, max_length=LIMITS.max_rows, fail_fast=True)
    ]
    """Raw values, in the order of the run's columns or by their names. Null is a missing cell."""


def _trained(store: RunStore, experiment: Experiment) -> Run:
    run = checked(experiment, store.table, LIMITS.max_train_work)
    run.advance(run.end)
    return run


def train(store: RunStore, body: bytes) -> str:
    return result_of(_trained(store, read_experiment(body))).model_dump_json()


@ignoring_overflow
def step(store: RunStore, body: bytes) -> str:
    request = read(TypeAdapter(StepRequest), body)
    state = _trained(store, request.experiment).state
    worked = complete(worked_step(state, request.point, request.member, request.weight))
    try:
        return json.dumps(worked.model_dump(), allow_nan=False)
    except ValueError:
        raise Problem("overflow") from None


def preview_table(store: RunStore, raw: bytes, name: str, choices: Choices) -> Preview:
    return preview(raw, name, choices)


def add_table(store: RunStore, owner: str, raw: bytes, name: str, choices: Choices) -> Record:
    return store.add_table(owner, *read_table(raw, name, choices))


def import_run(store: RunStore, owner: str, raw: bytes) -> Record:
    name, run, table = read_run_file(raw)
    stored = store.add_table(owner, table, summarise(table, [])) if table else None
    if stored:
        data = run.experiment.data.model_copy(update={"id": stored.id})
        run.experiment = run.experiment.model_copy(update={"data": data})
    try:
        return store.add_run(
            Record("run", owner, name=name or "run", details=summarise_run(run, "paused")), run
        )
    except Problem:
        if stored:
            store.delete(stored.id)
        raise


def result(store: RunStore, id: str, cancelled: bool) -> str:
    return result_of(store.run(id), "cancelled" if cancelled else "paused").model_dump_json()


def setup(store: RunStore, id: str) -> str:
    run = store.run(id)
    return restarting.redraw(run, run.experiment.seed, ModelChoices()).model_dump_json()


def export(store: RunStore, id: str, format: formats.Format, name: str) -> bytes:
    return formats.export(store.run(id), format, name)


def columns(store: RunStore, id: str) -> list[Column]:
    return input_schema(store.run(id).state)


def predict(store: RunStore, id: str, body: bytes) -> str:
    rows, state = read(TypeAdapter(NewRows), body).rows, store.run(id).state
    return predict_cells(state, cells_from_rows(rows, input_schema(state))).model_dump_json()


def predict_file(store: RunStore, id: str, raw: bytes, choices: Choices, language: Language) -> bytes:
    return new_predictions_csv(store.run(id).state, raw, choices, language)


def predict_preview(
    store: RunStore, id: str, raw: bytes, choices: Choices, language: Language
) -> PredictionPreview:
    return preview_predictions(store.run(id).state, raw, choices, language)


def sweep_table(store: RunStore, id: str) -> bytes:
    found = [outcome for batch in stored_outcomes(store, id) for outcome in batch]
    return sweep_csv(read_sweep(store.read(id, "sweep")), found)
