"""Collobert and Weston's ranking of windows. The network is in `networks.ranking`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope.training.networks.settings import NetworkSettings, hidden_setting
from phrasescope.training.settings import ThinningSettings, negatives_setting, suited_epochs, window_setting
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class RankingSettings(ThinningSettings, NetworkSettings):
    window: int = window_setting(2)
    hidden: int = hidden_setting(64)
    negatives: int = negatives_setting(3)

    def suited_epochs(self, token_count: int) -> int:
        return suited_epochs(self.epochs, token_count)


def _cost(size: CorpusSize, settings: RankingSettings) -> Cost:
    inputs = (2 * settings.window + 1 + settings.negatives) * settings.dimensions
    a_token = 5e-7 + 0.35 * inputs * (3e-9 + 8e-11 * settings.hidden)
    memory = 16 * size.words * settings.dimensions + 12 * inputs * (settings.hidden + 512)
    epochs = settings.suited_epochs(size.tokens)
    return Cost(size.tokens * epochs * a_token, memory, epochs)


def _train(data: TrainingData, settings: RankingSettings, progress: Progress) -> Space:
    from phrasescope.training.networks.ranking import train_ranking

    return train_ranking(data.corpus(settings, progress), settings, progress)


RANKING = Trainer(
    name="ranking",
    title="Window ranking",
    summary="Collobert and Weston's network, which tells a true window from one with a wrong middle word.",
    settings=RankingSettings,
    train=_train,
    cost=_cost,
)
