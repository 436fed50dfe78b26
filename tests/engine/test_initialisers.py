import numpy as np
import pytest

from glassnet.engine.initialisers import initial_parameters
from glassnet.engine.layers.dense import Dense
from glassnet.engine.network import LayerPlan, Network

PLAN = (LayerPlan(3, 5, "tanh", Dense), LayerPlan(5, 1, "sigmoid", Dense))
random = np.random.RandomState(7)
FIRST, SECOND = random.randn(3, 5), random.randn(5, 1)


@pytest.mark.parametrize(
    ("init", "first", "second"),
    [
        ("zeros", 0, 0),
        ("ones", 1, 1),
        ("normal", FIRST, SECOND),
        ("xavier", FIRST * np.sqrt(2 / 8), SECOND * np.sqrt(2 / 6)),
        ("he", FIRST * np.sqrt(2 / 3), SECOND * np.sqrt(2 / 5)),
    ],
)
def test_starting_weights(init, first, second):
    hidden, output = Network(PLAN, initial_parameters(PLAN, init, seed=7)).layers
    assert (hidden.w == first).all()
    assert (output.w == second).all()
    assert not hidden.b.any()
    assert not output.b.any()
