"""Mikolov's skip-gram and continuous bag of words. Their one model is in `word2vec.model`."""

import math
from dataclasses import dataclass
from functools import partial

from phrasescope.errors import SettingError
from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.settings import (
    CorpusSettings,
    PhraseSettings,
    dimensions_setting,
    epochs_setting,
    negatives_setting,
    subsample_setting,
    suited_epochs,
    window_setting,
)
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData

MAX_SOFTMAX_WORDS = 20_000


@dataclass(frozen=True, kw_only=True)
class Word2VecSettings(PhraseSettings, CorpusSettings):
    dimensions: int = dimensions_setting()
    window: int = window_setting()
    epochs: int | None = epochs_setting()
    objective: str = setting(
        "negative",
        "Tell a word from a few random ones, find it down a Huffman tree, or score every word (slow).",
        choices=("negative", "hierarchical", "softmax"),
    )
    negatives: int = negatives_setting()
    subsample: float = subsample_setting()
    learning_rate: float | None = setting(
        None,
        "The size of the first steps of learning. Auto is 0.025 for skip-gram and 0.05 for CBOW.",
        minimum=1e-6,
        maximum=100,
        advanced=True,
    )
    vectors: str = setting(
        "input",
        "The table that becomes the space. The hierarchical objective has no output table of words.",
        choices=("input", "output", "sum"),
        advanced=True,
    )


def check_settings(words: int, settings: Word2VecSettings) -> None:
    if settings.objective == "softmax" and words > MAX_SOFTMAX_WORDS:
        raise SettingError(
            "max_words",
            f"The exact softmax takes up to {MAX_SOFTMAX_WORDS:,} words, not {words:,}. "
            "Set max_words, or choose another objective.",
        )
    if settings.objective == "hierarchical" and settings.vectors != "input":
        raise SettingError("vectors", "With the hierarchical objective, vectors must be input.")


def epochs_for(tokens: int, settings: Word2VecSettings, averaged: bool) -> int:
    """CBOW takes one step for a window where skip-gram takes several, so a small text needs more passes."""
    return suited_epochs(settings.epochs, tokens, growth=0.8 if averaged else 0.65)


def rate_for(settings: Word2VecSettings, averaged: bool) -> float:
    """The rates of the original word2vec."""
    return settings.learning_rate or (0.05 if averaged else 0.025)


def window_seconds(words: int, settings: Word2VecSettings, averaged: bool) -> float:
    """About how long one core takes over one window."""
    lanes, context = math.ceil(settings.dimensions / 16), settings.window + 1
    if settings.objective == "softmax":
        return words * (4 + 0.9 * lanes) * 1e-9
    targets = settings.negatives + 1 if settings.objective == "negative" else 0.7 * math.log2(words + 1) + 3
    groups = math.ceil(targets / 6)
    group = 30 + 7 * lanes if averaged else 20 + context * (7 + 3.2 * lanes)
    return (40 + groups * group + lanes * context) * 1e-9


def _cost(size: CorpusSize, settings: Word2VecSettings, averaged: bool) -> Cost:
    check_settings(size.words, settings)
    epochs = epochs_for(size.tokens, settings, averaged)
    # The share of English text that subsampling keeps: 3/4 at 1e-3, 1/3 at 1e-5.
    kept = min(2.5 * settings.subsample**0.175, 1) if settings.subsample else 1
    windows = kept * size.tokens * epochs
    # The two tables, and the copy that becomes the space.
    memory = 4 * (3 * size.words + 2 * min(settings.phrases, size.tokens // 200)) * (settings.dimensions + 8)
    return Cost(windows * window_seconds(size.words, settings, averaged), memory, epochs)


def _train(data: TrainingData, settings: Word2VecSettings, progress: Progress, averaged: bool) -> Space:
    from phrasescope.training.word2vec.model import train_word2vec

    return train_word2vec(data.corpus(settings, progress), settings, averaged, progress)


SKIPGRAM = Trainer(
    name="skipgram",
    title="Skip-gram",
    summary="Learns to predict the words around each word. The usual first choice, and good with rare words.",
    settings=Word2VecSettings,
    train=partial(_train, averaged=False),
    cost=partial(_cost, averaged=False),
)


CBOW = Trainer(
    name="cbow",
    title="CBOW",
    summary="Learns to predict each word from the mean of the words around it. Quicker than skip-gram.",
    settings=Word2VecSettings,
    train=partial(_train, averaged=True),
    cost=partial(_cost, averaged=True),
)
