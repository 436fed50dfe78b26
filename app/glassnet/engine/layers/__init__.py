"""A layer turns its inputs X (rows, inputs) into sums Z (rows, units). Each kind has a file here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from glassnet.engine import Array
from glassnet.engine.activations import Activation


@dataclass(frozen=True, slots=True)
class Layer(ABC):
    w: Array  # (`w_rows`, units)
    b: Array  # (1, units)
    activation: Activation

    kind: ClassVar[str]
    has_weights: ClassVar[bool]  # whether `w` is drawn at random, and counts towards the penalty

    @staticmethod
    @abstractmethod
    def w_rows(inputs: int) -> int:
        """How many entries of `w` each unit has."""

    @abstractmethod
    def forward(self, x: Array) -> Array:
        """The sums Z."""

    @abstractmethod
    def backward(self, x: Array, delta: Array) -> Array:
        """∂L/∂X, given δ = ∂L/∂Z."""

    @abstractmethod
    def gradients(self, x: Array, z: Array, delta: Array) -> tuple[Array, Array]:
        """∂L/∂w and ∂L/∂b, summed over the rows."""
