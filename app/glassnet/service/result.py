"""The reply to a training request."""

from typing import Literal, cast

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.insight.diagnosis import Finding, diagnose
from glassnet.insight.ending import why_it_ended
from glassnet.insight.scores import Score, score_split
from glassnet.training.descent import complete
from glassnet.training.experiment import Experiment
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run, quietly
from glassnet.training.settings import Weights
from glassnet.training.starting import model_starting_from

Ending = Literal["finished", "diverged", "stopped"]


class HistoryLists(BaseModel):
    """Entry e is measured after e epochs. A figure that does not exist is null."""

    train_loss: list[float]
    val_loss: list[float | None]
    train_accuracy: list[float | None]
    val_accuracy: list[float | None]
    penalty: list[float]


class Result(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    status: Ending
    message: str | None
    """Why the run ended early, if it did."""
    epochs: int
    best_epoch: int | None
    """After early stopping, the epoch whose weights these are."""
    parameters: int
    """How many numbers were trained."""
    classes: list[str]
    history: HistoryLists
    weights: list[Weights]
    centres: list[list[float]] | None
    widths: list[float] | None
    test: Score | None
    """Present if the experiment set `score_test`."""
    findings: list[Finding]
    experiment: Experiment


@quietly
def result_of(run: Run) -> Result:
    state, ending = run.state, why_it_ended(run)
    model = model_starting_from(state.setup, state.parameters)
    series = {name: run.history.series(name)[: state.epoch + 1] for name in Metrics._fields}
    lists = {name: [None] * len(row) if np.isnan(row[0]) else row.tolist() for name, row in series.items()}
    return Result(
        status=cast(Ending, run.status),
        message=ending.message if ending else None,
        epochs=state.epoch,
        best_epoch=state.best.epoch if state.best and state.stopped_early else None,
        parameters=state.setup.trainable_size,
        classes=list(state.setup.task.dataset.classes),
        history=HistoryLists.model_validate(lists),
        weights=model.weights or [],
        centres=model.centres if isinstance(model.centres, list) else None,
        widths=model.width if isinstance(model.width, list) else None,
        test=complete(score_split(state, "test")) if run.experiment.score_test else None,
        findings=diagnose(run),
        experiment=run.experiment,
    )
