"""Trains a stack of runs side by side, on the engine's leading axis, with the ordinary training steps."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import nan
from statistics import mean
from typing import Literal, cast

import numpy as np
from pydantic import BaseModel, ConfigDict
from threadpoolctl import threadpool_limits

from glassnet.data.tables.table import Table
from glassnet.engine import Array
from glassnet.insight.baseline import baseline_accuracy
from glassnet.insight.maps import MapRenderer
from glassnet.insight.plane import make_plane
from glassnet.insight.scores import fit_split
from glassnet.insight.thumbnail import Thumbnail, thumbnail
from glassnet.sweeps.plan import Member, Stack
from glassnet.training.descent import CHUNK_ROWS, complete, train_batches
from glassnet.training.measuring import Figures, Metrics, figures_of, measure
from glassnet.training.randomness import Randomness
from glassnet.training.run import Run, ignoring_overflow
from glassnet.training.settings import Training
from glassnet.training.setup import Rates, Setup
from glassnet.training.starting import starting_parameters
from glassnet.training.state import State

CURVE_POINTS = 41


class Outcome(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    number: int
    """Its combination's place × the sweep's seeds + its seed's place."""
    seed: int
    status: Literal["finished", "diverged", "stopped"]
    epochs: int
    figures: Figures
    score: float | None
    """Accuracy, or R² in regression, on the validation rows; on the training rows if there are none."""
    baseline: float | None = None
    """The accuracy of always guessing the commonest class, on the same rows."""
    curve_epochs: list[int]
    train_loss: list[float]
    val_loss: list[float]
    thumbnail: Thumbnail | None


@dataclass(frozen=True, eq=False)
class StackSetup(Setup):
    trainings: tuple[Training, ...]

    @cached_property
    def rates(self) -> Rates:
        rate, momentum, l1, l2 = (
            np.array([[getattr(each, name)] for each in self.trainings], self.training.precision)
            for name in Rates._fields
        )
        return Rates(rate, momentum if momentum.any() else None, l1, l2)


@ignoring_overflow
def train_stack(stack: Stack, tables: dict[str, Table], pictures: bool) -> list[Outcome]:
    with threadpool_limits(1):
        run = Run(stack.experiment, tables.__getitem__)
        setup, end = run.state.setup, run.end.epoch
        epochs = sorted({round(end * step / (CURVE_POINTS - 1)) for step in range(CURVE_POINTS)})
        renderer = MapRenderer(make_plane(setup.task, None)) if pictures else None
        outcomes = {}
        if not (stack.experiment.edits or setup.training.patience):  # those steer each run on its own
            parameters, curves = _train_together(stack, setup, epochs)
            for member, weights, curve in zip(stack.members, parameters, curves, strict=True):
                if not np.isnan(curve[:, 0]).any():
                    state = State(setup, weights, epoch=end)
                    last = Metrics(*curve[-1].tolist())
                    outcomes[member.number] = _outcome(
                        member, "finished", state, last, epochs, curve, renderer
                    )
        return [
            outcomes.get(m.number) or _train_alone(stack, m, run, epochs, renderer) for m in stack.members
        ]


def _train_together(stack: Stack, setup: Setup, epochs: list[int]) -> tuple[Array, Array]:
    """Each member's final parameters, and its metrics at `epochs`."""
    trainings = tuple(setup.training.model_copy(update=member.rates) for member in stack.members)
    seeds = [member.seed for member in stack.members]
    starts = {seed: starting_parameters(replace(setup, seed=seed)) for seed in set(seeds)}
    stacked = StackSetup(setup.seed, setup.model, setup.training, setup.task, trainings)
    state, randomness = State(stacked, np.array([starts[seed] for seed in seeds])), Randomness(seeds)
    curves = np.empty((len(seeds), len(epochs), len(Metrics._fields)))
    for place, epoch in enumerate(epochs):
        while state.epoch < epoch:
            complete(train_batches(state, max(1, CHUNK_ROWS // setup.batch_size), randomness))
            if state.row >= setup.rows:
                state.epoch, state.row = state.epoch + 1, 0
        curves[:, place] = complete(measure(stacked, state.parameters))
    return state.parameters, curves


def _train_alone(
    stack: Stack, member: Member, like: Run, epochs: list[int], renderer: MapRenderer | None
) -> Outcome:
    """Also finds the exact epoch at which a member of the stack diverged."""
    run = Run(stack.experiment_of(member), like.tables)
    run.advance(run.end)
    assert run.metrics
    reached = [epoch for epoch in epochs if epoch < run.state.epoch] + [run.state.epoch]
    renderer = renderer and MapRenderer(make_plane(run.state.setup.task, None))
    return _outcome(
        member, run.status, run.state, run.metrics, reached, run.history.rows()[reached], renderer
    )


def _outcome(
    member: Member,
    status: str,
    state: State,
    last: Metrics,
    epochs: list[int],
    curve: Array,
    renderer: MapRenderer | None,
) -> Outcome:
    dataset = state.setup.task.dataset
    validated = dataset.scored_split == "validation"
    if dataset.classes:
        score = last.val_accuracy if validated else last.train_accuracy
    else:
        explained = [fit.r2 for fit in fit_split(state, dataset.scored_split) if fit.r2 is not None]
        score = mean(explained) if explained else nan
    return Outcome(
        number=member.number,
        seed=member.seed,
        status=cast(Literal["finished"], status),
        epochs=state.epoch,
        figures=figures_of(last),
        score=score if np.isfinite(score) else None,
        baseline=baseline_accuracy(dataset, dataset.scored_rows),
        curve_epochs=epochs,
        train_loss=curve[:, 0].tolist(),
        val_loss=curve[:, 1].tolist() if validated else [],
        thumbnail=thumbnail(renderer, state) if renderer else None,
    )
