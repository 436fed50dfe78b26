"""RBF units: column j of `w` is a centre μ, entry j of `b` its width σ, and z = ‖x − μ‖² / 2σ²."""

import numpy as np

from glassnet.engine import Array
from glassnet.engine.layers import Layer
from glassnet.engine.quick import dot, sum_rows


class Radial(Layer):
    kind = "radial"
    has_weights = False

    @staticmethod
    def w_rows(inputs: int) -> int:
        return inputs

    def forward(self, x: Array) -> Array:
        # Expanding the square needs no (rows, inputs, units) array; centring first keeps it accurate.
        middle = self.w.mean(axis=-1, keepdims=True)
        x = x - middle.mT
        centres = self.w - middle
        squared_distance = (
            (x * x).sum(axis=-1, keepdims=True)
            - 2.0 * dot(x, centres)
            + (centres * centres).sum(axis=-2, keepdims=True)
        )
        z: Array = np.maximum(squared_distance, 0.0) / (2.0 * self.b**2)
        return z

    def backward(self, x: Array, delta: Array) -> Array:
        """∂z/∂x = (x − μ) / σ²."""
        pull = delta / self.b**2
        upstream: Array = x * pull.sum(axis=-1, keepdims=True) - dot(pull, self.w.mT)
        return upstream

    def gradients(self, x: Array, z: Array, delta: Array) -> tuple[Array, Array]:
        """∂z/∂μ = (μ − x) / σ² and ∂z/∂σ = −2z / σ."""
        centres = (self.w * sum_rows(delta) - dot(x.mT, delta)) / self.b**2
        widths = -2.0 * sum_rows(delta * z) / self.b
        return centres, widths
