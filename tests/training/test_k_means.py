import tracemalloc
from itertools import product

import numpy as np
import pytest
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from glassnet.training.k_means import k_means, settle
from tests.support import started

RANDOM = np.random.default_rng(0)
ROWS = {
    "gate corners": np.array(list(product([0, 1], repeat=2))),
    "grid": np.array(list(product(range(7), repeat=2))) / 3,
    "one column": np.linspace(-3, 3, 50)[:, None],
    "repeated rows": RANDOM.integers(0, 4, (700, 3)) * 0.7,
    "categories": np.eye(9)[RANDOM.integers(0, 9, 300)],
    "far from the origin": RANDOM.normal(1000, 1, (400, 5)),
    "stopped by the tolerance": RANDOM.normal(size=(5000, 2)),
}


@pytest.fixture(autouse=True)
def one_thread():
    """With more, the order of scikit-learn's sums varies, and its ties with it."""
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize("precision", ["float64", "float32"])
@pytest.mark.parametrize("name", ROWS)
def test_the_centres_are_scikit_learns_in_the_same_order(name, precision):
    rows = ROWS[name].astype(precision)
    distinct = len(np.unique(rows, axis=0))
    for count, seed in product({1, 2, 3, min(12, distinct), min(30, distinct)}, range(8)):
        expected = KMeans(count, random_state=seed).fit(rows).cluster_centers_
        rounding = 100 * np.finfo(precision).eps
        np.testing.assert_allclose(k_means(rows, count, seed), expected, rounding, rounding, strict=True)


@pytest.mark.parametrize("data", ["xor", "moons", "wave", "iris", "digits"])
def test_an_rbf_network_starts_from_them(data):
    state = started(data, seed=5, model={"kind": "rbf", "centres": 3}).state
    expected = KMeans(3, random_state=5).fit(state.setup.task.train.inputs).cluster_centers_
    assert state.parameters[: expected.size] == pytest.approx(expected.T.ravel(), abs=1e-12)


def test_centres_with_no_rows_move_as_scikit_learns_do():
    rows = np.random.default_rng(1).normal(size=(200, 2))
    start = np.array([[0.0, 0], [50, 50], [1, 1], [-60, 0]])
    expected = KMeans(4, init=start).fit(rows).cluster_centers_
    np.testing.assert_allclose(settle(rows, start), expected, atol=1e-12)


def test_a_centre_that_gives_away_its_only_row_finds_another():
    rows = np.array([[0.0], [1], [10]])
    assert sorted(settle(rows, np.array([[0.5], [14], [99]])).ravel()) == [0, 1, 10]


def test_memory_does_not_grow_with_rows_times_centres():
    rows = np.random.default_rng(2).integers(0, 10, (100_000, 2)).astype(float)
    tracemalloc.start()
    k_means(rows, 100, seed=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30e6  # a distance from every row to every centre would take 80e6
