"""A loss compares the output layer with the targets T.

`terms` gives one number per row and output; a row's loss is their sum. `delta` is the derivative
of that sum with respect to the output layer's sums Z, where backpropagation starts.
"""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from glassnet.engine import Array
from glassnet.engine.activations import ACTIVATIONS, Activation, OutputName

LossName = Literal["cross_entropy", "squared"]


class Loss(Protocol):
    def terms(self, z: Array, a: Array, t: Array) -> Array: ...

    def delta(self, z: Array, a: Array, t: Array) -> Array: ...


@dataclass(frozen=True)
class Squared:
    output: Activation

    def terms(self, z: Array, a: Array, t: Array) -> Array:
        return 0.5 * (a - t) ** 2

    def delta(self, z: Array, a: Array, t: Array) -> Array:
        return self.output.backward(z, a, a - t)


class SigmoidCrossEntropy:
    """−t ln a − (1 − t) ln(1 − a), rewritten in z so that it stays finite when a rounds to 0 or 1."""

    def terms(self, z: Array, a: Array, t: Array) -> Array:
        terms: Array = np.maximum(z, 0.0) - t * z + np.log1p(np.exp(-np.abs(z)))
        return terms

    def delta(self, z: Array, a: Array, t: Array) -> Array:
        return a - t  # the logarithm cancels the sigmoid's slope


class SoftmaxCrossEntropy:
    """−t ln a, where ln a = z − ln Σ exp z."""

    def terms(self, z: Array, a: Array, t: Array) -> Array:
        shifted = z - z.max(axis=-1, keepdims=True)
        terms: Array = t * (np.log(np.exp(shifted).sum(axis=-1, keepdims=True)) - shifted)
        return terms

    def delta(self, z: Array, a: Array, t: Array) -> Array:
        return a - t


CROSS_ENTROPY: dict[OutputName, Loss] = {"sigmoid": SigmoidCrossEntropy(), "softmax": SoftmaxCrossEntropy()}


def choose_loss(name: LossName, output: OutputName) -> Loss:
    return Squared(ACTIVATIONS[output]) if name == "squared" else CROSS_ENTROPY[output]
