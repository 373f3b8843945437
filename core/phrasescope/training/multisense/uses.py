"""A sample of each word's uses, brought together from all over the corpus."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from phrasescope.arrays import Floats, Ints
from phrasescope.progress import Progress
from phrasescope.training.corpus.encoded import LINE_END, EncodedCorpus, window_places


class Uses(NamedTuple):
    """A row of `windows` has its word in the middle. What lies beyond a negative number is another line's.

    `links` has each use's foreign word, or -1.
    """

    windows: Ints
    links: Ints

    @property
    def words(self) -> Ints:
        return self.windows[:, self.windows.shape[1] // 2]

    def at(self, places: Ints) -> "Uses":
        return Uses(self.windows[places], self.links[places])


def sample_uses(
    corpus: EncodedCorpus, links: Ints | None, chances: Floats, reach: int, seed: int, progress: Progress
) -> Uses:
    """One pass, which takes each use of word w with `chances[w]`. `links` has every token's foreign word."""
    random, start = np.random.default_rng(seed), 0
    windows, linked = [], []
    for block in progress.checking(corpus.blocks()):
        kept = window_places(block)
        words = block[kept]
        places = np.flatnonzero((words >= 0) & (random.random(len(words)) < chances.take(words, mode="clip")))
        ends = np.full(reach + 1, LINE_END, words.dtype)
        windows.append(sliding_window_view(np.concatenate([ends[1:], words, ends]), 2 * reach + 1)[places])
        linked.append(np.full(len(places), -1, np.int32) if links is None else links[start + kept[places]])
        start += len(block)
    return Uses(np.concatenate(windows), np.concatenate(linked))


def spans(sizes: Ints, most: float) -> Iterator[slice]:
    """Runs of items that have about `most` in all, or of one item that is larger."""
    firsts = np.unique((np.cumsum(sizes) - sizes) // most, return_index=True)[1]
    return (slice(*ends) for ends in pairwise([*firsts.tolist(), len(sizes)]))


def by_word(uses: Uses, most: int, seed: int) -> list[Ints]:
    """Places in `uses`, in batches of whole words. A word's uses stand together, in a random order."""
    shuffled = np.random.default_rng(seed).permutation(len(uses.links))
    order = shuffled[np.argsort(uses.words[shuffled], kind="stable")]
    counts = np.unique(uses.words, return_counts=True)[1]
    bounds = np.append(0, counts.cumsum())
    return [order[bounds[span.start] : bounds[span.stop]] for span in spans(counts, most)]
