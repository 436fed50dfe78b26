"""Between a dataset's own units and a network's inputs and outputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from glassnet.data.dataset import Rows, as_columns, flat_if_single
from glassnet.engine import Array
from glassnet.engine.activations import OutputName
from glassnet.engine.losses import CROSS_ENTROPY

FeatureName = Literal["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"]

FEATURES: dict[FeatureName, Callable[[Array], Array]] = {
    "x1": lambda x: x[:, 0],
    "x2": lambda x: x[:, 1],
    "x1^2": lambda x: x[:, 0] ** 2,
    "x2^2": lambda x: x[:, 1] ** 2,
    "x1*x2": lambda x: x[:, 0] * x[:, 1],
    "sin(x1)": lambda x: np.sin(x[:, 0]),
    "sin(x2)": lambda x: np.sin(x[:, 1]),
}


def features_for(columns: int) -> list[FeatureName]:
    """Derived features exist for data with one or two columns."""
    return [name for name in FEATURES if columns == 2 or (columns == 1 and "x2" not in name)]


class Scaler(NamedTuple):
    mean: Array | float = 0.0
    spread: Array | float = 1.0

    def apply(self, values: Array) -> Array:
        return (values - self.mean) / self.spread

    def undo(self, values: Array) -> Array:
        return values * self.spread + self.mean


def standardiser(values: Array) -> Scaler:
    spread = values.std(axis=0)
    varies = (np.ptp(values, axis=0) > 0) & (spread > 0) & np.isfinite(spread)
    return Scaler(values.mean(axis=0), np.where(varies, spread, 1.0))


@dataclass(frozen=True, eq=False)
class Encoder:
    features: Sequence[FeatureName] | None  # None passes every column through
    classes: int  # 0 for regression
    target_count: int
    output: OutputName
    x_scaler: Scaler
    y_scaler: Scaler

    @property
    def outputs(self) -> int:
        return self.classes if self.classes > 2 or self.output == "softmax" else self.target_count

    @property
    def off(self) -> float:
        """The target of an output whose class is absent; a present one is 1."""
        return -1.0 if self.output == "tanh" else 0.0

    @property
    def gives_probabilities(self) -> bool:
        return bool(self.classes) and self.output in CROSS_ENTROPY

    def inputs(self, x: Array) -> Array:
        return self.x_scaler.apply(_derive(x, self.features))

    def targets(self, y: Array) -> Array:
        if not self.classes:
            return as_columns(self.y_scaler.apply(y))
        stands_for = np.arange(self.classes)[-self.outputs :]  # a lone output stands for class 1
        return np.where(y[:, None] == stands_for, 1.0, self.off)

    def predictions(self, z: Array, a: Array) -> np.ndarray:
        """What it says `y` is, from the output layer's sums and activations."""
        if not self.classes:
            return self.y_scaler.undo(flat_if_single(a))
        if self.outputs == 1:
            return a[..., 0] >= (1.0 + self.off) / 2
        winners: np.ndarray = z.argmax(axis=-1)  # saturated activations tie; their sums do not
        return winners


def fit_encoder(
    train: Rows, classes: int, features: Sequence[FeatureName] | None, output: OutputName, scale: bool
) -> Encoder:
    x_scaler = standardiser(_derive(train.x, features)) if scale else Scaler()
    y_scaler = standardiser(train.y) if scale and not classes else Scaler()
    return Encoder(features, classes, train.y_columns.shape[1], output, x_scaler, y_scaler)


def _derive(x: Array, features: Sequence[FeatureName] | None) -> Array:
    return x if features is None else np.column_stack([FEATURES[name](x) for name in features])
