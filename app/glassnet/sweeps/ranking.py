"""A sweep's outcomes, summed up by combination. Only validation rows decide the order."""

import json
from collections import defaultdict
from statistics import mean, median_low

from pydantic import BaseModel, ConfigDict

from glassnet.export.spreadsheets import write_csv
from glassnet.sweeps.plan import Settings, Sweep
from glassnet.sweeps.stack import Outcome
from glassnet.training.measuring import Metrics


class Standing(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    combination: int
    settings: Settings
    runs: int
    """How many of its seeds have finished."""
    succeeded: int
    diverged: int
    score: float | None
    """The mean over its seeds that did not diverge."""
    baseline: float | None = None
    """The accuracy of always guessing the commonest class."""
    val_loss: float | None
    """The median over its seeds. Null with no validation rows: `score` is then on the training rows."""
    train_loss: float
    best: int
    """The number of its best run."""


def rank(sweep: Sweep, outcomes: list[Outcome]) -> list[Standing]:
    """Best first: fewest diverged, then highest score, then lowest validation loss."""
    groups: defaultdict[int, list[Outcome]] = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda outcome: outcome.number):
        groups[outcome.number // sweep.seeds].append(outcome)
    settings = sweep.combinations()
    standings = [_standing(sweep, index, settings[index], group) for index, group in groups.items()]
    return sorted(
        standings, key=lambda s: (s.diverged / s.runs, s.score is None, -(s.score or 0), s.val_loss or 0)
    )


def _standing(sweep: Sweep, index: int, settings: Settings, group: list[Outcome]) -> Standing:
    scores = [each.score for each in group if each.score is not None and each.status != "diverged"]
    losses = [loss for each in group if (loss := each.figures["val_loss"]) is not None]
    return Standing(
        combination=index,
        settings=settings,
        runs=len(group),
        succeeded=sum(score >= sweep.success for score in scores),
        diverged=sum(each.status == "diverged" for each in group),
        score=mean(scores) if scores else None,
        baseline=group[0].baseline,
        val_loss=median_low(losses) if losses else None,
        train_loss=median_low(each.figures["train_loss"] for each in group),
        best=min(group, key=lambda each: each.figures["val_loss"] or each.figures["train_loss"]).number,
    )


def sweep_csv(sweep: Sweep, outcomes: list[Outcome]) -> bytes:
    settings = sweep.combinations()
    rows = (
        [
            each.number,
            *(
                json.dumps(v) if isinstance(v, list | dict) else v
                for v in settings[each.number // sweep.seeds].values()
            ),
            *(each.seed, each.status, each.epochs, each.score, *each.figures.values()),
        ]
        for each in sorted(outcomes, key=lambda outcome: outcome.number)
    )
    return write_csv([["run", *sweep.vary, "seed", "status", "epochs", "score", *Metrics._fields], *rows])
