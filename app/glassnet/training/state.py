"""A run at one moment. It is a plain value: copy it, pickle it, and train on from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from glassnet.engine import Array
from glassnet.engine.network import Network
from glassnet.engine.optimisers import OptimiserState
from glassnet.training.edits import Position
from glassnet.training.setup import Setup

FRESH_OPTIMISER = OptimiserState()


class Best(NamedTuple):
    """The epoch with the lowest validation loss so far, kept for early stopping."""

    loss: float
    epoch: int
    parameters: Array


@dataclass(eq=False)
class State:
    setup: Setup
    parameters: Array  # the only field that training alters in place
    memory: OptimiserState = FRESH_OPTIMISER
    epoch: int = 0
    row: int = 0
    edits_applied: int = 0
    mistakes: int = 0  # rows on which the perceptron rule made a correction
    best: Best | None = None
    stopped_early: bool = False

    @cached_property
    def network(self) -> Network:
        return Network(self.setup.plan, self.parameters)

    @property
    def position(self) -> Position:
        return Position(self.epoch, self.row)

    @property
    def holds_best(self) -> bool:
        """Whether early stopping has just put an earlier epoch's weights back."""
        if self.best is None or self.best.epoch == self.epoch:
            return False
        return self.stopped_early or self.position == (self.setup.training.restore_at, 0)

    def copy(self) -> "State":
        return replace(self, parameters=self.parameters.copy())
