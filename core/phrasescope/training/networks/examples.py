"""Windows of a fixed width, as the examples that a network learns from."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Ints
from phrasescope.training.corpus.encoded import LINE_END, PAUSE, RARE, EncodedCorpus

# A piece draws on this many blocks, far apart, so that a batch is not all about one subject.
_BLOCKS_A_PIECE = 8


class Examples(NamedTuple):
    """A row for each word of the text. `contexts` has the words before it, then those after it."""

    centres: Ints
    contexts: Ints
    #: The centre's place among all the corpus's tokens, and the number of its line.
    places: Ints
    lines: Ints

    @staticmethod
    def joined(parts: Iterable["Examples"]) -> "Examples":
        return Examples(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: Ints) -> "Examples":
        return Examples(*(column[chosen] for column in self))


class WindowSource:
    """Two rows follow the vocabulary's: `unknown` for a rare word, and `padding` for beyond a line's ends."""

    def __init__(self, corpus: EncodedCorpus, before: int, after: int) -> None:
        corpus.require_contexts()
        self._corpus, self._before, self._after = corpus, before, after
        self.unknown, self.padding = len(corpus.words), len(corpus.words) + 1
        block_sizes = corpus.block_sizes
        self._first_places = np.cumsum(block_sizes) - block_sizes
        self._first_lines = np.cumsum(
            [0] + [np.count_nonzero(block == LINE_END) for block in corpus.blocks()]
        )
        self._groups = -(-len(block_sizes) // _BLOCKS_A_PIECE)
        group_sizes = [block_sizes[group :: self._groups].sum() for group in range(self._groups)]
        #: About how many tokens each piece has.
        self.sizes: Ints = -(-np.repeat(group_sizes, _BLOCKS_A_PIECE) // _BLOCKS_A_PIECE)

    def piece(self, number: int) -> Examples:
        """Every word of the corpus is the centre of one example of one piece."""
        group, phase = divmod(number, _BLOCKS_A_PIECE)
        blocks = range(group, len(self._first_places), self._groups)
        return Examples.joined(self._of_block(block, phase) for block in blocks)

    def _of_block(self, number: int, phase: int) -> Examples:
        block = self._corpus.block(number)
        places = np.flatnonzero(block != PAUSE)
        tokens = np.where(block[places] == RARE, self.unknown, block[places])
        # Dealt at random: taking every eighth word would fall into step with lines of a regular pattern.
        phases = np.random.default_rng(number).integers(0, _BLOCKS_A_PIECE, len(tokens), np.uint8)
        chosen = np.flatnonzero((tokens >= 0) & (phases == phase))
        padded = np.pad(tokens, (self._before, self._after), constant_values=LINE_END)
        left = self._outwards(padded, chosen, -np.arange(1, self._before + 1))
        right = self._outwards(padded, chosen, np.arange(1, self._after + 1))
        return Examples(
            tokens[chosen],
            np.hstack([left[:, ::-1], right]),
            self._first_places[number] + places[chosen],
            self._first_lines[number] + np.searchsorted(np.flatnonzero(tokens == LINE_END), chosen),
        )

    def _outwards(self, padded: Ints, centres: Ints, offsets: Ints) -> Ints:
        words = padded[self._before + centres[:, None] + offsets]
        return np.where(np.logical_or.accumulate(words < 0, axis=1), self.padding, words).astype(np.int32)
