"""A run's history, thinned for plotting."""

from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from glassnet.insight.arrays import Doubles, Floats, floats
from glassnet.training.history import History, thin

Chart = Literal["loss", "accuracy"]
BUCKETS = 150


class Curve(TypedDict):
    epochs: Floats
    values: Doubles


class Curves(TypedDict):
    train: Curve
    validation: Curve


def curves(history: History, chart: Chart, zoom: tuple[float, float] | None = None) -> Curves:
    first, last = np.clip(np.add(zoom or (0, len(history)), (0, 2)), 0, len(history)).astype(int)

    def curve(name: str) -> Curve:
        values = history.series(name)[first:last]
        kept = np.arange(0) if np.isnan(values[:1]).all() else thin(values, BUCKETS)
        return Curve(epochs=floats(first + kept), values=values[kept])

    return Curves(train=curve(f"train_{chart}"), validation=curve(f"val_{chart}"))
