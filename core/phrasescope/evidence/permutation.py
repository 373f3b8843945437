"""A permutation test of whether groups of vectors have one mean, for many sets of vectors at once.

The statistic is the sum of squares between the groups. P-values are counted, not fitted: a set is shuffled
until chance has matched it often enough (Besag & Clifford 1991), so only the few that matter take long.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import LANES, Floats, Ints, padded
from phrasescope.numerics.compiled import inlined, kernel
from phrasescope.numerics.sampling import random_bits
from phrasescope.numerics.simd import borrowed, load, splat, total
from phrasescope.numerics.threads import map_on_threads, one_blas_thread
from phrasescope.progress import Progress

_ENOUGH_MATCHES = 20
_FIRST_SHUFFLES, _GROWTH = 400, 4
#: Shuffling stops once a q-value is this small, so smaller ones are upper bounds.
FINEST_Q = 0.005


class Tested(NamedTuple):
    """For each set. `effects` is the share of its variance that the groups explain, beyond chance."""

    effects: Floats
    p: Floats
    q: Floats


def permutation_tests(
    sample: Callable[[int], tuple[Floats, Ints]], count: int, seed: int, progress: Progress
) -> Tested:
    """`sample(i)` gives the vectors of set i and their groups, and must give the same again."""
    effects, matches, shuffles = np.zeros(count), np.zeros(count, np.int64), np.zeros(count, np.int64)

    def run(at: int) -> None:
        vectors, groups = sample(at)
        sizes = np.bincount(groups)
        order, sizes = np.lexsort((groups, sizes[groups])), np.sort(sizes[sizes > 0])
        vectors = padded(vectors - vectors.mean(axis=0)) if len(sizes) else vectors
        stream = int(np.random.SeedSequence([seed, at, limit]).generate_state(1, np.uint64)[0] >> 1)
        observed, matched, done = _shuffle(
            vectors, order, sizes, limit - shuffles[at], _ENOUGH_MATCHES - matches[at], stream
        )
        matches[at] += matched
        shuffles[at] += done
        if done and len(sizes) > 1 and (squares := np.square(vectors).sum()) > 0:
            chance = (len(sizes) - 1) / (len(order) - 1)
            effects[at] = max((observed / squares - chance) / (1 - chance), 0)
        progress.advance()

    unsettled, limit = np.arange(count), _FIRST_SHUFFLES
    while len(unsettled):
        progress.stage(f"Testing {len(unsettled):,} words", len(unsettled))
        with one_blas_thread:
            map_on_threads(run, unsettled.tolist())
        is_open = matches < _ENOUGH_MATCHES
        p = (matches + is_open) / (shuffles + is_open)
        q = benjamini_hochberg(p)
        unsettled = np.flatnonzero(is_open & (q > FINEST_Q) & (shuffles < count / FINEST_Q))
        limit = min(limit * _GROWTH, int(count / FINEST_Q) + 1)
    return Tested(effects, p, q)


def benjamini_hochberg(p: Floats) -> Floats:
    """SciPy has this too, but `scipy.stats` takes longer to import than a small comparison to run."""
    order, q = np.argsort(-p), np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q


@kernel
def _shuffle(
    vectors: Floats, order: Ints, sizes: Ints, most: int, enough: int, seed: int
) -> tuple[float, int, int]:
    """The statistic of `order`, how many shuffles reached it, and how many were made. `sizes` rise."""
    vectors, order, sizes = borrowed((vectors, order, sizes))
    observed = _between(vectors, order, sizes)
    drawn = sizes[:-1].sum()
    matched = done = 0
    while done < most and matched < enough:
        for at in range(drawn):
            other = at + (((random_bits(seed, done * drawn + at) >> 31) * (len(order) - at)) >> 32)
            order[at], order[other] = order[other], order[at]
        # The same groups in another order differ by rounding, and must count as a match.
        matched += _between(vectors, order, sizes) >= observed * (1 - 1e-4) - 1e-9
        done += 1
    return observed, matched, done


@inlined
def _between(vectors: Floats, order: Ints, sizes: Ints) -> float:
    """Σ ‖sum of a group‖² / its size. The vectors add up to 0, so the others' sums give the last one's."""
    squares = splat(0)
    for at in range(0, vectors.shape[1], LANES):
        others, first = splat(0), 0
        for size in sizes[:-1]:
            # Two sums, so that one addition need not wait for the last.
            evens, odds = load(vectors, order[first], at) * splat(size & 1), splat(0)
            for member in range(first + (size & 1), first + size, 2):
                evens = evens + load(vectors, order[member], at)
                odds = odds + load(vectors, order[member + 1], at)
            summed = evens + odds
            squares = squares + summed * summed * splat(1 / size)
            others, first = others + summed, first + size
        squares = squares + others * others * splat(1 / max(len(order) - first, 1))
    return float(total(squares))
