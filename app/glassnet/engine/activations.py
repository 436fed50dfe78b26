"""Activations turn a neuron's sum z into its output a.

Each has a `forward` rule and, beside it, the `backward` rule that the chain rule needs: given
∂L/∂a from the layer above (`upstream`), it returns δ = ∂L/∂z. What the pictures, diagnoses and exports
need to know of it stands there too.
"""

from abc import ABC, abstractmethod
from math import inf
from typing import Literal

import numpy as np

from glassnet.engine import Array
from glassnet.engine.quick import tanh

HiddenName = Literal["tanh", "sigmoid", "relu", "leaky_relu", "linear", "step"]
OutputName = Literal[HiddenName, "softmax"]
ActivationName = Literal[OutputName, "gaussian"]


class Activation(ABC):
    source: str  # `forward` as a line of an exported script
    onnx: str | None = None  # ONNX's operator, if it has one
    bounds: tuple[float, float] = (-inf, inf)  # of its outputs
    steepest: float | None = None  # its greatest slope, if it flattens out on both sides

    @abstractmethod
    def forward(self, z: Array) -> Array: ...

    @abstractmethod
    def backward(self, z: Array, a: Array, upstream: Array) -> Array: ...


class Step(Activation):
    """Flat on both sides of its jump, so no gradient ever passes through it."""

    source = "(z >= 0).astype(float)"
    bounds = (0, 1)

    def forward(self, z: Array) -> Array:
        return (z >= 0).astype(z.dtype)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return np.zeros_like(upstream)


class Sigmoid(Activation):
    source = "np.exp(-np.logaddexp(0, -z))"
    onnx = "Sigmoid"
    bounds = (0, 1)
    steepest = 0.25

    def forward(self, z: Array) -> Array:
        return np.reciprocal(1.0 + np.exp(-z))

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream * a * (1.0 - a)


class Tanh(Activation):
    source = "np.tanh(z)"
    onnx = "Tanh"
    bounds = (-1, 1)
    steepest = 1

    def forward(self, z: Array) -> Array:
        return tanh(z)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream - upstream * a * a  # the slope is 1 − a²


class Relu(Activation):
    source = "np.maximum(z, 0)"
    onnx = "Relu"
    bounds = (0, inf)

    def forward(self, z: Array) -> Array:
        return np.maximum(z, 0.0)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream * (z > 0)


class LeakyRelu(Activation):
    leak = 0.01  # also ONNX's default
    source = f"np.maximum(z, {leak} * z)"
    onnx = "LeakyRelu"

    def forward(self, z: Array) -> Array:
        return np.maximum(z, self.leak * z)

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return np.where(z > 0, upstream, self.leak * upstream)


class Linear(Activation):
    source = "z"
    onnx = "Identity"

    def forward(self, z: Array) -> Array:
        return z

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        return upstream


class Softmax(Activation):
    """Outputs share one total, so each depends on every sum: ∂aᵢ/∂zⱼ = aᵢ([i = j] − aⱼ)."""

    source = "np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))"
    onnx = "Softmax"
    bounds = (0, 1)

    def forward(self, z: Array) -> Array:
        powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift prevents overflow
        a: Array = powers / powers.sum(axis=-1, keepdims=True)
        return a

    def backward(self, z: Array, a: Array, upstream: Array) -> Array:
        delta: Array = a * (upstream - (upstream * a).sum(axis=-1, keepdims=True))
        return delta


class Gaussian(Activation):
    """The bump of an RBF unit, whose z is a scaled squared distance."""

    source = "np.exp(-z)"
    bounds = (0, 1)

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
