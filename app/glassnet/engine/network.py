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
from glassnet.engine.quick import dot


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
        self._hidden_from_the_top = range(len(plan) - 1)[::-1]

    def __reduce__(self) -> tuple[type["Network"], tuple[Plan, Array]]:
        return Network, (self.plan, self.parameters)  # pickled views would become separate copies

    def forward(self, x: Array, dropout: Sequence[Array] = ()) -> Trace:
        """`dropout` has a mask for each hidden layer, or is empty."""
        trace: Trace = []
        for layer in self.layers:
            if dropout and trace:
                x = x * dropout[len(trace) - 1]
            z = layer.sums(x)
            a = layer.activation.forward(z)
            trace.append((x, z, a))
            x = a
        return trace

    def backward(self, trace: Trace, delta: Array, dropout: Sequence[Array] = ()) -> list[Array]:
        """Carry the output layer's δ back: δₗ = (δₗ₊₁ @ Wₗ₊₁ᵀ) ⊙ f′(Zₗ)."""
        deltas = [delta]
        for index in self._hidden_from_the_top:
            _, z, a = trace[index]
            upstream = dot(delta, self.layers[index + 1].w.mT)
            if dropout:
                upstream = upstream * dropout[index]
            delta = self.layers[index].activation.backward(z, a, upstream)
            deltas.insert(0, delta)
        return deltas

    def gradient(self, trace: Trace, deltas: list[Array]) -> Array:
        """∂L/∂parameters, summed over the rows and laid out like `parameters`."""
        parts: list[Array] = []
        for index, (x, z, _) in enumerate(trace):
            parts += self.layers[index].gradients(x, z, deltas[index])
        if self.parameters.ndim == 1:
            return np.concatenate([part.ravel() for part in parts])
        return np.concatenate([part.reshape(*part.shape[:-2], -1) for part in parts], axis=-1)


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
