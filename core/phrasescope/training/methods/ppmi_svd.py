"""The truncated SVD of the PPMI matrix."""

from dataclasses import dataclass, replace

import numpy as np

from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import (
    SvdSettings,
    counting_cost,
    distinct_pairs,
    power_setting,
    smoothing_setting,
    svd_cost,
)
from phrasescope.training.settings import ThinningSettings, window_setting
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class PpmiSvdSettings(ThinningSettings, SvdSettings):
    window: int = window_setting()
    power: float = power_setting(0.5)
    smoothing: float = smoothing_setting()


def _cost(size: CorpusSize, settings: PpmiSvdSettings) -> Cost:
    counting = counting_cost(size, settings.window, size.words)
    return svd_cost(size, settings, counting, distinct_pairs(size, settings.window, size.words))


def _train(data: TrainingData, settings: PpmiSvdSettings, progress: Progress) -> Space:
    """A row m of the PPMI matrix, a word's or a phrase's, becomes m·V·Σ^(p−1): for words, that is U·Σ^p."""
    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.cooccurrence import Window, count_contexts
    from phrasescope.training.counting.reduced import decompose
    from phrasescope.training.counting.svd import product
    from phrasescope.training.counting.weighting import to_ppmi

    corpus = data.corpus(settings, progress)
    phrases = choose_phrases(corpus, settings, progress)
    window = Window(np.arange(settings.window, 0, -1) / settings.window, 0, len(corpus.words))
    subsample = settings.suited_subsample(corpus.token_count)
    counts = count_contexts(corpus, phrases, window, settings, subsample, progress)
    to_ppmi(counts, progress, settings.smoothing)

    factors, facts = decompose(counts.words, corpus, settings, settings.power, progress)
    progress.stage("Projecting")
    projection = factors.scaled(settings.power - 1)
    space = corpus.space(product(counts.words, projection, settings.threads, progress), facts)
    return replace(
        space, phrases=phrases.space(product(counts.phrases, projection, settings.threads, progress))
    )


PPMI_SVD = Trainer(
    name="ppmi-svd",
    title="PPMI with SVD",
    summary="The PPMI matrix reduced to its strongest directions. Quick, and good on a small corpus.",
    settings=PpmiSvdSettings,
    train=_train,
    cost=_cost,
)
