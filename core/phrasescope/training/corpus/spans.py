"""The places in a corpus around which contexts are gathered: every word, and every observed phrase."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Ints
from phrasescope.training.corpus.observed import Occurrences


class Spans(NamedTuple):
    """A stretch of text as a window sees it: rows of words, with a negative token where a line ends.

    Phrase `phrase_rows[i]` covers `tokens[starts[i] : ends[i]]`.
    """

    tokens: Ints
    starts: Ints
    ends: Ints
    phrase_rows: Ints


def spans_at(places: Ints, block: Ints, found: Occurrences) -> Spans:
    """What is left of a block and its phrases when only the tokens at `places` stay."""
    starts, ends = np.searchsorted(places, found.starts), np.searchsorted(places, found.ends)
    return Spans(block.take(places), starts, ends, found.rows)


def joined(parts: Sequence[Spans]) -> Spans:
    offsets = np.cumsum([0] + [len(part.tokens) for part in parts[:-1]])
    return Spans(
        np.concatenate([part.tokens for part in parts]),
        np.concatenate([part.starts + offset for part, offset in zip(parts, offsets, strict=True)]),
        np.concatenate([part.ends + offset for part, offset in zip(parts, offsets, strict=True)]),
        np.concatenate([part.phrase_rows for part in parts]),
    )
