"""Positive pointwise mutual information of words and contexts."""

from dataclasses import dataclass

import numpy as np

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import (
    contexts_setting,
    counting_cost,
    significance_setting,
    smoothing_setting,
)
from phrasescope.training.settings import CorpusSettings, PhraseSettings, window_setting
from phrasescope.training.trainer import Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class PpmiSettings(PhraseSettings, CorpusSettings):
    dimensions: int = contexts_setting(10_000)
    window: int = window_setting()
    skip: int = setting(0, "How many of the very commonest words are not contexts.", minimum=0, advanced=True)
    smoothing: float = smoothing_setting()
    significance: float = significance_setting()


def _train(data: TrainingData, settings: PpmiSettings, progress: Progress) -> Space:
    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.cooccurrence import Window, count_contexts
    from phrasescope.training.counting.explicit import context_words, named_space
    from phrasescope.training.counting.weighting import to_ppmi

    corpus = data.corpus(settings, progress)
    contexts = context_words(corpus, settings.skip, settings.dimensions)
    phrases = choose_phrases(corpus, settings, progress)
    window = Window(np.ones(settings.window), settings.skip, len(contexts))
    counts = count_contexts(corpus, phrases, window, settings, progress=progress)
    to_ppmi(counts, progress, settings.smoothing, settings.significance)
    return named_space(corpus, phrases, counts, contexts, progress)


PPMI = Trainer(
    name="ppmi",
    title="PPMI",
    summary="Positive pointwise mutual information with each context: a sparse space that can be read.",
    settings=PpmiSettings,
    train=_train,
    cost=lambda size, settings: counting_cost(size, settings.window, settings.dimensions),
)
