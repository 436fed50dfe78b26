from typing import get_args

import numpy as np
import pytest
from sklearn import datasets
from sklearn.model_selection import train_test_split

from glassnet.data.dataset import numbered_rows
from glassnet.data.real import real
from glassnet.data.spec import RealName
from glassnet.data.splitting import shuffled_split


@pytest.mark.parametrize("name", get_args(RealName))
def test_a_real_set_has_scikit_learns_names_rows_and_splits(name):
    source = getattr(datasets, f"load_{name}")()
    y = source.target.astype(float)
    for seed in (*range(20), 42, 2**32 - 1):
        data = real(name, seed)
        assert data.columns == list(source.feature_names)
        assert data.classes == tuple(map(str, source.target_names))
        rest, test = train_test_split(np.arange(len(y)), stratify=y, test_size=0.2, random_state=seed)
        train, validation = train_test_split(rest, stratify=y[rest], test_size=0.2, random_state=seed)
        for rows, expected in ((data.train, train), (data.validation, validation), (data.test, test)):
            np.testing.assert_array_equal(rows.row_numbers, expected + 1, strict=True)
            np.testing.assert_array_equal(rows.x, source.data[expected], strict=True)
            np.testing.assert_array_equal(rows.y, y[expected], strict=True)


def test_classes_of_equal_size_draw_lots_as_in_scikit_learn():
    for seed in range(300):
        random = np.random.default_rng(seed)
        sizes = random.choice([10, 11, 17, 49], random.integers(2, 8))
        y = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
        share = random.choice([0.1, 0.2, 0.35, 0.5])
        rows = numbered_rows(y[:, None], y)
        expected = train_test_split(rows.row_numbers, stratify=y, test_size=share, random_state=seed)
        for part, numbers in zip(shuffled_split(rows, share, seed), expected, strict=True):
            assert part.row_numbers.tolist() == numbers.tolist()
