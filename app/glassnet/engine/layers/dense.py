"""Every unit weighs every input: Z = X @ W + b."""

from glassnet.engine import Array
from glassnet.engine.layers import Layer
from glassnet.engine.quick import dot, sum_rows


class Dense(Layer):
    kind = "dense"
    has_weights = True

    @staticmethod
    def w_rows(inputs: int) -> int:
        return inputs

    def forward(self, x: Array) -> Array:
        z = dot(x, self.w)
        z += self.b
        return z

    def backward(self, x: Array, delta: Array) -> Array:
        return dot(delta, self.w.mT)

    def gradients(self, x: Array, z: Array, delta: Array) -> tuple[Array, Array]:
        return dot(x.mT, delta), sum_rows(delta)
