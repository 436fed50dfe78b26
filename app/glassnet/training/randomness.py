"""Shuffles and dropout masks. They depend only on the seed and the position, so a replay repeats them."""

from collections.abc import Callable, Sequence

import numpy as np

from glassnet.engine import Array
from glassnet.training.state import State

_SHUFFLE, _DROPOUT = range(2)


class Randomness:
    def __init__(self, stack_seeds: Sequence[int] = ()) -> None:
        """With `stack_seeds`, every draw has a leading axis with an entry for each of them."""
        self._random = np.random.RandomState(0)  # reseeding one is far cheaper than building one
        self._stack_seeds = stack_seeds
        self._shuffled_for: tuple[int, int, int] | None = None
        self._order = np.arange(0)

    def rows(self, state: State, count: int) -> slice | np.ndarray:
        """The next `count` training rows of this epoch, or as many as are left."""
        setup, upcoming = state.setup, slice(state.row, state.row + count)
        if not setup.training.shuffle or setup.batch_size == setup.rows:
            return upcoming
        if self._shuffled_for != (setup.seed, state.epoch, setup.rows):
            self._shuffled_for = (setup.seed, state.epoch, setup.rows)
            self._order = self._draw(
                state, [_SHUFFLE, state.epoch], lambda: self._random.permutation(setup.rows)
            )
        return self._order[..., upcoming]

    def masks(self, state: State, rows: int, offset: int = 0) -> list[Array]:
        """One per hidden layer. Survivors are scaled up, so nothing changes at prediction time."""
        training = state.setup.training
        if not training.dropout or len(state.setup.plan) == 1:
            return []
        keep, ends = 1.0 - training.dropout, np.cumsum([layer.units for layer in state.setup.plan[:-1]])
        position = [_DROPOUT, state.epoch, state.row + offset]
        kept = self._draw(state, position, lambda: self._random.rand(rows, ends[-1]) < keep)
        return np.split(kept.astype(training.precision) / keep, ends[:-1], axis=-1)

    def _draw(self, state: State, position: list[int], draw: Callable[[], np.ndarray]) -> np.ndarray:
        drawn = {}
        for seed in set(self._stack_seeds) or [state.setup.seed]:
            self._random.seed([seed, *position])
            drawn[seed] = draw()
        return np.array([drawn[seed] for seed in self._stack_seeds]) if self._stack_seeds else drawn[seed]
