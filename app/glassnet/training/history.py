"""The metrics of every epoch. Entry e describes the weights after e epochs."""

import numpy as np

from glassnet.engine import Array
from glassnet.training.measuring import Metrics


class History:
    def __init__(self) -> None:
        self._table = np.empty((len(Metrics._fields), 256))
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def record(self, epoch: int, metrics: Metrics) -> None:
        if epoch == self._table.shape[1]:
            self._table = np.pad(self._table, [(0, 0), (0, epoch // 2)])
        self._table[:, epoch] = metrics
        if epoch == self._length:
            self._length += 1

    def truncate(self, length: int) -> None:
        self._length = min(self._length, length)

    def series(self, name: str) -> Array:
        return self._table[Metrics._fields.index(name), : self._length]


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
