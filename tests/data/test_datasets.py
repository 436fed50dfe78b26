from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from glassnet.data.dataset import Rows
from glassnet.data.loading import load
from glassnet.data.spec import Data, DataName
from glassnet.insight.plane import make_plane
from glassnet.training import defaults
from tests.support import finished, started


@pytest.mark.parametrize("name", get_args(DataName))
def test_every_built_in_set_learns_with_no_settings(name):
    run = finished(name)
    if name in ("wave", "hills"):
        assert run.metrics.val_loss < 0.1 * run.state.setup.task.validation.targets.var() / 2
    else:
        assert run.metrics.val_accuracy >= (0.9 if name in ("iris", "wine") else 0.95)


def test_the_default_solves_xor_for_at_least_95_of_100_seeds():
    assert sum(finished(seed=seed).metrics.train_accuracy == 1 for seed in range(100)) >= 95


def test_gates_train_on_their_truth_table_and_validate_near_it():
    _, data = load(Data(name="nand"))
    assert data.train.x.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert data.train.y.tolist() == [1, 1, 1, 0]
    corners = data.validation.x.round()
    assert (data.validation.y == 1 - corners.prod(axis=1)).all()
    assert (data.validation.x != corners).all()


def test_toy_settings():
    _, data = load(Data(name="circles", samples=200, validation=0.2, noise=0, seed=1))
    assert (len(data.train), len(data.validation), data.validation.y.mean()) == (160, 40, 0.5)
    assert ((np.hypot(*data.train.x.T) < 2) == data.train.y).all()
    assert not np.array_equal(
        data.train.x, load(Data(name="circles", samples=200, validation=0.2, noise=0))[1].train.x
    )


def test_breast_cancer_split():
    _, data = load(Data(name="breast_cancer"))
    assert (len(data.train), len(data.validation), len(data.test)) == (364, 91, 114)
    assert data.classes[1] == "benign"


@pytest.mark.parametrize(
    ("y", "classes", "indices"),
    [
        (["b", "a", "b", "c"], ("a", "b", "c"), [1, 0, 1, 2]),
        ([10, 9, 10, -1], ("-1", "9", "10"), [2, 1, 2, 0]),
        ([True, False, True, True], ("0", "1"), [1, 0, 1, 1]),
        ([0.5, 1, 2, 2], (), [0.5, 1, 2, 2]),
        ([3, 8, 20, 41], (), [3, 8, 20, 41]),
    ],
)
def test_given_targets(y, classes, indices):
    _, data = load(Data(x=[[0], [1], [2], [3]], y=y))
    assert (data.classes, data.train.y.tolist(), len(data.validation)) == (classes, indices, 0)


def test_a_share_of_given_rows_is_held_out_from_each_class():
    _, data = load(Data(x=[[i] for i in range(50)], y=[0] * 40 + [1] * 10, validation=0.2))
    assert np.bincount(data.validation.y.astype(int)).tolist() == [8, 2]


def test_held_out_rows_never_influence_scaling_projection_or_centres(monkeypatch):
    def fingerprint():
        run = finished("wine", model={"kind": "rbf"}, epochs=3)
        task = run.state.setup.task
        plane = make_plane(task, None)
        return np.concatenate(
            [*task.encoder.x_scaler, plane.origin, plane.axes, plane.ranges, run.state.parameters], axis=None
        )

    def load_with_other_held_out_rows(spec, tables):
        filled, data = load(spec, tables)
        validation, test = (
            Rows(rows.x * 50 + 9, rows.y[::-1], rows.row_numbers) for rows in (data.validation, data.test)
        )
        return filled, replace(data, validation=validation, test=test)

    before = fingerprint()
    monkeypatch.setattr(defaults, "load", load_with_other_held_out_rows)
    assert np.array_equal(fingerprint(), before)


def test_a_constant_column_and_batches_that_lack_a_class_both_train():
    data = {"x": [[0.1, i] for i in range(12)], "y": [0] * 4 + [1] * 4 + [2] * 4}
    run = finished(data, batch_size=2, shuffle=False, learning_rate=0.05, epochs=300)
    assert run.metrics.train_accuracy == 1
    assert np.abs(run.state.setup.task.train.inputs[:, 0]).max() < 1e-12


def test_derived_features():
    features = ["x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"]
    run = started({"x": [[2, 3], [0, 0]], "y": [0, 1], "scale": "none"}, model={"features": features})
    assert run.state.setup.task.train.inputs[0] == pytest.approx([4, 9, 6, np.sin(2), np.sin(3)])


def test_a_tanh_output_aims_at_minus_and_plus_one():
    assert started(model={"output": "tanh"}).state.setup.task.train.targets.ravel().tolist() == [-1, 1, 1, -1]
