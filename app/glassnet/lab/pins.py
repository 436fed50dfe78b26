"""Runs kept for comparison: those that were pinned, and branches, which an edit in the past left behind."""

from typing import Any

from typing_extensions import TypedDict

from glassnet.documents import Document
from glassnet.insight.curves import Chart, curves
from glassnet.messages import Problem
from glassnet.training.experiment import Experiment
from glassnet.training.measuring import Figures, Metrics, figures_of
from glassnet.training.run import Run
from glassnet.training.settings import flat_settings
from glassnet.training.setup import Setup

MOST_PINS = 6
MOST_BRANCHES = 3


class PinnedCurve(TypedDict):
    epochs: list[float]
    values: list[float]


class PinnedCurves(TypedDict):
    train: PinnedCurve
    validation: PinnedCurve


class PinView(Document):
    number: int
    branch: bool
    epoch: int
    figures: Figures  # of the weights that it ended on
    loss: PinnedCurves
    accuracy: PinnedCurves


class Pin(PinView):
    settings: dict[str, Any]
    experiment: Experiment

    @property
    def view(self) -> PinView:
        """It shares the curves, which were checked when the pin was made."""
        return PinView.model_construct(**{name: getattr(self, name) for name in PinView.model_fields})


class Comparison(TypedDict):
    pins: list[PinView]
    differences: dict[str, list[Any]]  # each setting that differs: the present run's value, then each pin's


Pins = tuple[Pin, ...]


def with_pin(pins: Pins, run: Run) -> Pins:
    if sum(not pin.branch for pin in pins) >= MOST_PINS:
        raise Problem("too_many_pins", limit=MOST_PINS)
    return (*pins, _pin_of(run, pins, branch=False)) if len(run.history) else pins


def with_branch(pins: Pins, run: Run) -> Pins:
    """Unless the run is untrained, or is kept already. The oldest branch makes room."""
    last_epoch = len(run.history) - 1
    if last_epoch < 1 or any((pin.experiment, pin.epoch) == (run.experiment, last_epoch) for pin in pins):
        return pins
    branch = _pin_of(run, pins, branch=True)
    older = [pin for pin in pins if pin.branch]
    if len(older) >= MOST_BRANCHES:
        pins = without_pin(pins, older[0].number)
    return (*pins, branch)


def without_pin(pins: Pins, number: int) -> Pins:
    return tuple(pin for pin in pins if pin.number != number)


def branches_of(run: Run, pins: Pins) -> list[Pin]:
    """Those on other data are kept, and show again with it."""
    return [pin for pin in pins if pin.branch and pin.experiment.data == run.experiment.data]


def compare(run: Run, pins: Pins) -> Comparison:
    branches = {pin.number for pin in branches_of(run, pins)}
    shown = [pin for pin in pins if not pin.branch or pin.number in branches]
    runs = [_settings(run.experiment, run.state.setup, run.state.edits_applied)]
    runs += [pin.settings for pin in shown]
    values = {name: [settings.get(name) for settings in runs] for name in runs[0]}
    differences = {name: each for name, each in values.items() if any(value != each[0] for value in each)}
    return Comparison(pins=[pin.view for pin in shown], differences=differences)


def _pin_of(run: Run, others: Pins, branch: bool) -> Pin:
    last_epoch = len(run.history) - 1
    since, setup = [stage for stage in run.setups() if stage[0] <= last_epoch][-1]
    kept_epoch = _epoch_of_final_weights(run, setup, since)
    return Pin(
        number=max((pin.number for pin in others), default=0) + 1,
        branch=branch,
        epoch=last_epoch,
        figures=figures_of(Metrics(*run.history.rows()[kept_epoch].tolist())),
        loss=_pinned_curves(run, "loss"),
        accuracy=_pinned_curves(run, "accuracy"),
        settings=_settings(run.experiment, setup, len(run.experiment.edits)),
        experiment=run.experiment,
    )


def _epoch_of_final_weights(run: Run, setup: Setup, since: int) -> int:
    """The last, unless early stopping went back to the best one since the last edit."""
    last, training = len(run.history) - 1, setup.training
    if not training.patience:
        return last
    best = since + int(run.history.series("val_loss")[since:].argmin())
    return best if last - best >= training.patience or last == training.restore_at else last


def _pinned_curves(run: Run, chart: Chart) -> PinnedCurves:
    whole = curves(run.history, chart)
    train, validation = (
        PinnedCurve(epochs=curve["epochs"].tolist(), values=curve["values"].tolist())
        for curve in (whole["train"], whole["validation"])
    )
    return PinnedCurves(train=train, validation=validation)


def _settings(experiment: Experiment, setup: Setup, edits: int) -> dict[str, Any]:
    by_hand = sum(edit.kind != "settings" for edit in experiment.edits[:edits])
    settings = flat_settings(experiment.data, setup.model, setup.training)
    return settings | {"seed": experiment.seed, "edits": by_hand}
