"""Each word's uses as a mixture of senses under a stick-breaking prior.

A word's strongest split is often between two topics of one sense. So its uses are first parted into more
clusters than it has senses, and those that are alike then become one.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats, Ints, padded_table
from phrasescope.settings import setting
from phrasescope.training.multisense.kernels import Batch, Tallies, expect
from phrasescope.training.settings import (
    CorpusSettings,
    epochs_setting,
    negatives_setting,
    rate_setting,
    subsample_setting,
    window_setting,
)

# The precision of the Gaussian around a sense's mean context, for each dimension that a word has.
# Fewer dimensions than the least would blur all clusters into one.
_SHARPNESS, _LEAST_DIMENSIONS = 0.45, 50
# A translation says more about a sense than the context does, so its log likelihood counts this many times.
_TRANSLATION_WEIGHT = 2.5
# A sense's translations start as this many uses that are translated as the word is in general.
_SMOOTHING = 2.0
_CLUSTERS, _ITERATIONS = 12, 8
_FIRST_LEAN = 20
# At 0, fixed expressions stay as senses. At 1, only senses of like frequency do.
_SIZE_POWER = 0.45
# In units of a context's mean variance. Full whitening would raise the noise.
_RIDGE = 2
_TRANSLATIONS, _LISTED_TRANSLATIONS = 32, 5


@dataclass(frozen=True, kw_only=True)
class MultisenseSettings(CorpusSettings):
    dimensions: int = setting(100, "How many numbers a word's vector has.", minimum=2, maximum=1024)
    window: int = window_setting(10)
    epochs: int | None = epochs_setting()
    senses: int = setting(5, "The most senses that a word can have.", minimum=2, maximum=10)
    likeness: float = setting(
        0.4,
        "Senses that are more alike than this become one. Raise it for finer senses.",
        minimum=0,
        maximum=1,
    )
    parallel: bool | None = setting(
        None,
        "Whether the files hold a translation. Auto takes |||, or columns or files in two languages, as one.",
    )
    sense_count: int = setting(20, "How often a sense must occur to be kept.", minimum=2, advanced=True)
    alpha: float = setting(
        0.1, "How readily the stick-breaking prior opens a sense.", minimum=0.001, maximum=100, advanced=True
    )
    negatives: int = negatives_setting()
    subsample: float = subsample_setting()
    learning_rate: float = rate_setting(0.025)


def stick_breaking(uses: Floats, alpha: float) -> Floats:
    """E log πₖ for πₖ = βₖ·Π(1 − earlier β) and βₖ ~ Beta(1 + nₖ, α + Σ later n), commonest first."""
    from scipy.special import digamma

    order = np.argsort(-uses, axis=1, kind="stable")
    counts = np.take_along_axis(uses, order, axis=1).astype(np.float64)
    later = np.maximum(counts.sum(axis=1, keepdims=True) - counts.cumsum(axis=1), 0)
    whole = digamma(1 + counts + alpha + later)
    left = digamma(alpha + later) - whole
    ranked = digamma(1 + counts) - whole + left.cumsum(axis=1) - left
    return np.take_along_axis(ranked, np.argsort(order, axis=1), axis=1)


class Metric(NamedTuple):
    """Clusters are compared by (context − `centre`) @ `whitening`, whose mean square is `noise`."""

    centre: Floats
    whitening: Floats
    noise: float

    @classmethod
    def of(cls, contexts: Floats, numbers: int) -> Self:
        """Plays down the directions in which contexts vary most, as they do within one sense too.

        A context has so many `numbers` besides its padding.
        """
        centre = contexts.mean(axis=0)
        covariance = (contexts.T @ contexts / len(contexts) - np.outer(centre, centre)).astype(np.float64)
        ridge = _RIDGE * np.trace(covariance) / numbers + 1e-5
        inverse = np.linalg.inv(covariance + ridge * np.eye(len(covariance)))
        return cls(
            centre, np.linalg.cholesky(inverse).astype(np.float32), float(np.vdot(inverse, covariance))
        )


def rank_translations(owners: Ints, links: Ints) -> tuple[Ints, Ints]:
    """A row of its commonest foreign words for each word, and each use's place in that row, or the last."""
    linked = links >= 0
    keys = owners[linked].astype(np.int64) << 32 | links[linked]
    pairs, numbers, counts = np.unique(keys, return_inverse=True, return_counts=True)
    words = pairs >> 32
    places = np.argsort(np.lexsort((-counts, words))) - np.searchsorted(words, words)
    last = min(int(places.max(initial=-1)) + 1, _TRANSLATIONS)
    foreign, ranks = np.zeros((owners[-1] + 1, last + 1), np.int64), np.full(len(owners), last)
    foreign[words, np.minimum(places, last)] = pairs & 0xFFFFFFFF
    ranks[linked] = np.minimum(places, last)[numbers]
    return foreign, ranks


