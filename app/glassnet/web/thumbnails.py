"""Small pictures of the built-in 2-D sets, as SVG paths in a 40 × 40 box with y pointing up."""

from functools import cache

import numpy as np

from glassnet.data.generated import TOYS
from glassnet.data.loading import load
from glassnet.data.spec import Data, DataName

BOX = 40
POINTS = 120


@cache
def thumbnails() -> dict[DataName, list[str]]:
    """For each set, one path of dots per colour."""
    return {name: _paths(name) for name in TOYS}


def _paths(name: DataName) -> list[str]:
    _, dataset = load(Data(name=name))
    rows = dataset.train.take(slice(POINTS))
    low, high = dataset.extent or (0, 1)
    x = rows.x if rows.x.shape[1] == 2 else np.column_stack([rows.x, 3 * rows.y])
    across, up = ((x - low) / (high - low) * BOX).T
    colours = rows.y if dataset.classes else rows.y > 0
    return [
        "".join(
            f"M{u:.1f} {BOX - v:.1f}h0" for u, v in zip(across[colours == c], up[colours == c], strict=True)
        )
        for c in range(max(2, len(dataset.classes)))
    ]
