"""Sparse spaces in which every dimension has a name."""

from collections.abc import Sequence
from dataclasses import replace

from scipy.sparse import csr_array

from phrasescope.errors import SettingError
from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import EncodedCorpus
from phrasescope.training.corpus.observed import ObservedPhrases
from phrasescope.training.counting.cooccurrence import Counts
from phrasescope.training.counting.weighting import row_slices


def context_words(corpus: EncodedCorpus, skip: int, count: int) -> tuple[str, ...]:
    if skip >= len(corpus.words):
        raise SettingError("skip", f"Skipping {skip:,} of {len(corpus.words):,} words leaves no context.")
    return corpus.words[skip : skip + count]


def named_space(
    corpus: EncodedCorpus, phrases: ObservedPhrases, counts: Counts, names: Sequence[str], progress: Progress
) -> Space:
    progress.stage("Sorting the counts")
    for matrix in (counts.words, counts.phrases):
        for rows in row_slices(matrix, progress):
            # SciPy sorts a whole matrix in one call, which could not be cancelled.
            part = csr_array((rows.values, rows.columns, rows.bounds), (len(rows.bounds) - 1, len(names)))
            part.sort_indices()
            rows.columns[:], rows.values[:] = part.indices, part.data
    space = corpus.space(counts.words, {"stopped early": True} if counts.stopped_early else {})
    return replace(space, phrases=phrases.space(counts.phrases), contexts=tuple(names))
