"""The real datasets that ship with scikit-learn, split into training, validation and test rows."""

from functools import lru_cache

import numpy as np

from glassnet.data.dataset import Dataset, Rows, named_columns, numbered_rows
from glassnet.data.spec import RealName

HELD_OUT = 0.2


@lru_cache(maxsize=8)
def real(name: RealName, seed: int) -> Dataset:
    from sklearn import datasets  # takes over a second, so only when needed
    from sklearn.model_selection import train_test_split

    def split(rows: Rows) -> tuple[Rows, Rows]:
        order = np.arange(len(rows))
        kept, held = train_test_split(order, stratify=rows.y, test_size=HELD_OUT, random_state=seed)
        return rows.take(kept), rows.take(held)

    source = getattr(datasets, f"load_{name}")()
    rest, test = split(numbered_rows(source.data.astype(float), source.target.astype(float)))
    train, validation = split(rest)
    return Dataset(
        train=train,
        validation=validation,
        test=test,
        schema=named_columns(map(str, source.feature_names)),
        classes=tuple(map(str, source.target_names)),
        image_side=8 if name == "digits" else None,
    )
