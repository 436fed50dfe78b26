"""How the model does on one split: loss, accuracy, what it confuses, and the pictures that it misreads."""

from math import isfinite
from typing import Literal

import numpy as np
from pydantic import BaseModel

from glassnet.insight.baseline import Fit, baseline_accuracy, fits
from glassnet.training.descent import Job
from glassnet.training.measuring import predict, score
from glassnet.training.state import State

SplitName = Literal["train", "validation", "test"]
MOST_MISREAD = 16


class Misread(BaseModel):
    pixels: list[float]
    y: int
    prediction: int


class Score(BaseModel):
    split: SplitName
    rows: int
    loss: float | None
    accuracy: float | None
    baseline_accuracy: float | None
    """That of always answering the training rows' commonest class."""
    fits: list[Fit]
    """One for each target in regression."""
    confusion: list[list[int]]
    """Counts by true class, then by predicted class. Empty for regression."""
    misread: list[Misread]
    """For data made of pictures, the first few that were classified wrongly."""


def score_split(state: State, split: SplitName) -> Job[Score]:
    task = state.setup.task
    rows, classes = getattr(task.dataset, split), task.encoder.classes
    encoded = getattr(task, split)
    loss, accuracy = yield from score(state, encoded)
    confusion, misread = np.zeros((classes, classes), dtype=int), []
    if classes:
        truth, predicted = rows.y.astype(int), predict(state, encoded.inputs).astype(int)
        np.add.at(confusion, (truth, predicted), 1)
        wrong = np.flatnonzero(truth != predicted)[: MOST_MISREAD if task.dataset.image_side else 0]
        misread = [Misread(pixels=rows.x[i].tolist(), y=truth[i], prediction=predicted[i]) for i in wrong]
    return Score(
        split=split,
        rows=len(rows),
        loss=float(loss) if isfinite(loss) else None,
        accuracy=float(accuracy) if classes else None,
        baseline_accuracy=baseline_accuracy(task.dataset, rows),
        fits=[] if classes else fit_split(state, split),
        confusion=confusion.tolist(),
        misread=misread,
    )


def fit_split(state: State, split: SplitName) -> list[Fit]:
    task = state.setup.task
    return fits(task.dataset, getattr(task.dataset, split), predict(state, getattr(task, split).inputs))
