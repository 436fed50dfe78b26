"""The perceptron is one layer of step units, which have no slope to descend.

Its rule, w ← w + η(t − o)x and b ← b + η(t − o), is what gradient descent does to one row if δ is
taken to be o − t. So the rule is a δ, and the ordinary training loop does the rest.
"""

from glassnet.engine import Array
from glassnet.engine.activations import Step
from glassnet.engine.losses import Squared


class PerceptronRule(Squared):
    def delta(self, z: Array, a: Array, t: Array) -> Array:
        return a - t


PERCEPTRON_RULE = PerceptronRule(Step())
