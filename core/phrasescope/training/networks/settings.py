"""The settings that the networks share."""

from dataclasses import dataclass

from phrasescope.settings import setting
from phrasescope.training.settings import (
    CorpusSettings,
    PhraseSettings,
    dimensions_setting,
    epochs_setting,
    rate_setting,
)


def hidden_setting(default: int) -> int:
    return setting(default, "How many units the hidden layer has.", minimum=1, maximum=4096, advanced=True)


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(PhraseSettings, CorpusSettings):
    dimensions: int = dimensions_setting(50)
    epochs: int | None = epochs_setting()
    learning_rate: float = rate_setting(0.4)
