"""Mitchell and Lapata's space: p(context | word) / p(context)."""

from dataclasses import dataclass

import numpy as np

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import contexts_setting, counting_cost, significance_setting
from phrasescope.training.settings import CorpusSettings, PhraseSettings, window_setting
from phrasescope.training.trainer import Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class RatioSettings(PhraseSettings, CorpusSettings):
    dimensions: int = contexts_setting(2000)
    window: int = window_setting()
    skip: int | None = setting(
        None,
        "How many of the very commonest words are not contexts. Auto is 100, or fewer in a small vocabulary.",
        minimum=0,
        advanced=True,
    )
    significance: float = significance_setting()


def _train(data: TrainingData, settings: RatioSettings, progress: Progress) -> Space:
    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.cooccurrence import Window, count_contexts
    from phrasescope.training.counting.explicit import context_words, named_space
    from phrasescope.training.counting.weighting import to_ratios

    corpus = data.corpus(settings, progress)
    skip = min(100, len(corpus.words) // 50) if settings.skip is None else settings.skip
    contexts = context_words(corpus, skip, settings.dimensions)
    phrases = choose_phrases(corpus, settings, progress)
    window = Window(np.ones(settings.window), skip, len(contexts))
    counts = count_contexts(corpus, phrases, window, settings, progress=progress)
    to_ratios(counts, progress, significance=settings.significance)
    return named_space(corpus, phrases, counts, contexts, progress)


RATIO = Trainer(
    name="ratio",
    title="Probability ratio",
    summary="How much likelier each context is near a word than elsewhere. Multiplication works well here.",
    settings=RatioSettings,
    train=_train,
    cost=lambda size, settings: counting_cost(size, settings.window, settings.dimensions),
)
