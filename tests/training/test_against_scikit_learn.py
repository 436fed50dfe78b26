import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier

from tests.support import finished, layers, started


@pytest.mark.parametrize("samples", [60, 5000], ids=["one chunk", "several chunks"])
def test_full_batch_training_matches_mlp_classifier(samples):
    settings = {
        "model": {"hidden": layers(5)},
        "learning_rate": 0.1,
        "momentum": 0.8,
        "l2": 0.5,
        "batch_size": None,
    }
    data = {"name": "three_blobs", "samples": samples}
    start, ours = started(data, **settings).state, finished(data, epochs=15, **settings).state
    x, _, y = start.setup.task.train

    def peer():
        options = {"solver": "sgd", "learning_rate_init": 0.1, "momentum": 0.8, "nesterovs_momentum": False}
        return MLPClassifier((5,), "tanh", alpha=0.5, batch_size=len(y), **options).partial_fit(
            x, y, classes=[0, 1, 2]
        )

    theirs = peer()
    for w, b, layer in zip(theirs.coefs_, theirs.intercepts_, start.network.layers, strict=True):
        w[:], b[:] = layer.w, layer.b[0]
    del theirs._optimizer  # forgets the velocity of the step that allocated its arrays
    for _ in range(15):
        theirs.partial_fit(x, y)
    for w, layer in zip(theirs.coefs_, ours.network.layers, strict=True):
        np.testing.assert_allclose(layer.w, w, atol=1e-10)


@pytest.mark.parametrize("l2", [0, 0.7])
def test_least_squares_matches_ridge_regression(l2):
    data = {"name": "hills", "samples": 5000}
    state = finished(data, model={"kind": "rbf"}, edits=[{"kind": "solve"}], epochs=0, l2=l2).state
    x, t, _ = state.setup.task.train
    ridge = Ridge(alpha=l2).fit(state.network.forward(x)[0][2], t[:, 0])
    assert state.parameters[-13:] == pytest.approx([*ridge.coef_, ridge.intercept_], abs=1e-9)
