"""Lund and Burgess's Hyperspace Analogue to Language."""

from dataclasses import dataclass

import numpy as np

from phrasescope.limits import MAX_DIMENSIONS
from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import counting_cost
from phrasescope.training.settings import CorpusSettings, PhraseSettings, window_setting
from phrasescope.training.trainer import Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class HalSettings(PhraseSettings, CorpusSettings):
    dimensions: int = setting(
        4000,
        "Two for each of the most frequent words: one counts it on the left, the other on the right.",
        minimum=2,
        maximum=MAX_DIMENSIONS,
    )
    window: int = window_setting(10)


def _train(data: TrainingData, settings: HalSettings, progress: Progress) -> Space:
    from phrasescope.training.corpus.observed import choose_phrases
    from phrasescope.training.counting.cooccurrence import Window, count_contexts
    from phrasescope.training.counting.explicit import named_space

    corpus = data.corpus(settings, progress)
    phrases = choose_phrases(corpus, settings, progress)
    contexts = corpus.words[: settings.dimensions // 2]
    window = Window(np.arange(settings.window, 0, -1.0), 0, len(contexts), sided=True)
    counts = count_contexts(corpus, phrases, window, settings, progress=progress)
    names = [f"{word} _" for word in contexts] + [f"_ {word}" for word in contexts]
    return named_space(corpus, phrases, counts, names, progress)


HAL = Trainer(
    name="hal",
    title="HAL",
    summary="Plain counts of the words to the left and to the right, with nearer ones counting for more.",
    settings=HalSettings,
    train=_train,
    cost=lambda size, settings: counting_cost(size, settings.window, settings.dimensions),
)
