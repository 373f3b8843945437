"""A use of a word as a vector: the mean of the words around it, in which frequent ones count for less."""

import numpy as np

from phrasescope.arrays import LANES, Floats, Ints, dense, padded_table, unit
from phrasescope.evidence.corpus import Corpus
from phrasescope.numerics.compiled import kernel
from phrasescope.numerics.pca import principal_components
from phrasescope.numerics.simd import borrowed, load, prefetch, splat, store
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.space import Space
from phrasescope.training.a_la_carte import rows_in
from phrasescope.training.corpus.encoded import LINE_END
from phrasescope.training.counting.svd import PPMI_SVD, PpmiSvdSettings

WINDOW = 6
#: As many as `_average` keeps in registers.
DIMENSIONS = 6 * LANES

_MOST_WORDS, _MOST_LEARNED = 50_000, 20_000
# The a of smooth inverse frequency: a word with share p of the text weighs a / (a + p).
_SMOOTHING = 1e-3
_LOOK_AHEAD = 12


class Contexts:
    """`words` has the corpus's frequent words in its own order, as unit vectors. Unknown ones are zero."""

    def __init__(self, corpus: Corpus, space: Space | None = None, progress: Progress = SILENT) -> None:
        """Without a space, vectors are learned from the corpus."""
        space = space or _learned(corpus, progress)
        words, counts = corpus.vocabulary.words[:_MOST_WORDS], corpus.counts[:_MOST_WORDS]
        rows = rows_in(space, words, counts)
        known = np.flatnonzero(rows < len(space))
        vectors = space.vectors[rows[known]]
        if space.dimensions > DIMENSIONS:
            vectors = principal_components(vectors, DIMENSIONS, progress).place(vectors, progress)
        table = np.zeros((known[-1] + 1, vectors.shape[1]), np.float32)
        table[known] = unit(dense(vectors))
        weights = _SMOOTHING / (_SMOOTHING + counts[: len(table)] / corpus.token_count) * table.any(axis=1)
        self.corpus, self.words = corpus, Space(words[: len(table)], table)
        self._table, self._weights = padded_table(len(table), DIMENSIONS), weights.astype(np.float32)
        self._table[:, : table.shape[1]] = table
        self._tokens, self._even_weights = corpus.tokens, np.sign(self._weights)
        #: The share of the corpus's tokens that have a vector.
        self.coverage = float(counts[known].sum() / corpus.token_count)

    def hold_tokens(self) -> None:
        """Before reading every use: scattered reads are four times as fast in memory as in a mapped file."""
        self._tokens = np.array(self._tokens)

    def means(self, starts: Ints, ends: Ints, firsts: Ints | None = None) -> Floats:
        """A row for each use, or for each run of uses that begins at one of `firsts`. 0 without context."""
        return self._mean(self._around(starts, ends), firsts, self._weights)

    def profiles(self, starts: Ints, ends: Ints, firsts: Ints) -> Floats:
        """Three vectors a run: its `means`, the mean of the words just before it, and of those just after.

        The window shows the topic. The adjacent words show the grammar, and there frequent ones matter most.
        """
        around = self._around(starts, ends)
        beside = (self._mean(around[:, [at]], firsts, self._even_weights) for at in (0, WINDOW))
        return np.stack([self._mean(around, firsts, self._weights), *beside], axis=1)

    def _around(self, starts: Ints, ends: Ints) -> Ints:
        return windows(self._tokens, starts, ends, WINDOW, len(self._table))

    def _mean(self, around: Ints, firsts: Ints | None, weights: Floats) -> Floats:
        bounds = np.arange(len(around) + 1) if firsts is None else np.append(firsts, len(around))
        means = padded_table(len(bounds) - 1, DIMENSIONS)
        _average(around.ravel(), around.shape[1] * bounds, self._table, weights, means)
        return means[:, : self.words.dimensions]


def _learned(corpus: Corpus, progress: Progress) -> Space:
    # One thread adds in one order, so that a seed always gives the same result.
    settings = PpmiSvdSettings(dimensions=DIMENSIONS, max_words=_MOST_LEARNED, phrases=0, epochs=3, threads=1)
    return PPMI_SVD.train(corpus.training_data(), settings, progress)


@kernel
def windows(tokens: Ints, starts: Ints, ends: Ints, width: int, word_count: int) -> Ints:
    """For each use, the `width` words on its left and then on its right, nearest first, filled up with -1.

    As in training, a window passes over punctuation and rare words, and stops at a line's end.
    """
    tokens, starts, ends = borrowed((tokens, starts, ends))
    around = np.full((len(starts), 2 * width), -1, np.int32)
    for use in range(len(starts)):
        coming = starts[min(use + _LOOK_AHEAD, len(starts) - 1)]
        prefetch(tokens[None, :], 0, coming - width)
        prefetch(tokens[None, :], 0, coming + width)
        for side in range(2):
            place, step, size = ends[use] if side else starts[use] - 1, 2 * side - 1, 0
            while size < width and place >= 0 and tokens[place] > LINE_END:
                # No branch, since a rare word cannot be predicted.
                is_seen = (tokens[place] >= 0) & (tokens[place] < word_count)
                around[use, side * width + size] = tokens[place] | (is_seen - 1)
                size += is_seen
                place += step
    return around


@kernel
def _average(words: Ints, bounds: Ints, table: Floats, weights: Floats, means: Floats) -> None:
    """means[i] = Σ weight(w)·table[w] / n, over the n places from bounds[i] to bounds[i + 1].

    Dividing by the weights instead would give one use another expected value than many.
    """
    words, table, weights, means = borrowed((words, table, weights, means))
    for row in range(len(means)):
        share = np.float32(1 / (bounds[row + 1] - bounds[row]))
        a = b = c = d = e = f = splat(0)
        for place in range(bounds[row], bounds[row + 1]):
            for at in range(0, DIMENSIONS, LANES):
                prefetch(table, max(words[min(place + _LOOK_AHEAD, len(words) - 1)], 0), at)
            word = max(words[place], 0)
            w = splat(share * weights[word] * np.float32(words[place] >= 0))
            a, b = a + w * load(table, word, 0), b + w * load(table, word, LANES)
            c, d = c + w * load(table, word, 2 * LANES), d + w * load(table, word, 3 * LANES)
            e, f = e + w * load(table, word, 4 * LANES), f + w * load(table, word, 5 * LANES)
        for number, summed in enumerate((a, b, c, d, e, f)):
            store(means, row, number * LANES, summed)
