"""Looking at a run: what it would read and cost before it starts, and a few words' neighbours meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from phrasescope.arrays import Ints
from phrasescope.errors import PhrasescopeError
from phrasescope.numerics.threads import core_count
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Settings, Value
from phrasescope.spaces.lookup import require_word
from phrasescope.spaces.search import Neighbour, best_of, nearest
from phrasescope.spaces.space import Space
from phrasescope.text.word_classes import WordClass, word_class
from phrasescope.training.corpus.encoded import LINE_END, EncodedCorpus
from phrasescope.training.run import checked_cost
from phrasescope.training.settings import CorpusSettings
from phrasescope.training.trainer import Trainer, TrainingData

_SAMPLE_TOKENS = 400
_SAMPLE_LINES = 30
_CURVE_POINTS = 400
# What each further thread adds, as a share of the first.
_THREAD_GAIN = 0.85
_FAMILIAR = ("water", "king", "music", "door", "mother", "城市", "音乐", "大学", "母亲", "眼睛", "孩子")
_FREQUENT_ENOUGH = 1500
_FUNCTION_WORDS = 40


class Token(NamedTuple):
    word: str
    kept: bool


@dataclass(frozen=True, eq=False)
class Preview:
    """`curve` pairs ranks with counts, over all words. `refusal` says why the run could not go ahead."""

    corpus: EncodedCorpus
    lines: list[list[Token]]
    curve: tuple[Ints, Ints]
    automatic: dict[str, Value]
    seconds: float | None = None
    memory: float | None = None
    refusal: PhrasescopeError | None = None

    @property
    def share_kept(self) -> float:
        return self.corpus.token_count / self.corpus.text.token_count


def preview(
    trainer: Trainer[Any], data: TrainingData, settings: CorpusSettings, progress: Progress = SILENT
) -> Preview:
    """Reads the whole text. A run on the same `data` does not read it again."""
    corpus = data.corpus(settings, progress)
    automatic: dict[str, Value] = {"min_count": corpus.min_count, "threads": core_count()}
    shown = corpus, _first_lines(corpus), _frequency_curve(corpus.text.counts)
    try:
        check_ready(trainer, data, settings, progress)
        cost = checked_cost(trainer, corpus, settings)
    except PhrasescopeError as refusal:
        return Preview(*shown, automatic, refusal=refusal)
    if cost is None:
        return Preview(*shown, automatic)
    threads = min(settings.threads or core_count(), core_count(), len(corpus.block_sizes))
    seconds = cost.core_seconds / (1 + _THREAD_GAIN * (threads - 1))
    return Preview(*shown, automatic | {"epochs": cost.epochs}, seconds, cost.memory)


def check_ready(trainer: Trainer[Any], data: TrainingData, settings: Settings, progress: Progress) -> None:
    """Raises what the run would find missing."""
    if trainer.check:
        trainer.check(data, settings, progress)


def _first_lines(corpus: EncodedCorpus) -> list[list[Token]]:
    lines: list[list[Token]] = [[]]
    for number in corpus.text.tokens.block(0)[:_SAMPLE_TOKENS].tolist():
        if number >= 0:
            lines[-1].append(Token(corpus.text.words[number], bool(corpus.row_of_number[number] >= 0)))
        elif number <= LINE_END:
            lines.append([])
    return [line for line in lines if line][:_SAMPLE_LINES]


def _frequency_curve(counts: Ints) -> tuple[Ints, Ints]:
    falling = np.sort(counts[counts > 0])[::-1]
    ranks = np.unique(np.geomspace(1, len(falling), _CURVE_POINTS).round().astype(np.int64))
    return ranks, falling[ranks - 1]


def suggested_probes(space: Space, count: int = 3) -> list[str]:
    """Words that anyone can judge if the text is full of them, or else its own frequent nouns."""
    frequent = space.words[:_FREQUENT_ENOUGH]
    familiar = (word for word in _FAMILIAR if word in frequent)
    nouns = (word for word in frequent if len(word) > 1 and word_class(word) is WordClass.NOUN)
    return list(dict.fromkeys(chain(familiar, islice(nouns, count), frequent[_FUNCTION_WORDS:], frequent)))[
        :count
    ]


def probe_neighbours(space: Space, typed: Sequence[str], k: int = 10) -> dict[str, list[Neighbour]]:
    """For the typed words or, if there are none, for suggested ones."""
    rows = [require_word(space, word) for word in typed] or [
        space.index[word] for word in suggested_probes(space)
    ]
    found = zip(rows, nearest(space, space.rows(rows), k + 1), strict=True)
    return {space.words[row]: best_of(neighbours, k, [space.words[row]]) for row, neighbours in found}
