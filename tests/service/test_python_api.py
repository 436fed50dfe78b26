import numpy as np
import pytest
from sklearn.datasets import make_moons

import glassnet
from tests.support import experiment


def test_arrays_in_and_predictions_out(tmp_path):
    x, y = make_moons(300, noise=0.1, random_state=0)
    learner = glassnet.train(x=x[:200], y=y[:200] * 5, x_val=x[200:], y_val=y[200:] * 5)
    assert (learner.predict(x[200:]) == y[200:] * 5).mean() == learner.result.history.val_accuracy[-1] > 0.95
    learner.save(tmp_path / "moons.glassnet")
    assert np.array_equal(glassnet.load(tmp_path / "moons.glassnet").outputs(x), learner.outputs(x))


def test_stepping_equals_training_at_once():
    document = experiment("circles", epochs=12)
    assert [metrics.train_loss for metrics in glassnet.start(document)] == glassnet.train(
        document
    ).result.history.train_loss[1:]


@pytest.mark.parametrize(("name", "traces"), [("xor", 5), ("iris", 7), ("wave", 3), ("hills", 3)])
def test_figures(name, traces):
    learner = glassnet.train(experiment(name, epochs=5))
    assert list(learner.curves().data[0].y) == learner.result.history.train_loss
    assert len(learner.boundary().data) == traces


def test_float32_follows_float64():
    double, single = (
        glassnet.train(experiment("wine", precision=p, optimizer="adam", dropout=0.1, l2=0.1, epochs=20))
        for p in ("float64", "float32")
    )
    assert single.result.history.val_loss == pytest.approx(double.result.history.val_loss, rel=1e-4)
    assert single._run.state.memory.velocity.dtype == np.float32


def test_bad_input_raises_a_problem():
    with pytest.raises(glassnet.Problem, match=r"data\.x\.0\.1"):
        glassnet.train(x=np.array([[0, np.nan]]), y=[1])
    with pytest.raises(glassnet.Problem, match="3 cells where 2"):
        glassnet.start().predict([[1, 2, 3]])
