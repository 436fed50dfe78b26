"""Regularisation adds (l1·Σ|w| + l2/2·Σw²) / N to the loss, for N training rows.

Only the weights of dense layers count: biases, centres and widths are exempt.
"""

from dataclasses import dataclass

import numpy as np

from glassnet.engine import Array, Scalar
from glassnet.engine.network import Plan, blocks


@dataclass(frozen=True)
class Penalty:
    l1: Scalar
    l2: Scalar
    share: Array  # 1/N for a parameter that counts, 0 for one that is exempt

    def value(self, parameters: Array) -> Array:
        value: Array = ((self.l1 * np.abs(parameters) + self.l2 / 2 * parameters**2) * self.share).sum(
            axis=-1
        )
        return value

    def gradient(self, parameters: Array) -> Array:
        gradient: Array = (self.l1 * np.sign(parameters) + self.l2 * parameters) * self.share
        return gradient


def penalty_shares(plan: Plan, rows: int) -> Array:
    share = np.zeros(sum(layer.size for layer in plan))
    for layer, block in zip(plan, blocks(plan, share), strict=True):
        if layer.kind.has_weights:
            block[:-1] = 1 / rows
    return share
