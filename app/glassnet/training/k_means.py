"""k-means: spread some centres over the rows, then move each to the mean of its rows until they settle.

A seed gives the centres that scikit-learn's `KMeans` gives, and stored runs rely on that. On tied rows, such
as a gate's corners, rounding picks the winner, so the order and the precision of each sum matter.
"""

import numpy as np

from glassnet.engine import Array

MOST_ROUNDS = 300
SETTLED = 1e-4  # the centres' squared movement in a round, as a share of a column's mean variance
CHUNK_ROWS = 256  # so that no table of every row by every centre is ever held


def k_means(rows: Array, count: int, seed: int) -> Array:
    """(count, columns), from (rows, columns) of which at least `count` are distinct."""
    rows = np.ascontiguousarray(rows)
    middle: Array = rows.mean(axis=0)
    centred = rows - middle  # distances lose fewer digits near the origin
    start = _spread_out(centred, count, np.random.RandomState(seed))
    return settle(centred, start) + middle


def settle(rows: Array, centres: Array) -> Array:
    """Lloyd's algorithm, from the given centres."""
    tolerance = SETTLED * rows.var(axis=0).mean()
    columns = np.ascontiguousarray(rows.T)
    for _ in range(MOST_ROUNDS):
        clusters = _nearest(rows, centres)
        _fill_empty(clusters, rows, centres)
        before = centres
        centres = _means(columns, clusters, before)
        if ((centres - before) ** 2).sum() <= tolerance:
            break
    return centres


def _spread_out(rows: Array, count: int, random: np.random.RandomState) -> Array:
    """Greedy k-means++: draw a few rows, favouring those far from any centre, and keep the best of them."""
    precise = rows.astype(float, copy=False)
    lengths = _squared_lengths(precise)
    ones = np.ones(len(rows), rows.dtype)

    def squared_distances(indices: np.ndarray | list[int]) -> Array:
        """(indices, rows), by |a − b|² = −2 a·b + |a|² + |b|²."""
        squares: Array = -2 * (precise[indices] @ precise.T) + lengths[indices, None] + lengths
        return np.maximum(squares, 0).astype(rows.dtype, copy=False)

    chosen = [random.choice(len(rows), p=ones / len(rows))]
    gaps = squared_distances(chosen)[0]  # from each row to its nearest centre
    total = gaps @ ones
    for _ in range(1, count):
        draws = total * random.uniform(size=2 + int(np.log(count)))
        candidates = np.searchsorted(gaps.cumsum()[:-1], draws)
        gaps_with_each = np.minimum(gaps, squared_distances(candidates))
        totals = gaps_with_each @ ones
        best = totals.argmin()
        chosen.append(candidates[best])
        gaps = gaps_with_each[best]
        total = totals[best]
    return rows[chosen]


def _nearest(rows: Array, centres: Array) -> np.ndarray:
    """Each row's nearest centre. A row's own length is the same for all of them, so it is left out."""
    lengths = _squared_lengths(centres)
    chunks = (rows[first : first + CHUNK_ROWS] for first in range(0, len(rows), CHUNK_ROWS))
    return np.concatenate([(lengths - 2 * (chunk @ centres.T)).argmin(axis=1) for chunk in chunks])


def _fill_empty(clusters: np.ndarray, rows: Array, centres: Array) -> None:
    """Give each cluster that has no row one of the rows farthest from their own centres."""
    empty = np.flatnonzero(np.bincount(clusters, minlength=len(centres)) == 0)
    if len(empty):
        gaps = ((rows - centres[clusters]) ** 2).sum(axis=1)
        farthest = gaps.argpartition(-len(empty))[-len(empty) :]
        clusters[farthest[::-1]] = empty


def _means(columns: Array, clusters: np.ndarray, centres: Array) -> Array:
    """The mean of each cluster. One that has just given away its only row keeps its centre."""
    sums = np.zeros((len(columns), len(centres)), columns.dtype)
    for column_sums, column in zip(sums, columns, strict=True):
        np.add.at(column_sums, clusters, column)
    sizes = np.bincount(clusters, minlength=len(centres))[:, None]
    shares = (1 / np.maximum(sizes, 1)).astype(columns.dtype)
    return np.where(sizes > 0, sums.T * shares, centres).copy(order="C")


def _squared_lengths(rows: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->i", rows, rows)
    return lengths
