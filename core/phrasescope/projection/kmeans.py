"""Spherical k-means: clusters of unit vectors, each vector in that of the centre nearest by cosine."""

import numpy as np

from phrasescope.arrays import Floats, Ints, unit
from phrasescope.progress import Progress

# Up to this many points, several numbers of clusters and several starts are tried.
_SHORT_LIST = 200
_STARTS = 6
_MOST_STEPS = 40


def cluster_numbers(directions: Floats, most: int, progress: Progress) -> Ints:
    """Each row's cluster, numbered from 0 without gaps. There are √(rows / 2) clusters or, of a short list,
    up to twice as many if that sets them further apart.
    """
    size, random = len(directions), np.random.default_rng(0)
    count = min(round(np.sqrt(size / 2)), most)
    if size > _SHORT_LIST or count < 2:
        return _settled(directions, count, random, progress)
    # The same cosines, in no more dimensions than there are rows.
    directions = np.asarray(np.linalg.qr(directions.T, mode="r")).T
    counts = range(count, min(2 * count, size // 2, most) + 1)
    tried = (_settled(directions, each, random, progress) for each in counts for _ in range(_STARTS))
    return max(tried, key=lambda numbers: silhouette(directions, numbers))


def silhouette(directions: Floats, numbers: Ints) -> float:
    """The mean of (b − a) / max(a, b), where a is a row's mean cosine distance to the rest of its cluster
    and b that to the nearest other cluster. A row that is alone counts as 0.
    """
    rows, members = np.arange(len(numbers)), np.eye(numbers.max() + 1)[numbers]
    sizes = members.sum(axis=0)
    if len(sizes) == 1:
        return 0.0
    totals = sizes - directions @ (directions.T @ members)
    within = totals[rows, numbers] / np.maximum(sizes[numbers] - 1, 1)
    between = np.where(members > 0, np.inf, totals / sizes).min(axis=1)
    widths = (between - within) / np.maximum(np.maximum(within, between), 1e-12)
    return float((widths * (sizes[numbers] > 1)).mean())


def _settled(directions: Floats, count: int, random: np.random.Generator, progress: Progress) -> Ints:
    """Started as k-means++ is. A cluster that ends up empty is dropped."""
    centres = directions[[random.integers(len(directions))]]
    for _ in range(count - 1):
        gaps = np.square(1 - (directions @ centres.T).max(axis=1), dtype=np.float64) + 1e-12
        centres = np.vstack([centres, directions[random.choice(len(gaps), p=gaps / gaps.sum())]])
    for _ in range(_MOST_STEPS):
        progress.check()
        numbers = (directions @ centres.T).argmax(axis=1)
        before, centres = centres, unit(np.eye(len(centres), dtype=np.float32)[numbers].T @ directions)
        if np.array_equal(before, centres):
            break
    return np.unique(numbers, return_inverse=True)[1]