class Mixture:
    """Of a batch of words. `sums` has each cluster's contexts, uses and translations."""

    def __init__(self, batch: Batch, foreign: Ints, metric: Metric, settings: MultisenseSettings) -> None:
        self._foreign, self._metric, self._settings = foreign, metric, settings
        self.sums = self.expect(batch, self._first_scores(batch))[0]
        for _ in range(_ITERATIONS):
            self.sums = self.expect(batch)[0]
        self._merge()

    def expect(self, batch: Batch, scores: Tallies | None = None) -> tuple[Tallies, Floats]:
        """The clusters' new sums, and each use's posterior."""
        sums, posteriors = self._empty(), np.empty((len(batch.owners), _CLUSTERS), np.float32)
        expect(batch, scores or self._scores(), sums, posteriors)
        return sums, posteriors

    def translations(self, word: int, sense: int) -> Ints:
        """The foreign words that a sense was linked to most, without the stray ones."""
        counts = self.sums.translations[word, sense, :-1]
        best = np.argsort(-counts, kind="stable")[:_LISTED_TRANSLATIONS]
        rows: Ints = self._foreign[word, best[counts[best] > max(1, 0.03 * counts.sum())]]
        return rows

    def _empty(self) -> Tallies:
        words, ranks = self._foreign.shape
        return Tallies(
            padded_table(words * _CLUSTERS, len(self._metric.centre)),
            np.zeros((words, _CLUSTERS), np.float32),
            np.zeros((words, _CLUSTERS, ranks), np.float32),
        )

    def _first_scores(self, batch: Batch) -> Tallies:
        """Random directions from a word's mean part its uses, but its commonest translations get one each."""
        scores, random = self._empty(), np.random.default_rng(self._settings.seed)
        directions = random.standard_normal((_CLUSTERS, batch.contexts.shape[1]), np.float32)
        _, firsts, counts = np.unique(batch.owners, return_index=True, return_counts=True)
        scores.contexts[:] = np.tile(directions, (len(counts), 1))
        scores.uses[:] = -np.add.reduceat(batch.contexts @ directions.T, firsts) / counts[:, None]
        scores.translations[:, :, :-1] = _FIRST_LEAN * np.eye(_CLUSTERS, self._foreign.shape[1] - 1)
        return scores

    def _scores(self) -> Tallies:
        """log p(sense) + log p(context | sense) + log p(translation | sense), in parts, for `expect`."""
        contexts, uses, counts = self.sums.contexts, self.sums.uses, self.sums.translations[:, :, :-1]
        means = contexts / np.maximum(uses.reshape(-1, 1), 1e-9)
        precision = _SHARPNESS * max(self._settings.dimensions, _LEAST_DIMENSIONS)
        squares = np.einsum("ij,ij->i", means, means).reshape(uses.shape)
        offsets = stick_breaking(uses, self._settings.alpha) - precision / 2 * squares
        translated = counts.sum(axis=2, keepdims=True)
        usual = (counts.sum(axis=1, keepdims=True) + 1e-3) / (translated.sum(axis=1, keepdims=True) + 1e-3)
        translations = np.zeros_like(self.sums.translations)
        translations[:, :, :-1] = np.log((counts + _SMOOTHING * usual) / (translated + _SMOOTHING))
        return Tallies(
            precision * means,
            np.where(uses > 0, offsets, -np.inf).astype(np.float32),
            _TRANSLATION_WEIGHT * translations,
        )

    def _merge(self) -> None:
        """Join each word's two most alike clusters while they are too alike or too many, or one is rare."""
        (contexts, uses, translations), settings = self.sums, self._settings
        whitened = (contexts - uses.reshape(-1, 1) * self._metric.centre) @ self._metric.whitening
        contexts, whitened = contexts.reshape(*uses.shape, -1), whitened.reshape(*uses.shape, -1)
        for _ in range(_CLUSTERS - 1):
            is_rare, is_live = uses < settings.sense_count, uses > 0
            urgency = self._likeness(whitened) + 4 * (is_rare[:, :, None] | is_rare[:, None, :])
            both_live = np.triu(is_live[:, :, None] & is_live[:, None, :], 1)
            urgency = np.where(both_live, urgency, -np.inf).reshape(len(uses), -1)
            is_due = (urgency.max(axis=1) > settings.likeness) | (is_live.sum(axis=1) > settings.senses)
            if not is_due.any():
                break
            words = np.flatnonzero(is_due)
            kept, joined = np.divmod(urgency[words].argmax(axis=1), _CLUSTERS)
            for table in contexts, whitened, uses, translations:
                table[words, kept] += table[words, joined]
                table[words, joined] = 0

    def _likeness(self, whitened: Floats) -> Floats:
        """Of each two clusters: the cosine of their contexts, mixed with their translations' overlap."""
        uses, counts = self.sums.uses, self.sums.translations[:, :, :-1]
        products = whitened @ whitened.transpose(0, 2, 1)
        # A sum of n contexts has a squared length of n·noise even if they have nothing in common, and
        # about twice that once they were chosen for being alike.
        squares = np.einsum("wkk->wk", products)
        lengths = np.sqrt(np.maximum(squares - 2 * self._metric.noise * uses, 0.1 * squares) + 1e-9)
        cosines = np.minimum(products / lengths[:, :, None] / lengths[:, None, :], 1)
        # As in Ward's method, small clusters count as nearer. The factor is 1 for a word's two halves.
        shares = uses / uses.sum(axis=1, keepdims=True) + 1e-9
        sizes = 4 / (1 / shares[:, :, None] + 1 / shares[:, None, :])
        alike = 1 - (1 - cosines) * sizes**_SIZE_POWER
        translated = counts.sum(axis=2)
        roots = np.sqrt(counts / np.maximum(translated[:, :, None], 1e-9))
        overlaps = roots @ roots.transpose(0, 2, 1)
        # The overlap counts for up to half, and for less while either cluster has few translated uses.
        trust = 0.5 * translated / (translated + 5)
        likeness: Floats = alike + np.minimum(trust[:, :, None], trust[:, None, :]) * (overlaps - alike)
        return likeness
