"""Curves kept for comparison: runs that were pinned, and futures that an edit in the past replaced."""

from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from glassnet.insight.curves import Curves, curves
from glassnet.messages import Problem
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run
from glassnet.training.settings import flat_settings
from glassnet.training.setup import Setup

MOST_PINS, MOST_BRANCHES = 6, 3


class PinView(TypedDict):
    number: int
    branch: bool
    loss: Curves
    accuracy: Curves


class Comparison(TypedDict):
    pins: list[PinView]
    differences: dict[str, list[Any]]  # each setting that differs: the present run's value, then each pin's


@dataclass(frozen=True)
class Pin:
    view: PinView
    settings: dict[str, Any]
    experiment: Experiment
    position: Position


class Pinboard:
    def __init__(self) -> None:
        self.pins: tuple[Pin, ...] = ()
        self._numbers_used = 0

    def pin(self, run: Run) -> None:
        if sum(not pin.view["branch"] for pin in self.pins) >= MOST_PINS:
            raise Problem("too_many_pins", limit=MOST_PINS)
        self.pins += (self.capture(run, branch=False),)

    def capture(self, run: Run, branch: bool) -> Pin:
        self._numbers_used += 1
        loss, accuracy = curves(run.history, "loss"), curves(run.history, "accuracy")
        view = PinView(number=self._numbers_used, branch=branch, loss=loss, accuracy=accuracy)
        end = Position(max(len(run.history) - 1, 0))
        last_setup = [setup for epoch, setup in run.setups() if epoch <= end.epoch][-1]
        return Pin(
            view, _settings(run.experiment, last_setup, len(run.experiment.edits)), run.experiment, end
        )

    def keep_branch(self, branch: Pin) -> None:
        branches = [pin for pin in self.pins if pin.view["branch"]]
        if len(branches) >= MOST_BRANCHES:
            self.remove(branches[0].view["number"])
        self.pins += (branch,)

    def remove(self, number: int) -> None:
        self.pins = tuple(pin for pin in self.pins if pin.view["number"] != number)

    def drop_branches(self) -> None:
        self.pins = tuple(pin for pin in self.pins if not pin.view["branch"])

    def compare(self, run: Run) -> Comparison:
        runs = [_settings(run.experiment, run.state.setup, run.state.edits_applied)]
        runs += [pin.settings for pin in self.pins]
        values = {name: [settings[name] for settings in runs] for name in runs[0]}
        differences = {name: each for name, each in values.items() if any(value != each[0] for value in each)}
        return Comparison(pins=[pin.view for pin in self.pins], differences=differences)


def _settings(experiment: Experiment, setup: Setup, edits: int) -> dict[str, Any]:
    by_hand = sum(edit.kind != "settings" for edit in experiment.edits[:edits])
    return flat_settings(experiment.data, setup.model, setup.training) | {
        "seed": experiment.seed,
        "edits": by_hand,
    }
