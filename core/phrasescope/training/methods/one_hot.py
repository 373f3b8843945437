"""A dimension for each word."""

from dataclasses import dataclass

import numpy as np

from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope.training.settings import CorpusSettings, PhraseSettings
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class OneHotSettings(PhraseSettings, CorpusSettings):
    pass


def _cost(size: CorpusSize, settings: OneHotSettings) -> Cost:
    return Cost(size.tokens * 3e-8, 100 * size.words)


def _train(data: TrainingData, settings: OneHotSettings, progress: Progress) -> Space:
    """An observed phrase has a dimension of its own too, and so resembles not even its own words."""
    from scipy.sparse import csr_array, eye_array

    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.cooccurrence import Counts
    from phrasescope.training.counting.explicit import named_space

    corpus = data.corpus(settings, progress)
    phrases = choose_phrases(corpus, settings, progress)
    words = len(corpus.words)
    identity = csr_array(eye_array(words + len(phrases), dtype=np.float32))
    counts = Counts(identity[:words], identity[words:])
    return named_space(corpus, phrases, counts, corpus.words + phrases.spellings, progress)


ONE_HOT = Trainer(
    name="one-hot",
    title="One-hot",
    summary="A dimension for each word, so that none resembles another. It shows why the rest exist.",
    settings=OneHotSettings,
    train=_train,
    cost=_cost,
)
