"""The real datasets that ship with scikit-learn, split into training, validation and test rows.

Its data files are read directly, because importing it takes over a second.
"""

from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from glassnet.data.dataset import Dataset, Rows, named_columns, numbered_rows
from glassnet.data.spec import RealName
from glassnet.data.splitting import shuffled_split

HELD_OUT = 0.2
DIGIT_SIDE = 8

CELL_MEASURES = (
    "radius",
    "texture",
    "perimeter",
    "area",
    "smoothness",
    "compactness",
    "concavity",
    "concave points",
    "symmetry",
    "fractal dimension",
)

# The files do not name their columns.
COLUMNS: dict[RealName, list[str]] = {
    "breast_cancer": [
        statistic.format(measure)
        for statistic in ("mean {}", "{} error", "worst {}")
        for measure in CELL_MEASURES
    ],
    "iris": ["sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)"],
    "wine": [
        "alcohol",
        "malic_acid",
        "ash",
        "alcalinity_of_ash",
        "magnesium",
        "total_phenols",
        "flavanoids",
        "nonflavanoid_phenols",
        "proanthocyanins",
        "color_intensity",
        "hue",
        "od280/od315_of_diluted_wines",
        "proline",
    ],
    "digits": [f"pixel_{row}_{column}" for row in range(DIGIT_SIDE) for column in range(DIGIT_SIDE)],
}

FILES: dict[RealName, str] = {
    "breast_cancer": "breast_cancer.csv",
    "iris": "iris.csv",
    "wine": "wine_data.csv",
    "digits": "digits.csv.gz",
}


@lru_cache(maxsize=8)
def real(name: RealName, seed: int) -> Dataset:
    rows, classes = _read(name)
    rest, test = shuffled_split(rows, HELD_OUT, seed)
    train, validation = shuffled_split(rest, HELD_OUT, seed)
    return Dataset(
        train=train,
        validation=validation,
        test=test,
        schema=named_columns(COLUMNS[name]),
        classes=tuple(classes),
        image_side=DIGIT_SIDE if name == "digits" else None,
    )


def _read(name: RealName) -> tuple[Rows, list[str]]:
    """The rows, and the names of their classes. Each line of a file ends with the index of its class."""
    path = Path(str(distribution("scikit-learn").locate_file("sklearn/datasets/data"))) / FILES[name]
    if name == "digits":
        cells = np.loadtxt(path, delimiter=",")
        classes = [str(digit) for digit in range(10)]
    else:
        heading, *lines = path.read_text(encoding="utf-8").splitlines()
        cells = np.loadtxt(lines, delimiter=",")
        classes = heading.split(",")[2:]  # after the counts of rows and columns
    return numbered_rows(cells[:, :-1], cells[:, -1]), classes
