"""The metrics of every epoch. Entry e describes the weights after e epochs."""

from contextlib import suppress
from tempfile import TemporaryFile

import numpy as np

from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.training.measuring import Metrics

WIDTH = len(Metrics._fields)
MOST_IN_MEMORY = 2**16  # epochs; a longer history lives in a temporary file


class History:
    def __init__(self) -> None:
        self.unsaved_from = 0  # entries from here on have changed since a store last reset this
        self._table: Array = np.empty((WIDTH, 256))
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def record(self, first: int, rows: Array) -> None:
        """Rows of metrics for the epochs from `first` on. A replay records the same ones again."""
        end = first + len(rows)
        if end > self._table.shape[1]:
            self._reserve(min(2 * end, max(end, LIMITS.max_epochs + 1)))
        if first < self.unsaved_from and not np.array_equal(self.rows(first, end), rows, equal_nan=True):
            self.unsaved_from = first
        self._table[:, first:end], self._length = rows.T, max(self._length, end)

    def truncate(self, length: int) -> None:
        self._length = min(self._length, length)
        self.unsaved_from = min(self.unsaved_from, self._length)

    def series(self, name: str) -> Array:
        return self._table[Metrics._fields.index(name), : self._length]

    def rows(self, first: int = 0, last: int | None = None) -> Array:
        """One row of metrics for each epoch."""
        return self._table[:, : self._length].T[first:last]

    def _reserve(self, epochs: int) -> None:
        table = np.empty((WIDTH, epochs))
        if epochs > MOST_IN_MEMORY:
            with suppress(OSError), TemporaryFile() as file:  # on a full disk, it stays in memory
                file.writelines(bytes(8 * epochs) for _ in range(WIDTH))
                file.flush()
                table = np.asarray(np.memmap(file, np.float64, shape=(WIDTH, epochs)))
        table[:, : self._length] = self._table[:, : self._length]
        self._table = table


def thin(values: Array, buckets: int) -> np.ndarray:
    """The indices worth plotting: both ends, and each bucket's lowest and highest, so no spike is lost."""
    if len(values) <= 2 * buckets:
        return np.arange(len(values))
    width = -(-len(values) // buckets)
    whole = len(values) // width * width
    rows, starts = values[:whole].reshape(-1, width), np.arange(0, whole, width)
    tail = values[whole - 1 :]
    ends = [0, whole - 1 + tail.argmin(), whole - 1 + tail.argmax(), len(values) - 1]
    return np.unique(np.concatenate([starts + rows.argmin(axis=1), starts + rows.argmax(axis=1), ends]))
