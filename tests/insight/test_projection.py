import numpy as np
import pytest
from sklearn.decomposition import PCA

from glassnet.insight.projection import principal_components


@pytest.mark.parametrize("shape", [(200, 2), (200, 30), (5, 40)])
def test_the_components_their_signs_and_their_share_are_scikit_learns(shape):
    rows = np.random.default_rng(0).normal(3, np.arange(1, shape[1] + 1), shape)
    ours = principal_components(rows)
    theirs = PCA(2, svd_solver="full").fit(rows)
    np.testing.assert_allclose(ours.mean, theirs.mean_)
    np.testing.assert_allclose(ours.directions, theirs.components_, atol=1e-10)
    assert ours.explained == pytest.approx(theirs.explained_variance_ratio_.sum())
