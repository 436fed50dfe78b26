"""The neural network itself, in NumPy alone.

Rows are samples, so a layer is Z = X @ W + b, then A = f(Z). Every formula also accepts leading
axes on the parameters, which runs a whole stack of networks through the same lines.

Read in this order: activations, layers, network, losses, perceptron, optimisers, penalty,
initialisers.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Scalar = float | Array  # a column of values gives each network of a stack its own
