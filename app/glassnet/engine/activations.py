"""Activations turn a neuron's sum z into its output a.

Each has a `forward` rule and, beside it, the `backward` rule that the chain rule needs: given
∂L/∂a from the layer above (`upstream`), it returns δ = ∂L/∂z.
"""

from typing import Literal, Protocol

import numpy as np

from glassnet.engine import Array
from glassnet.engine.quick import tanh

HiddenName = Literal["step", "sigmoid", "tanh", "relu", "leaky_relu", "linear"]
OutputName = Literal[HiddenName, "softmax"]
ActivationName = Literal[OutputName, "gaussian"]


class Activation(Protocol):
    def forward(self, z: Array) -> Array: ...

    def backward(self, z: Array, a: Array, upstream: Array) -> Array: ...


class Step:
    """Flat on both sides of its jump, so no gradient ever passes through it."""

    def forward(self, z: Array) -> Array:
        return (z >= 0).astype(z.dtype)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return np.zeros_like(upstream)


class Sigmoid:
    def forward(self, z: Array) -> Array:
        return np.reciprocal(1.0 + np.exp(-z))

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream * a * (1.0 - a)


class Tanh:
    def forward(self, z: Array) -> Array:
        return tanh(z)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream - upstream * a * a  # the slope is 1 − a²


class Relu:
    def forward(self, z: Array) -> Array:
        return np.maximum(z, 0.0)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream * (z > 0)


class LeakyRelu:
    leak = 0.01

    def forward(self, z: Array) -> Array:
        return np.maximum(z, self.leak * z)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return np.where(z > 0, upstream, self.leak * upstream)


class Linear:
    def forward(self, z: Array) -> Array:
        return z

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream


class Softmax:
    """Outputs share one total, so each depends on every sum: ∂aᵢ/∂zⱼ = aᵢ([i = j] − aⱼ)."""

    def forward(self, z: Array) -> Array:
        powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift prevents overflow
        a: Array = powers / powers.sum(axis=-1, keepdims=True)
        return a

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        delta: Array = a * (upstream - (upstream * a).sum(axis=-1, keepdims=True))
        return delta


class Gaussian:
    """The bump of an RBF unit, whose z is a scaled squared distance."""

    def forward(self, z: Array) -> Array:
        return np.exp(-z)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return -upstream * a


ACTIVATIONS: dict[ActivationName, Activation] = {
    "step": Step(),
    "sigmoid": Sigmoid(),
    "tanh": Tanh(),
    "relu": Relu(),
    "leaky_relu": LeakyRelu(),
    "linear": Linear(),
    "softmax": Softmax(),
    "gaussian": Gaussian(),
}
