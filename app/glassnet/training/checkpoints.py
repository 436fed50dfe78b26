"""Evenly spaced copies of a run's state, within a byte budget. Any moment is one of them plus a replay."""

from bisect import bisect_right

from glassnet.training.edits import Position
from glassnet.training.state import State

BUDGET_BYTES = 8 * 2**20
_OVERHEAD_BYTES = 1500  # the Python objects around one state's arrays
_ARRAYS = 4  # parameters, two of optimiser memory, and the best parameters


class Checkpoints:
    """Each is taken as its epoch ends, before the edits made at that moment."""

    def __init__(self, start: State) -> None:
        self.states = [start.copy()]
        self._spacing = 1
        self._bytes = _cost(start)

    def offer(self, state: State) -> None:
        if state.epoch % self._spacing or state.epoch <= self.states[-1].epoch:
            return
        self.states.append(state.copy())
        self._bytes += _cost(state)
        while self._bytes > BUDGET_BYTES and len(self.states) > 1:
            self._spacing *= 2
            self._keep([kept for kept in self.states if kept.epoch % self._spacing == 0])

    def until(self, position: Position) -> list[State]:
        return self.states[: bisect_right(self.states, position.epoch, key=lambda state: state.epoch)]

    def forget_after(self, position: Position) -> None:
        if position.epoch < self.states[-1].epoch:
            self._keep(self.until(position))
            self._spacing = 1

    def _keep(self, states: list[State]) -> None:
        self.states = states
        self._bytes = sum(map(_cost, states))


def _cost(state: State) -> int:
    return _OVERHEAD_BYTES + _ARRAYS * state.parameters.nbytes
