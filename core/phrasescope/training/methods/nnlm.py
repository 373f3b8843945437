"""Bengio's neural language model. The network is in `networks.nnlm`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.networks.settings import NetworkSettings, hidden_setting
from phrasescope.training.settings import negatives_setting, suited_epochs
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class NnlmSettings(NetworkSettings):
    window: int = setting(4, "How many previous words predict the next.", minimum=1, maximum=20)
    hidden: int = hidden_setting(100)
    direct: bool = setting(
        True, "Connect the previous words' vectors straight to the output as well.", advanced=True
    )
    negatives: int = negatives_setting(128)
    dropout: float = setting(
        0.4,
        "The share of units silenced at each step, against overfitting.",
        minimum=0,
        maximum=0.9,
        advanced=True,
    )

    def suited_epochs(self, token_count: int) -> int:
        """Further passes over a small corpus would only overfit it."""
        return self.epochs or min(suited_epochs(None, token_count, usual=2), 6)


def _cost(size: CorpusSize, settings: NnlmSettings) -> Cost:
    joined = settings.window * settings.dimensions
    width = settings.hidden + joined * settings.direct
    a_token = 1e-6 + 6e-11 * (joined * settings.hidden + width * settings.negatives) + 5e-9 * width
    scoring = 4e-11 * min(size.tokens / 20, 20_000) * size.words * (width + 60)
    memory = 4 * size.words * (width + 4 * settings.dimensions) + 12 * joined * settings.hidden + 5e7
    epochs = settings.suited_epochs(size.tokens)
    return Cost(size.tokens * epochs * a_token + scoring, memory, epochs)


def _train(data: TrainingData, settings: NnlmSettings, progress: Progress) -> Space:
    from phrasescope.training.networks.nnlm import train_nnlm

    return train_nnlm(data.corpus(settings, progress), settings, progress)


NNLM = Trainer(
    name="nnlm",
    title="Neural language model",
    summary="Bengio's network, which predicts the next word. Slow, and it reports a held-out perplexity.",
    settings=NnlmSettings,
    train=_train,
    cost=_cost,
)
