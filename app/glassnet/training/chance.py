"""Shuffles and dropout masks. They depend only on the seed and the position, so a replay repeats them."""

import numpy as np

from glassnet.engine import Array
from glassnet.training.state import State

_SHUFFLE, _DROPOUT = range(2)


class Chance:
    def __init__(self) -> None:
        self._random = np.random.RandomState(0)  # reseeding one is far cheaper than building one
        self._shuffled_for: tuple[int, int, int] | None = None
        self._order = np.arange(0)

    def rows(self, state: State, count: int) -> slice | np.ndarray:
        """The next `count` training rows of this epoch, or as many as are left."""
        setup, upcoming = state.setup, slice(state.row, state.row + count)
        if not setup.training.shuffle or setup.batch_size == setup.rows:
            return upcoming
        if self._shuffled_for != (setup.seed, state.epoch, setup.rows):
            self._shuffled_for = (setup.seed, state.epoch, setup.rows)
            self._random.seed([setup.seed, _SHUFFLE, state.epoch])
            self._order = self._random.permutation(setup.rows)
        return self._order[upcoming]

    def masks(self, state: State, rows: int, offset: int = 0) -> list[Array]:
        """One per hidden layer. Survivors are scaled up, so nothing changes at prediction time."""
        setup = state.setup
        if not setup.training.dropout:
            return []
        keep = 1.0 - setup.training.dropout
        self._random.seed([setup.seed, _DROPOUT, state.epoch, state.row + offset])
        return [(self._random.rand(rows, layer.units) < keep) / keep for layer in setup.plan[:-1]]
