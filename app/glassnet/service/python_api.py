"""Glassnet from Python. `glassnet` itself exports these names."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from glassnet.data.tables.new_rows import cells_from_rows
from glassnet.data.tables.table import no_tables
from glassnet.export.formats import export, format_of
from glassnet.export.predictions import Predictions, input_schema, predict_cells
from glassnet.export.run_file import read_run_file
from glassnet.insight.curves import Chart
from glassnet.messages import say
from glassnet.service.result import Result, SweepResult, result_of
from glassnet.service.training import checked
from glassnet.sweeps.plan import Sweep, read_sweep
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run


class Learner:
    """A run in progress. Iterating over it trains one epoch at a time and yields that epoch's metrics."""

    def __init__(self, run: Run) -> None:
        self._run, self._threads = run, ThreadpoolController()
        self.step(0)

    def step(self, epochs: int = 1) -> Metrics:
        """Train this many more epochs, even past the experiment's last."""
        run = self._run
        with self._threads.limit(limits=1):
            run.advance(Position(run.state.epoch + epochs))
        run.stop_at(max(run.end.epoch, run.state.epoch))
        assert run.metrics
        return run.metrics

    def __iter__(self) -> Iterator[Metrics]:
        while self._run.status == "running":
            yield self.step()

    @property
    def epoch(self) -> int:
        return self._run.state.epoch

    @property
    def result(self) -> Result:
        """The reply that `POST /api/train` would give."""
        return result_of(self._run, "paused")

    def predict(self, x: ArrayLike) -> np.ndarray:
        """A class, a value or a row of values for each raw row. Numbered classes come back as numbers."""
        answers, given = np.array(self._predict(x).predictions), self._run.experiment.data.y
        if not (given and isinstance(given[0], str)):
            with suppress(ValueError):
                return answers.astype(float)
        return answers

    def outputs(self, x: ArrayLike) -> np.ndarray:
        """The output layer's activations for each raw row."""
        return np.array(self._predict(x).outputs)

    def curves(self, chart: Chart = "loss") -> Any:
        """A Plotly figure."""
        from glassnet.export.figures import curves_figure

        return curves_figure(self._run, chart)

    def boundary(self, output: int = 0) -> Any:
        """A Plotly figure. With several targets, it shows the one numbered `output`."""
        from glassnet.export.figures import boundary_figure

        return boundary_figure(self._run, output)

    def save(self, path: str | PathLike[str]) -> None:
        """The file's name picks the format: `iris.glassnet`, `iris.onnx`, `iris-history.csv`."""
        path = Path(path)
        path.write_bytes(export(self._run, format_of(path.name), path.stem))

    def _predict(self, x: ArrayLike) -> Predictions:
        state = self._run.state
        schema, rows = input_schema(state), np.asarray(x)
        if rows.dtype.kind == "U":  # numbers beside text stay numbers
            rows = np.asarray(x, dtype=object)
        if rows.ndim < 2:  # one row, or the values of a lone input
            rows = rows.reshape(-1, 1) if len(schema) == 1 else rows.reshape(1, -1)
        is_numeric = rows.dtype.kind in "fiub" and not any(column.categories for column in schema)
        is_plain = is_numeric and rows.shape[1:] == (len(schema),)
        found = predict_cells(
            state, rows.astype(float) if is_plain else cells_from_rows(rows.tolist(), schema)
        )
        if found.warnings:
            first = found.warnings[0]
            warnings.warn(say("predict.in_row", row=first.row, message=first.message), stacklevel=3)
        return found


def start(experiment: Experiment | Mapping[str, Any] | None = None, **rows: ArrayLike) -> Learner:
    """An untrained run. The keywords `x`, `y`, `x_val` and `y_val` give its rows as arrays."""
    document = _plain(experiment or {})
    if rows:
        document["data"] = document.get("data", {}) | _plain(rows)
    return Learner(checked(read_experiment(document), no_tables))


def train(experiment: Experiment | Mapping[str, Any] | None = None, **rows: ArrayLike) -> Learner:
    """Like `start`, but trained to its last epoch."""
    learner = start(experiment, **rows)
    learner.step(learner._run.end.epoch)
    return learner


def load(path: str | PathLike[str]) -> Learner:
    """Open a run file."""
    return Learner(read_run_file(Path(path).read_bytes()).run)


def sweep(sweep: Sweep | Mapping[str, Any], scheduler: str | None = None) -> SweepResult:
    """Train every combination, on this machine's cores or on a Dask cluster."""
    from glassnet.sweeps.spread import outcomes

    plan = read_sweep(_plain(sweep))
    return SweepResult.of(
        plan, [each for batch in outcomes(plan, no_tables, scheduler=scheduler) for each in batch]
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Experiment | Sweep):
        return value.model_dump()
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value
