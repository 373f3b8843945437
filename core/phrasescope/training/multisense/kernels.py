"""The hot loops of `multisense`: a use's context, its sense posterior, and the steps that this weighs.

They work on a batch of words, numbered from 0. Use u is of word `owners[u]`, and sense k of word w has row
w·senses + k in every table of senses.
"""

import math
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import LANES, Floats, Ints
from phrasescope.numerics.compiled import inlined, kernel
from phrasescope.numerics.simd import load, splat, store, total
from phrasescope.spaces.senses import BESIDE, CONTEXT_PARTS

_NEGLIGIBLE = 0.01


class Terms(NamedTuple):
    """What each word adds to a context, as in `ContextModel`, in padded rows."""

    directions: Floats
    weights: Floats


class Batch(NamedTuple):
    """A row of `contexts` has a use's parts, each padded. `ranks` number the translations of each word."""

    owners: Ints
    contexts: Floats
    ranks: Ints


class Tallies(NamedTuple):
    """Besides its row of `contexts`, a sense has `uses[w, k]` and `translations[w, k]`, by rank.

    The last rank stands for no translation.
    """

    contexts: Floats
    uses: Floats
    translations: Floats


class SkipGram(NamedTuple):
    """`vectors` are the senses'. `keeps` is each word's chance to survive subsampling."""

    vectors: Floats
    outputs: Floats
    keeps: Floats
    window: int


@inlined
def _reach(windows: Ints, use: int, window: int) -> tuple[int, int]:
    middle = windows.shape[1] // 2
    low, high = middle, middle + 1
    while low > middle - window and windows[use, low - 1] >= 0:
        low -= 1
    while high <= middle + window and windows[use, high] >= 0:
        high += 1
    return low, high


@inlined
def _dot(first: Floats, row: int, second: Floats, other: int) -> float:
    products = splat(0)
    for at in range(0, first.shape[1], LANES):
        products = products + load(first, row, at) * load(second, other, at)
    dot: float = total(products)
    return dot


@inlined
def _add(target: Floats, row: int, scale: float, source: Floats, other: int) -> None:
    for at in range(0, target.shape[1], LANES):
        store(target, row, at, load(target, row, at) + splat(scale) * load(source, other, at))


@inlined
def _scale(table: Floats, row: int, scale: float) -> None:
    for at in range(0, table.shape[1], LANES):
        store(table, row, at, splat(scale) * load(table, row, at))


@kernel
def read_contexts(windows: Ints, terms: Terms, parts: Floats) -> None:
    """As `ContextModel.context` does, into `CONTEXT_PARTS` rows of zeros for each use."""
    (directions, weights), middle = terms, windows.shape[1] // 2
    for use in range(len(windows)):
        low, high = _reach(windows, use, middle)
        row = use * CONTEXT_PARTS
        for near in range(low, high):
            word = windows[use, near]
            if word != windows[use, middle]:
                _add(parts, row, weights[word] / abs(near - middle), directions, word)
                if abs(near - middle) == 1:
                    _add(parts, row + 1 + (near > middle), BESIDE, directions, word)
        _scale(parts, row, 1 / math.sqrt(_dot(parts, row, parts, row) + 1e-20))


@inlined
def _softmax(scores: Floats, row: int) -> None:
    best, mass = scores[row, 0], 0.0
    for k in range(scores.shape[1]):
        best = max(best, scores[row, k])
    for k in range(scores.shape[1]):
        scores[row, k] = math.exp(scores[row, k] - best)
        mass += scores[row, k]
    for k in range(scores.shape[1]):
        scores[row, k] /= mass


@kernel
def expect(batch: Batch, scores: Tallies, sums: Tallies, posteriors: Floats) -> None:
    """p(sense) ∝ exp(contexts·context + uses + translations) from `scores`. Add each use to `sums` by it."""
    (owners, contexts, ranks), senses = batch, posteriors.shape[1]
    for use in range(len(owners)):
        word, rank = owners[use], ranks[use]
        for k in range(senses):
            posteriors[use, k] = scores.uses[word, k] + scores.translations[word, k, rank]
            if posteriors[use, k] > -math.inf:
                posteriors[use, k] += _dot(scores.contexts, word * senses + k, contexts, use)
        _softmax(posteriors, use)
        for k in range(senses):
            if posteriors[use, k] > _NEGLIGIBLE:
                sums.uses[word, k] += posteriors[use, k]
                sums.translations[word, k, rank] += posteriors[use, k]
                _add(sums.contexts, word * senses + k, posteriors[use, k], contexts, use)


@kernel
def learn_pickers(batch: Batch, posteriors: Floats, pickers: Floats, biases: Floats, rate: float) -> None:
    """Descent on −Σₖ p(k) log softmax(pickers·context + biases)ₖ. A bias of −∞ shuts a sense out."""
    (owners, contexts, _), senses = batch, posteriors.shape[1]
    picked = np.empty((1, senses), np.float32)
    for use in range(len(owners)):
        word = owners[use]
        for k in range(senses):
            picked[0, k] = biases[word, k]
            if biases[word, k] > -math.inf:
                picked[0, k] += _dot(pickers, word * senses + k, contexts, use)
        _softmax(picked, 0)
        for k in range(senses):
            if biases[word, k] > -math.inf:
                _add(pickers, word * senses + k, rate * (posteriors[use, k] - picked[0, k]), contexts, use)


@kernel
def learn_vectors(
    windows: Ints, owners: Ints, posteriors: Floats, tables: SkipGram, negatives: Ints, rate: float
) -> None:
    """Descent on Σₖ p(k) Σ_c w_c·[−log σ(sₖ·c) − Σₙ log σ(−sₖ·n)], by the senses s alone.

    w_c is the chance that skip-gram would have had the word c in the window, after subsampling and drawing
    the window's size. A use has one row of `negatives` for its whole window.
    """
    (vectors, outputs, keeps, window), middle = tables, windows.shape[1] // 2
    senses, step = posteriors.shape[1], np.zeros((1, vectors.shape[1]), np.float32)
    for use in range(len(owners)):
        low, high = _reach(windows, use, window)
        for k in range(senses):
            if posteriors[use, k] <= _NEGLIGIBLE:
                continue
            row, weights = owners[use] * senses + k, 0.0
            _scale(step, 0, 0)
            for near in range(low, high):
                word = windows[use, near]
                weight = (near != middle) * keeps[word] * (1 - (abs(near - middle) - 1) / window)
                _add(step, 0, weight / (1 + math.exp(_dot(vectors, row, outputs, word))), outputs, word)
                weights += weight
            for negative in negatives[use]:
                pull = -weights / (1 + math.exp(-_dot(vectors, row, outputs, negative)))
                _add(step, 0, pull, outputs, negative)
            _add(vectors, row, rate * posteriors[use, k], step, 0)
