"""UMAP (McInnes, Healy and Melville): a fuzzy graph of neighbours, laid out by sampled pulls and pushes.

Within a step each point moves itself only, and sees the others where the last step left them. So threads
cannot race, and a seed gives one layout.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy
from numpy import float32 as f32

from phrasescope.arrays import Floats, Ints, Sparse, csr
from phrasescope.numerics.compiled import inlined, kernel
from phrasescope.numerics.threads import thread_pool
from phrasescope.progress import Progress
from phrasescope.projection.settling import (
    SettlingSettings,
    calibrated_weights,
    edge_matrix,
    settle,
    thread_ranges,
)
from phrasescope.projection.word_map import Projection, neighbour_graph
from phrasescope.settings import setting
from phrasescope.spaces.space import Space

_NEGATIVES = 5
_LONGEST_MOVE = 4
_PULL, _PUSH = range(2)


@dataclass(frozen=True, kw_only=True)
class UmapSettings(SettlingSettings):
    neighbours: int = setting(15, "The size of each word's neighbourhood.", minimum=3, maximum=200)
    min_distance: float = setting(0.1, "How closely words may be packed.", minimum=0, maximum=1)


def umap_steps(space: Space, start: Floats, settings: UmapSettings, progress: Progress) -> Iterator[Floats]:
    """The positions after each step, as the rate falls to 0."""
    graph = fuzzy_graph(space, settings.neighbours, progress)
    edges = graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32), graph.data / graph.data.max()
    strengths = _strengths(*fit_curve(settings.min_distance))
    positions = start * f32(2.5)
    parts = thread_ranges(len(space))
    progress.stage("Running UMAP", settings.steps)
    with thread_pool() as pool:
        for step in range(settings.steps):
            moved = np.empty_like(positions)
            schedule = step, settings.steps, settings.seed
            for part in [
                pool.submit(_step, positions, edges, strengths, schedule, *part, moved) for part in parts
            ]:
                part.result()
            positions = moved
            yield positions


def fuzzy_graph(space: Space, neighbours: int, progress: Progress) -> Sparse:
    """A word counts as one of its own `neighbours`. The two views of an edge join as a + b − ab."""
    rows, distances = neighbour_graph(space, neighbours - 1, progress)
    target = np.log2(rows.shape[1] + 1)
    given = edge_matrix(rows, calibrated_weights(distances, lambda each: each.sum(axis=1), target, progress))
    return csr(given + given.T - given.multiply(given.T))


def fit_curve(min_distance: float) -> tuple[float, float]:
    """The a and b for which 1 / (1 + a·d^2b) is nearest to 1 up to `min_distance` and exp(−d) beyond."""
    distances = np.linspace(0, 3, 300)
    wanted = np.exp(-np.maximum(distances - min_distance, 0))
    a, b = scipy.optimize.curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, wanted)[0]
    return float(a), float(b)


def _strengths(a: float, b: float) -> Floats:
    """The pull and the push at each squared distance, by the top 16 bits of its float32. Powers are slow."""
    finite = np.arange(0x7F80, dtype=np.int32) << 16 | 0x8000
    squared = np.pad(finite.view(f32).astype(np.float64), (0, 0x80), "edge").clip(1e-12, 1e12)
    likeness = 1 / (1 + a * squared**b)
    return np.array([-2 * a * b * squared ** (b - 1) * likeness, 2 * b * likeness / (0.001 + squared)], f32)


@inlined
def _moved(x: f32, y: f32, other: Floats, strengths: Floats, rate: f32) -> tuple[f32, f32]:
    dx, dy = x - other[0], y - other[1]
    strength = strengths[f32(dx * dx + dy * dy).view(np.uint32) >> 16 & 0x7FFF]
    most = f32(_LONGEST_MOVE)
    return x + rate * max(min(strength * dx, most), -most), y + rate * max(min(strength * dy, most), -most)


@kernel
def _step(
    positions: Floats,
    edges: tuple[Ints, Ints, Floats],
    strengths: Floats,
    schedule: tuple[int, int, int],
    first: int,
    last: int,
    moved: Floats,
) -> None:
    """An edge of weight w is due in a share w of the steps. It pulls, and then random points push."""
    starts, columns, weights = edges
    step, steps, seed = schedule
    # Falling faster than umap-learn's straight line makes up for the older positions that points see here.
    rate = f32(0.5 * (1 - step / steps) ** 3)
    pulls, pushes = strengths[_PULL], strengths[_PUSH]
    for i in range(first, last):
        x, y = positions[i, 0], positions[i, 1]
        state = np.uint64((seed * steps + step) * len(positions) + i) * np.uint64(0x9E3779B97F4A7C15)
        for edge in range(starts[i], starts[i + 1]):
            if int(weights[edge] * (step + 1)) == int(weights[edge] * step):
                continue
            # Twice, since the edge also pulls this point when it is due at its other end.
            for _ in range(2):
                x, y = _moved(x, y, positions[columns[edge]], pulls, rate)
            for _ in range(_NEGATIVES):
                state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                j = (state >> np.uint64(32)) * np.uint64(len(positions)) >> np.uint64(32)
                if j != i:
                    x, y = _moved(x, y, positions[j], pushes, rate)
        moved[i, 0], moved[i, 1] = x, y


UMAP = Projection(
    name="umap",
    title="UMAP",
    summary="Draws tighter clusters than t-SNE, and keeps fewer of each word's closest neighbours.",
    settings=UmapSettings,
    project=partial(settle, umap_steps),
    settles=True,
)
