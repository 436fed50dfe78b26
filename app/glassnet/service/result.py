"""What a run or a sweep came to."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.engine import Array
from glassnet.insight.diagnosis import Finding, diagnose
from glassnet.insight.ending import why_it_ended
from glassnet.insight.scores import Score, score_split
from glassnet.sweeps.plan import Sweep
from glassnet.sweeps.ranking import Standing, rank
from glassnet.sweeps.stack import Outcome
from glassnet.training.descent import complete
from glassnet.training.experiment import Experiment
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run, ignoring_overflow
from glassnet.training.settings import Weights
from glassnet.training.starting import model_starting_from

Unfinished = Literal["paused", "cancelled"]


class HistoryLists(BaseModel):
    """Entry e is measured after e epochs. A figure that does not exist is null."""

    train_loss: list[float]
    val_loss: list[float | None]
    train_accuracy: list[float | None]
    val_accuracy: list[float | None]
    penalty: list[float]

    @classmethod
    def of(cls, rows: Array) -> "HistoryLists":
        lists = ([None] * len(series) if np.isnan(series[:1]).any() else series.tolist() for series in rows.T)
        return cls.model_validate(dict(zip(Metrics._fields, lists, strict=True)))


class Result(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    status: Literal["finished", "diverged", "stopped", Unfinished]
    message: str | None
    """Why the run ended early or on earlier weights, if it did."""
    epochs: int
    best_epoch: int | None
    """With early stopping, the epoch whose weights these are, if they are the best."""
    parameters: int
    """How many numbers were trained."""
    classes: list[str]
    history: HistoryLists
    weights: list[Weights]
    centres: list[list[float]] | None
    widths: list[float] | None
    score: Score
    """With that of guessing. It is on the validation rows, or without any on the training rows."""
    test: Score | None
    """Present if the experiment set `score_test`."""
    findings: list[Finding]
    experiment: Experiment


@ignoring_overflow
def result_of(run: Run, unfinished: Unfinished = "paused") -> Result:
    state, ending = run.state, why_it_ended(run)
    model = model_starting_from(state.setup, state.parameters)
    return Result(
        status=unfinished if run.status == "running" else run.status,
        message=ending.message if ending else None,
        epochs=state.epoch,
        best_epoch=state.best.epoch
        if state.best and (state.holds_best or state.best.epoch == state.epoch)
        else None,
        parameters=state.setup.trainable_size,
        classes=list(state.setup.task.dataset.classes),
        history=HistoryLists.of(run.history.rows(0, state.epoch + 1)),
        weights=model.weights or [],
        centres=model.centres if isinstance(model.centres, list) else None,
        widths=model.width if isinstance(model.width, list) else None,
        score=complete(score_split(state, state.setup.task.dataset.scored_split)),
        test=complete(score_split(state, "test")) if run.experiment.score_test else None,
        findings=diagnose(run),
        experiment=run.experiment,
    )


class SweepResult(BaseModel):
    status: Literal["finished", "cancelled"]
    runs: int
    standings: list[Standing]
    outcomes: list[Outcome]

    @classmethod
    def of(cls, sweep: Sweep, outcomes: list[Outcome]) -> "SweepResult":
        return cls(
            status="finished" if len(outcomes) == sweep.runs else "cancelled",
            runs=sweep.runs,
            standings=rank(sweep, outcomes),
            outcomes=sorted(outcomes, key=lambda outcome: outcome.number),
        )
