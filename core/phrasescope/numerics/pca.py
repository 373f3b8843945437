"""Principal components, of rows as they are or of their directions.

A zero vector says nothing about its word, so it has no part in the components and is placed at the origin.

Not scikit-learn's, whose import alone takes over ten times as long as the first map of a dense space:
`./run bench scikit_learn` compares them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Matrix, dense, row_lengths, unit
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import SILENT, Progress

_STAGE = "Finding principal components"
_VALUES_AT_ONCE = 1 << 21
_ROWS_A_PRODUCT = 32
_EXACT_UP_TO = 1500
_EXTRA_DIRECTIONS = 20
_ITERATIONS = 12


@dataclass(frozen=True)
class Components:
    """`axes` has a row for each component, and `shares` the part of the variance that each explains.

    `by_direction` makes every vector count as a unit vector, as in a cosine.
    """

    mean: Floats
    axes: Floats
    shares: Floats
    by_direction: bool = True

    @classmethod
    def along(cls, directions: Floats) -> "Components":
        """Coordinates that are cosines with the given directions."""
        axes = unit(directions).astype(np.float32)
        return cls(np.zeros(axes.shape[1], np.float32), axes, np.zeros(len(axes)))

    def place(self, vectors: Matrix, progress: Progress = SILENT) -> Floats:
        """A row of coordinates for each vector, whether or not it was among those fitted."""
        placed = np.empty((len(self.axes), vectors.shape[0]), np.float32)
        origin = self.axes @ self.mean
        for rows, chunk in _chunks(vectors, progress):
            scales = _scales(chunk, self.by_direction)
            placed[:, rows] = (chunk @ self.axes.T).T * scales - origin[:, None] * (scales > 0)
        return placed.T

    def pick(self, components: list[int]) -> "Components":
        return replace(self, axes=self.axes[components], shares=self.shares[components])


class _Found(NamedTuple):
    """`axes` may have any length, and `total` is the variance along all directions together."""

    mean: Floats
    variances: Floats
    axes: Floats
    total: float


def principal_components(
    vectors: Matrix, count: int = 2, progress: Progress = SILENT, *, by_direction: bool = True
) -> Components:
    """Always `count` components: those that the data lacks are zero. Equal input gives equal signs."""
    size, dimensions = vectors.shape
    method = _by_rows if size <= dimensions else _by_columns
    if min(size, dimensions) > _EXACT_UP_TO:
        method = _by_iteration
    mean, variances, axes, total = method(vectors, count, by_direction, progress)
    # Less than this is rounding, which grows with the rows' length even if they hardly differ.
    real = np.flatnonzero(variances > 1e-6 * max(total, 1e-3 * (total + float(mean @ mean))))
    padded, shares = np.zeros((count, dimensions), np.float32), np.zeros(count)
    signs = np.sign(axes[real, np.abs(axes[real]).argmax(axis=1)])
    padded[real], shares[real] = unit(axes[real]) * signs[:, None], variances[real] / total
    return Components(mean.astype(np.float32), padded, shares, by_direction)


def _by_columns(vectors: Matrix, count: int, by_direction: bool, progress: Progress) -> _Found:
    """From the covariance of the columns, for a long matrix."""
    dimensions, first = vectors.shape[1], dense(vectors[:256])
    # Products are taken about a rough mean, which keeps float32 precise when all rows point one way.
    origin = _mean(first, _scales(first, by_direction))
    used, sums, products = 0, np.zeros(dimensions), np.zeros((dimensions, dimensions))
    progress.stage(_STAGE, vectors.shape[0])
    for _, chunk in _chunks(vectors, progress):
        scales = _scales(chunk, by_direction)
        rows = dense(chunk) * scales[:, None]
        rows -= origin
        rows[scales == 0] = 0
        used += int(np.count_nonzero(scales))
        sums += np.ones(len(rows), rows.dtype) @ rows
        products += rows.T @ rows
    offset = sums / max(used, 1)
    covariance = products / max(used, 1) - np.outer(offset, offset)
    return _Found(origin + offset, *_leading(covariance, count, progress), float(covariance.trace()))


def _by_rows(vectors: Matrix, count: int, by_direction: bool, progress: Progress) -> _Found:
    """From the dot products of the rows, for a wide matrix."""
    size, scales = vectors.shape[0], _scales(vectors, by_direction).astype(np.float64)
    precise: Any = vectors.astype(np.float64)
    transposed = precise.T if isinstance(precise, np.ndarray) else precise.T.tocsr()
    dots = np.empty((size, size))
    for start in range(0, size, _ROWS_A_PRODUCT):
        progress.check()
        rows = slice(start, start + _ROWS_A_PRODUCT)
        dots[rows] = dense(precise[rows] @ transposed) * np.outer(scales[rows], scales)
    weights = (scales > 0) / max(int(np.count_nonzero(scales)), 1)
    to_mean = dots @ weights
    centred = (dots - to_mean - to_mean[:, None] + to_mean @ weights) * np.sqrt(np.outer(weights, weights))
    variances, mixes = _leading(centred, count, progress)
    return _Found(_mean(precise, scales), variances, (mixes * scales) @ precise, float(centred.trace()))


def _by_iteration(vectors: Matrix, count: int, by_direction: bool, progress: Progress) -> _Found:
    """Subspace iteration, for a matrix that is both long and wide."""
    size, dimensions = vectors.shape
    scales = _scales(vectors, by_direction)
    mean, weights = _mean(vectors, scales), scales**2 / max(int(np.count_nonzero(scales)), 1)
    image = np.random.default_rng(0).standard_normal((dimensions, count + _EXTRA_DIRECTIONS), np.float32)
    progress.stage(_STAGE, size * _ITERATIONS)
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(image)[0]
        image = -np.outer(mean, mean @ basis)
        for rows, chunk in _chunks(vectors, progress):
            image += chunk.T @ (chunk @ basis * weights[rows, None])
    variances, turns = _leading(basis.T @ image, count, progress)
    return _Found(mean, variances, turns @ basis.T, float(weights @ row_lengths(vectors) ** 2 - mean @ mean))


def _leading(symmetric: Floats, count: int, progress: Progress) -> tuple[Floats, Floats]:
    """The largest eigenvalues, and their eigenvectors as rows."""
    values, columns = cancellable(progress, np.linalg.eigh, symmetric)
    return values[::-1][:count], columns.T[::-1][:count]


def _mean(vectors: Matrix, scales: Floats) -> Floats:
    mean: Floats = (scales / max(int(np.count_nonzero(scales)), 1)) @ vectors
    return mean


def _scales(vectors: Matrix, by_direction: bool) -> Floats:
    """What each row is multiplied by. That is 0 for a zero row, and for no other."""
    lengths = row_lengths(vectors)
    scales: Floats = np.divide(
        1, lengths if by_direction else 1, out=np.zeros_like(lengths), where=lengths > 0
    )
    return scales


def _chunks(vectors: Matrix, progress: Progress) -> Iterator[tuple[slice, Matrix]]:
    size = vectors.shape[0]
    step = max(_VALUES_AT_ONCE // min(vectors.shape[1], _EXACT_UP_TO), 1)
    for start in range(0, size, step):
        rows = slice(start, min(start + step, size))
        yield rows, vectors[rows]
        progress.advance(rows.stop - start)
