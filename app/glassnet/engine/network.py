"""A network is a list of layers whose `w` and `b` are views into one flat parameter vector.

`forward` returns a trace of everything it computed, `backward` turns that trace into a δ for each
layer, and `gradient` turns both into one flat vector. Nothing is remembered between calls.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glassnet.engine import Array
from glassnet.engine.activations import ACTIVATIONS, ActivationName
from glassnet.engine.layers import Dense, Layer, Radial


class LayerPlan(NamedTuple):
    inputs: int
    units: int
    activation: ActivationName
    trainable: bool = True

    @property
    def size(self) -> int:
        return (self.inputs + 1) * self.units


Plan = tuple[LayerPlan, ...]
Trace = list[tuple[Array, Array, Array]]  # per layer: its inputs X, sums Z and activations A


class Network:
    def __init__(self, plan: Plan, parameters: Array) -> None:
        self.plan = plan
        self.parameters = parameters
        self.layers = [_layer(*pair) for pair in zip(plan, blocks(plan, parameters), strict=True)]

    def __reduce__(self) -> tuple[type["Network"], tuple[Plan, Array]]:
        return Network, (self.plan, self.parameters)  # pickled views would become separate copies

    def forward(self, x: Array, dropout: Sequence[Array] = ()) -> Trace:
        """`dropout` has a mask for each hidden layer, or is empty."""
        trace: Trace = []
        for index, layer in enumerate(self.layers):
            if dropout and index > 0:
                x = x * dropout[index - 1]
            z = layer.sums(x)
            a = layer.activation.forward(z)
            trace.append((x, z, a))
            x = a
        return trace

    def backward(self, trace: Trace, delta: Array, dropout: Sequence[Array] = ()) -> list[Array]:
        """Carry the output layer's δ back: δₗ = (δₗ₊₁ @ Wₗ₊₁ᵀ) ⊙ f′(Zₗ)."""
        deltas = [delta]
        for index in reversed(range(len(self.layers) - 1)):
            _, z, a = trace[index]
            upstream = delta @ self.layers[index + 1].w.mT
            if dropout:
                upstream = upstream * dropout[index]
            delta = self.layers[index].activation.backward(z, a, upstream)
            deltas.append(delta)
        return deltas[::-1]

    def gradient(self, trace: Trace, deltas: list[Array]) -> Array:
        """∂L/∂parameters, summed over the rows and laid out like `parameters`."""
        flat = (*self.parameters.shape[:-1], -1)
        parts: list[Array] = []
        for layer, (x, z, _), delta in zip(self.layers, trace, deltas, strict=True):
            w_gradient, b_gradient = layer.gradients(x, z, delta)
            parts += w_gradient.reshape(flat), b_gradient.reshape(flat)
        return np.concatenate(parts, axis=-1)


def blocks(plan: Plan, flat: Array) -> list[Array]:
    """View a flat vector as one (inputs + 1, units) block per layer: the rows of W, then b."""
    views, start = [], 0
    for layer in plan:
        shape = (*flat.shape[:-1], layer.inputs + 1, layer.units)
        views.append(flat[..., start : start + layer.size].reshape(shape))
        start += layer.size
    return views


def _layer(plan: LayerPlan, block: Array) -> Layer:
    w, b, activation = block[..., :-1, :], block[..., -1:, :], ACTIVATIONS[plan.activation]
    if plan.activation == "gaussian":
        return Radial(w, b, activation, plan.trainable)
    return Dense(w, b, activation)
