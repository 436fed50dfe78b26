"""Starting weights. Biases always start at 0.

Equal weights give every neuron of a layer the same gradient, so they stay copies of each other.
Random ones break the tie, and Xavier and He scale them so that signals keep their size in depth.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.random import RandomState

from glassnet.engine import Array
from glassnet.engine.network import Plan, blocks

InitName = Literal["zeros", "ones", "normal", "xavier", "he"]

INITIALISERS: dict[InitName, Callable[[RandomState, int, int], Array]] = {
    "zeros": lambda random, inputs, units: np.zeros((inputs, units)),
    "ones": lambda random, inputs, units: np.ones((inputs, units)),
    "normal": lambda random, inputs, units: random.randn(inputs, units),
    "xavier": lambda random, inputs, units: random.randn(inputs, units) * np.sqrt(2 / (inputs + units)),
    "he": lambda random, inputs, units: random.randn(inputs, units) * np.sqrt(2 / inputs),
}


def initial_parameters(plan: Plan, init: InitName, seed: int) -> Array:
    """Draw each layer's W in order. An RBF layer is left at zero: its centres come from data."""
    random = RandomState(seed)
    parameters = np.zeros(sum(layer.size for layer in plan))
    for layer, block in zip(plan, blocks(plan, parameters), strict=True):
        if layer.kind.has_weights:
            block[:-1] = INITIALISERS[init](random, *block[:-1].shape)
    return parameters
