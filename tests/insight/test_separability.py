import numpy as np
import pytest
from scipy.optimize import linprog

from glassnet.insight.separability import proved_inseparable
from glassnet.insight.symptoms import Symptoms
from tests.support import started


def separable(one, other):
    """Whether some w·x + b is at most −1 on one side and at least 1 on the other."""
    sides = [np.column_stack([rows, np.ones(len(rows))]) for rows in (one, other)]
    constraints = np.vstack([sides[0], -sides[1]])
    costs = np.zeros(constraints.shape[1])
    return linprog(costs, constraints, -np.ones(len(constraints)), bounds=(None, None)).success


def random_classes(kind, seed):
    """Classes on each side of a plane, blurred by anything from nothing to a lot."""
    random = np.random.default_rng(seed)
    count = random.choice([6, 20, 60, 400])
    columns = random.choice([1, 2, 3, 10, 30])
    rows = random.normal(size=(count, columns))
    if kind == "tied":
        rows = rows.round()
    if kind == "categories":
        rows = np.hstack([np.eye(4)[random.integers(0, 4, count)] for _ in range(columns)])
    if kind == "redundant":
        rows = np.column_stack([rows, 2 * rows[:, 0], np.ones(count)])
    scores = rows @ random.normal(size=rows.shape[1])
    scores += random.choice([0, 0.03, 0.3, 3]) * random.normal(size=count)
    rows = rows[scores.argsort()]
    return np.split(rows, [random.integers(1, count)])


@pytest.mark.parametrize("kind", ["normal", "tied", "categories", "redundant"])
def test_it_agrees_with_linear_programming(kind):
    cases = [random_classes(kind, seed) for seed in range(250)]
    expected = [not separable(*case) for case in cases]
    assert 50 < sum(expected) < 200
    assert [proved_inseparable(*case) for case in cases] == expected


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-10])
def test_a_narrow_gap_is_never_called_an_overlap(gap):
    for seed in range(100):
        random = np.random.default_rng(seed)
        rows = random.normal(size=(2, 40, 3))
        rows[:, :, 0] = gap + np.maximum(rows[:, :, 0], 0)  # half of each class lines the gap
        rows[1] *= -1
        rotation, _ = np.linalg.qr(random.normal(size=(3, 3)))
        units = 10.0 ** random.integers(-9, 9, 3)
        assert not proved_inseparable(*(rows @ rotation * units))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ([0, 1], [2, 1e18], False),
        ([1e15, 1e15 + 1], [1e15 + 2], False),
        ([0, 1e-200], [2e-200], False),
        ([0, 1], [], False),
        ([0, 1], [1, 2], True),
        ([3], [3], True),
    ],
    ids=["outlier", "offset", "tiny", "empty class", "touching", "same row"],
)
def test_awkward_columns(one, other, expected):
    assert proved_inseparable(np.array(one)[:, None], np.array(other)[:, None]) == expected


@pytest.mark.parametrize("precision", ["float64", "float32"])
@pytest.mark.parametrize("name", ["xor", "xor_cloud", "circles", "moons", "spiral", "three_spirals"])
def test_the_curved_sets_are_proved_inseparable(name, precision):
    for seed in range(10):
        assert Symptoms(started({"name": name, "seed": seed}, precision=precision)).inseparable


@pytest.mark.parametrize("name", ["and", "or", "nand", "wine", "digits"])
def test_the_separable_sets_are_not(name):
    assert not Symptoms(started(name)).inseparable


def test_features_that_straighten_the_boundary_count():
    run = started({"name": "circles", "noise": 0}, model={"features": ["x1^2", "x2^2"]})
    assert not Symptoms(run).inseparable
