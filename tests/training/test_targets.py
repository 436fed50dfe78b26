"""Targets of every shape."""

import numpy as np
import pytest
from sklearn.metrics import r2_score

import glassnet
from glassnet.messages import Problem
from tests.support import experiment, finished, started

X = [[0.0], [1.0], [2.0], [3.0], [4.0], [5.0]]
LABELS = [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("shaped", "flat"),
    [
        ({"x": [0, 1, 2, 3, 4, 5], "y": LABELS}, {"x": X, "y": LABELS}),
        ({"x": X, "y": [[label] for label in LABELS]}, {"x": X, "y": LABELS}),
        ({"x": X, "y": [[letter] for letter in "aabbcc"]}, {"x": X, "y": list("aabbcc")}),
        ({"x": X, "y": [[x / 3] for [x] in X]}, {"x": X, "y": [x / 3 for [x] in X]}),
        ({"x": X, "y": np.eye(3)[LABELS].tolist()}, {"x": X, "y": LABELS}),
        (
            {"x": X, "y": np.eye(3)[LABELS].tolist(), "x_val": [2], "y_val": [1], "task": "classification"},
            {"x": X, "y": LABELS, "x_val": [[2]], "y_val": [1]},
        ),
    ],
)
def test_shapes_that_mean_the_same(shaped, flat):
    one, other = (glassnet.train(experiment(data, epochs=5)).result for data in (shaped, flat))
    assert (one.classes, one.history, one.weights) == (other.classes, other.history, other.weights)


def test_several_outputs_from_arrays_to_predictions():
    x = np.random.RandomState(0).uniform(-1, 1, (200, 2))
    y = np.column_stack([1000 * x[:, 0] + 5000, x[:, 0] * x[:, 1], -x[:, 1]])
    learner = glassnet.train(x=x, y=y)
    scores = r2_score(y, learner.predict(x), multioutput="raw_values")
    assert [fit.r2 for fit in learner.result.score.fits] == pytest.approx(scores)
    assert scores.min() > 0.98
    assert learner.boundary(1).data[0].z.tolist() != learner.boundary(2).data[0].z.tolist()
    swept = glassnet.sweep({"experiment": learner.result.experiment})
    assert swept.outcomes[0].score == pytest.approx(scores.mean())


def test_targets_for_sigmoid_outputs_are_left_as_they_are():
    run = started({"x": [[0.05, 0.1]], "y": [[0.01, 0.99]]}, model={"output": "sigmoid"})
    assert run.state.setup.task.train.targets.tolist() == [[0.01, 0.99]]


@pytest.mark.parametrize("name", ["iris", "digits", "circles", "wave"])
def test_reconstruction_learns_the_inputs(name):
    run = finished({"name": name, "task": "reconstruction"}, epochs=40)
    task = run.state.setup.task
    np.testing.assert_allclose(task.train.targets, task.train.inputs, atol=1e-12)
    assert run.metrics.train_loss < 0.7 * run.history.series("train_loss")[0]


@pytest.mark.parametrize(
    ("data", "training", "words"),
    [
        ({"y": [[0, 1], [1, 1]], "task": "classification"}, {}, "Row 1 of data.y is not one-hot"),
        ({"y": [[0, 2], [1]]}, {}, "Row 1 of data.y has 1 values"),
        ({"y": [[0, 2], [1, 1]], "x_val": [[0]], "y_val": [3]}, {}, "data.y_val has 1 values"),
        ({"y": [[0, 2], [1, "a"]]}, {}, "data.y.1.1"),
        ({"y": [[0, 2], [1, 1]], "target_names": ["a"]}, {}, "data.target_names has 1"),
        ({"y": [0, 1], "task": "reconstruction"}, {}, "leave out data.y"),
        ({"y": [0.5, 1.5]}, {"loss": "cross_entropy"}, "targets from 0 to 1"),
        ({"y": [0.5, 0.7], "scale": "standard"}, {"loss": "cross_entropy"}, "unscaled targets"),
    ],
)
def test_targets_that_cannot_work_are_named(data, training, words):
    with pytest.raises(Problem, match=words):
        started({"x": [[0], [1]]} | data, model={"output": "sigmoid"}, **training)
