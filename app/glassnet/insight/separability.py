"""Proof that no straight boundary parts two classes.

A boundary that has all of a class on one side has every weighted mean of that class there too. So if some
weighted mean of one class is also a weighted mean of the other, there is no such boundary. Least squares
proposes the weights, and they count only once they have been checked.
"""

import numpy as np

from glassnet.engine import Array

MOST_FITS = 30
NEGLIGIBLE = 1e-9  # a margin or a residual this small is a fit's rounding
ROUNDING = 1e-12  # the share of a sum's terms that may fail to cancel


def proved_inseparable(one: Array, other: Array) -> bool:
    """False if the rows are separable, and also in the rare case that no proof turns up."""
    if not (len(one) and len(other)):
        return False
    signed = _signed_rows(one, other)
    fitted = np.ones(len(signed), bool)
    for _ in range(MOST_FITS):
        boundary = np.linalg.lstsq(signed[fitted], np.ones(fitted.sum()))[0]
        margins = signed @ boundary
        misplaced = margins < NEGLIGIBLE
        if not misplaced.any():
            return False
        # A fit's residuals are orthogonal to its columns. If none is negative, they are the weights.
        residuals = 1 - margins
        weighted = fitted & (residuals > NEGLIGIBLE)
        if weighted.any() and _means_meet(signed[weighted], residuals[weighted]):
            return True
        fitted = misplaced | (fitted & (residuals > -NEGLIGIBLE))
    return False


def _signed_rows(one: Array, other: Array) -> Array:
    """Scaled rows with a 1 for the bias, negated for `other`: a boundary must make every product positive."""
    rows = np.vstack([one, other], dtype=float)
    rows -= np.median(rows, axis=0)
    sizes = np.abs(rows).max(axis=0)
    signed = np.column_stack([rows / np.where(sizes > 0, sizes, 1), np.ones(len(rows))])
    signed[len(one) :] *= -1
    return signed


def _means_meet(signed: Array, weights: Array) -> bool:
    """The weighted rows cancel in every column. In the bias column, that gives both classes equal weight."""
    return bool((np.abs(weights @ signed) <= ROUNDING * (weights @ np.abs(signed))).all())
