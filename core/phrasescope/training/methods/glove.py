"""GloVe. Its kernel is in `counting.glove`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.counting.settings import counting_cost, distinct_pairs
from phrasescope.training.settings import (
    CorpusSettings,
    PhraseSettings,
    ThinningSettings,
    dimensions_setting,
    epochs_setting,
    rate_setting,
    suited_epochs,
    window_setting,
)
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class GloveSettings(ThinningSettings, PhraseSettings, CorpusSettings):
    dimensions: int = dimensions_setting()
    window: int = window_setting(10)
    epochs: int | None = epochs_setting()
    x_max: float = setting(
        10.0, "Pairs with a lower count than this weigh less.", minimum=0.01, advanced=True
    )
    learning_rate: float = rate_setting(1.0)

    def suited_epochs(self, token_count: int) -> int:
        return suited_epochs(self.epochs, token_count, usual=10)


def _cost(size: CorpusSize, settings: GloveSettings) -> Cost:
    counting = counting_cost(size, settings.window, size.words)
    epochs = settings.suited_epochs(size.tokens)
    steps = distinct_pairs(size, settings.window, size.words) * epochs
    tables = 12 * (settings.dimensions + 12) * (size.words + settings.phrases)
    return Cost(
        counting.core_seconds + steps * (40 + settings.dimensions / 3) * 1e-9,
        counting.memory + tables,
        epochs,
    )


def _train(data: TrainingData, settings: GloveSettings, progress: Progress) -> Space:
    from phrasescope.training.counting.glove import train_glove

    return train_glove(data.corpus(settings, progress), settings, progress)


GLOVE = Trainer(
    name="glove",
    title="GloVe",
    summary="Fits vectors whose dot products give the logarithms of co-occurrence counts.",
    settings=GloveSettings,
    train=_train,
    cost=_cost,
)
