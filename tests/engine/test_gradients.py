import itertools
import pickle
from typing import get_args

import numpy as np
import pytest

from glassnet.engine.activations import ACTIVATIONS, HiddenName, OutputName
from glassnet.engine.layers import Layer
from glassnet.engine.layers.dense import Dense
from glassnet.engine.layers.radial import Radial
from glassnet.engine.losses import CROSS_ENTROPY, choose_loss
from glassnet.engine.network import LayerPlan, Network
from glassnet.engine.penalty import Penalty, penalty_shares
from glassnet.engine.quick import tanh

OUTPUTS = [(output, "squared") for output in get_args(OutputName)]
OUTPUTS += [(output, "cross_entropy") for output in CROSS_ENTROPY]
random = np.random.RandomState(0)
X, T = random.randn(7, 3), np.eye(3)[random.randint(3, size=7)]


def plan_for(first, output):
    return (
        LayerPlan(3, 4, first, Radial if first == "gaussian" else Dense),
        LayerPlan(4, 2, "tanh", Dense),
        LayerPlan(2, 3, output, Dense),
    )


def parameters_for(plan, *stack):
    return np.random.RandomState(1).uniform(0.3, 1, (*stack, sum(p.size for p in plan))) * np.resize(
        [1, -1, 1], 35
    )


def backpropagate(network, loss, masks=()):
    trace = network.forward(X, masks)
    return network.gradient(trace, network.backward(trace, loss.delta(*trace[-1][1:], T), masks))


def central_differences(function, parameters):
    return [
        (function(parameters + e) - function(parameters - e)) / 2e-6 for e in 1e-6 * np.eye(len(parameters))
    ]


@pytest.mark.parametrize("dropout", [False, True])
@pytest.mark.parametrize(
    ("first", "ending"), list(itertools.product([*get_args(HiddenName), "gaussian"], OUTPUTS))
)
def test_backpropagation_matches_finite_differences(first, ending, dropout):
    output, name = ending
    plan, loss = plan_for(first, output), choose_loss(name, output)
    masks = [2.0 * (np.random.RandomState(n).rand(7, n) < 0.5) for n in (4, 2)] if dropout else []

    def total(parameters):
        return loss.terms(*Network(plan, parameters).forward(X, masks)[-1][1:], T).sum()

    parameters = parameters_for(plan)
    gradient = backpropagate(Network(plan, parameters), loss, masks)
    assert gradient == pytest.approx(central_differences(total, parameters), abs=1e-7)
    assert gradient.any() == (output != "step")


@pytest.mark.parametrize("first", ["relu", "gaussian"])
def test_a_stack_computes_what_each_member_would(first):
    plan, loss = plan_for(first, "softmax"), choose_loss("cross_entropy", "softmax")
    stack = parameters_for(plan, 5)
    alone = [backpropagate(Network(plan, member), loss) for member in stack]
    np.testing.assert_allclose(backpropagate(Network(plan, stack), loss), alone, rtol=1e-12, atol=1e-14)


class Scaling(Layer):
    """A kind that the engine has never heard of, with another shape: each unit scales one input."""

    kind, has_weights = "scaling", True
    w_rows = staticmethod(lambda inputs: 1)

    def forward(self, x):
        return x * self.w + self.b

    def backward(self, x, delta):
        return delta * self.w

    def gradients(self, x, z, delta):
        return (x * delta).sum(axis=0), delta.sum(axis=0)


@pytest.mark.parametrize(("kind", "activation"), [(Radial, "gaussian"), (Scaling, "tanh")])
def test_any_kind_of_layer_can_sit_between_two_others(kind, activation):
    plan = LayerPlan(3, 2, "tanh", Dense), LayerPlan(2, 2, activation, kind), LayerPlan(2, 3, "linear", Dense)
    loss = choose_loss("squared", "linear")
    parameters = np.random.RandomState(2).uniform(0.3, 1, sum(layer.size for layer in plan))

    def total(parameters):
        return loss.terms(*Network(plan, parameters).forward(X)[-1][1:], T).sum()

    gradient = backpropagate(Network(plan, parameters), loss)
    assert gradient == pytest.approx(central_differences(total, parameters), abs=1e-7)


def test_fixed_centres_get_no_gradient():
    plan = (LayerPlan(3, 4, "gaussian", Radial, trainable=False), *plan_for("gaussian", "linear")[1:])
    gradient = backpropagate(Network(plan, parameters_for(plan)), choose_loss("squared", "linear"))
    assert not gradient[:16].any()
    assert gradient[16:].all()


def test_penalty_counts_dense_weights_only():
    plan = plan_for("gaussian", "linear")
    parameters, penalty = parameters_for(plan), Penalty(0.3, 0.5, penalty_shares(plan, rows=10))
    w = np.concatenate([layer.w.ravel() for layer in Network(plan, parameters).layers[1:]])
    assert penalty.value(parameters) == pytest.approx((0.3 * np.abs(w).sum() + 0.25 * (w**2).sum()) / 10)
    assert penalty.gradient(parameters) == pytest.approx(
        central_differences(penalty.value, parameters), abs=1e-8
    )


@pytest.mark.parametrize("output", CROSS_ENTROPY)
def test_cross_entropy_stays_exact_when_outputs_saturate(output):
    z, t = np.array([[-2000.0, 0.0]]), np.array([[1.0, 0.0]])
    expected = 2000 + (np.log(2) if output == "sigmoid" else 0)
    assert CROSS_ENTROPY[output].terms(z, z, t).sum() == pytest.approx(expected)


def test_layers_are_still_views_after_pickling():
    plan = plan_for("tanh", "linear")
    network = pickle.loads(pickle.dumps(Network(plan, parameters_for(plan))))
    network.parameters[:] = 7
    assert all((layer.w == 7).all() and (layer.b == 7).all() for layer in network.layers)


def test_the_quick_tanh_is_tanh():
    z = np.concatenate([np.linspace(-30, 30, 1994), [0, 1e-12, 1e3, -1e3, np.inf, -np.inf]]).reshape(-1, 4)
    with np.errstate(over="ignore"):
        assert np.abs(tanh(z) - np.tanh(z)).max() < 5e-16


@pytest.mark.parametrize("shape", [(499,), (500,), (2000,), (25, 20), (3, 25, 20)])
@pytest.mark.parametrize("name", [*get_args(HiddenName), "gaussian"])
def test_an_activation_takes_an_array_of_any_shape(name, shape):
    z = np.random.RandomState(0).randn(*shape)
    one_by_one = [ACTIVATIONS[name].forward(value) for value in z.reshape(-1, 1)]
    np.testing.assert_allclose(ACTIVATIONS[name].forward(z), np.reshape(one_by_one, shape), atol=1e-15)
