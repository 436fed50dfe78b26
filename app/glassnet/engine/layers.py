"""A layer turns its inputs X (rows, inputs) into sums Z (rows, units).

Both kinds keep a matrix `w` (inputs, units) and a row `b` (1, units). Given δ = ∂L/∂Z, they return
the gradients of both, summed over the rows.
"""

from dataclasses import dataclass

import numpy as np

from glassnet.engine import Array
from glassnet.engine.activations import Activation
from glassnet.engine.quick import dot, sum_rows


@dataclass(frozen=True, slots=True)
class Dense:
    w: Array
    b: Array
    activation: Activation

    def sums(self, x: Array) -> Array:
        z = dot(x, self.w)
        z += self.b
        return z

    def gradients(self, x: Array, z: Array, delta: Array) -> tuple[Array, Array]:
        return dot(x.mT, delta), sum_rows(delta)


@dataclass(frozen=True, slots=True)
class Radial:
    """RBF units: column j of `w` is a centre μ, entry j of `b` its width σ, and z = ‖x − μ‖² / 2σ²."""

    w: Array
    b: Array
    activation: Activation
    trainable: bool

    def sums(self, x: Array) -> Array:
        # Expanding the square needs no (rows, inputs, units) array; centring first keeps it accurate.
        middle = self.w.mean(axis=-1, keepdims=True)
        x, centres = x - middle.mT, self.w - middle
        squared_distance = (
            (x * x).sum(axis=-1, keepdims=True)
            - 2.0 * dot(x, centres)
            + (centres * centres).sum(axis=-2, keepdims=True)
        )
        z: Array = np.maximum(squared_distance, 0.0) / (2.0 * self.b**2)
        return z

    def gradients(self, x: Array, z: Array, delta: Array) -> tuple[Array, Array]:
        """∂z/∂μ = (μ − x) / σ² and ∂z/∂σ = −2z / σ."""
        if not self.trainable:
            return np.zeros_like(self.w), np.zeros_like(self.b)
        centres = (self.w * sum_rows(delta) - dot(x.mT, delta)) / self.b**2
        widths = -2.0 * sum_rows(delta * z) / self.b
        return centres, widths


Layer = Dense | Radial
