import errno
import tracemalloc

import numpy as np
import pytest

from glassnet.training import history as history_module
from glassnet.training.history import MOST_IN_MEMORY, WIDTH, History
from glassnet.training.measuring import Metrics

ROWS = np.random.default_rng(0).random((4 * MOST_IN_MEMORY, WIDTH))


def recorded(rows):
    history = History()
    for first in range(0, len(rows), 1000):
        history.record(first, rows[first : first + 1000])
    return history


def test_a_long_history_keeps_every_epoch_and_leaves_memory():
    tracemalloc.start()
    history = recorded(ROWS)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < ROWS.nbytes / 10
    assert np.array_equal(history.rows(), ROWS)
    assert np.array_equal(history.series(Metrics._fields[-1]), ROWS[:, -1])


def test_a_long_history_can_be_cut_short_and_continued():
    history = recorded(ROWS)
    cut = 2 * MOST_IN_MEMORY
    history.unsaved_from = len(history)
    history.truncate(cut)
    history.record(cut, ROWS[:5])
    assert np.array_equal(history.rows(), np.vstack([ROWS[:cut], ROWS[:5]]))
    assert history.unsaved_from == cut


def test_a_short_history_opens_no_file(monkeypatch):
    monkeypatch.setattr(history_module, "TemporaryFile", lambda: pytest.fail("opened a file"))
    recorded(ROWS[: MOST_IN_MEMORY // 2])


def test_on_a_full_disk_a_long_history_stays_in_memory(monkeypatch):
    def full_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(history_module, "TemporaryFile", full_disk)
    assert np.array_equal(recorded(ROWS).rows(), ROWS)
