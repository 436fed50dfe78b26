"""A network is a list of layers whose `w` and `b` are views into one flat parameter vector.

`forward` returns a trace of everything it computed, `backward` turns that trace into a δ for each
layer, and `gradient` turns both into one flat vector. Nothing is remembered between calls.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from glassnet.engine import Array
from glassnet.engine.activations import ACTIVATIONS, ActivationName
from glassnet.engine.layers import Layer


class LayerPlan(NamedTuple):
    inputs: int
    units: int
    activation: ActivationName
    kind: type[Layer]
    trainable: bool = True

    @property
    def block_shape(self) -> tuple[int, int]:
        """Of its parameters: the rows of W, then b."""
        return self.kind.w_rows(self.inputs) + 1, self.units

    @property
    def size(self) -> int:
        return prod(self.block_shape)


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
            z = layer.forward(x)
            a = layer.activation.forward(z)
            trace.append((x, z, a))
            x = a
        return trace

    def backward(self, trace: Trace, delta: Array, dropout: Sequence[Array] = ()) -> list[Array]:
        """Carry the output layer's δ back: δ = ∂L/∂A ⊙ f′(Z), where the layer above gives ∂L/∂A."""
        deltas = [delta]
        for index in self._hidden_from_the_top:
            _, z, a = trace[index]
            upstream = self.layers[index + 1].backward(trace[index + 1][0], delta)
            if dropout:
                upstream = upstream * dropout[index]
            delta = self.layers[index].activation.backward(z, a, upstream)
            deltas.insert(0, delta)
        return deltas

    def gradient(self, trace: Trace, deltas: list[Array]) -> Array:
        """∂L/∂parameters, summed over the rows and laid out like `parameters`."""
        parts: list[Array] = []
        for index, (x, z, _) in enumerate(trace):
            layer = self.layers[index]
            if self.plan[index].trainable:
                parts += layer.gradients(x, z, deltas[index])
            else:
                parts += np.zeros_like(layer.w), np.zeros_like(layer.b)
        if self.parameters.ndim == 1:
            return np.concatenate([part.ravel() for part in parts])
        return np.concatenate([part.reshape(*part.shape[:-2], -1) for part in parts], axis=-1)


def offsets(plan: Plan) -> list[int]:
    """Where each layer's parameters start in the flat vector, and then where the last one's end."""
    return list(accumulate((layer.size for layer in plan), initial=0))


def blocks(plan: Plan, flat: Array) -> list[Array]:
    """View a flat vector as one block per layer: the rows of W, then b."""
    return [
        flat[..., start:end].reshape(*flat.shape[:-1], *layer.block_shape)
        for layer, (start, end) in zip(plan, pairwise(offsets(plan)), strict=True)
    ]


def _layer(plan: LayerPlan, block: Array) -> Layer:
    return plan.kind(w=block[..., :-1, :], b=block[..., -1:, :], activation=ACTIVATIONS[plan.activation])
