"""Several senses for each word. The stages are in `multisense.model`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.settings import (
    CorpusSettings,
    epochs_setting,
    negatives_setting,
    rate_setting,
    subsample_setting,
    window_setting,
)
from phrasescope.training.trainer import DataKind, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class MultisenseSettings(CorpusSettings):
    dimensions: int = setting(100, "How many numbers a word's vector has.", minimum=2, maximum=1024)
    window: int = window_setting(10)
    epochs: int | None = epochs_setting()
    senses: int = setting(5, "The most senses that a word can have.", minimum=2, maximum=10)
    likeness: float = setting(
        0.4,
        "Senses that are more alike than this become one. Raise it for finer senses.",
        minimum=0,
        maximum=1,
    )
    parallel: bool | None = setting(
        None,
        "Whether the files hold a translation. Auto takes |||, or columns or files in two languages, as one.",
    )
    sense_count: int = setting(20, "How often a sense must occur to be kept.", minimum=2, advanced=True)
    alpha: float = setting(
        0.1, "How readily the stick-breaking prior opens a sense.", minimum=0.001, maximum=100, advanced=True
    )
    negatives: int = negatives_setting()
    subsample: float = subsample_setting()
    learning_rate: float = rate_setting(0.025)


def _train(data: TrainingData, settings: MultisenseSettings, progress: Progress) -> Space:
    from phrasescope.training.multisense.model import train_multisense
    from phrasescope.training.multisense.parallel import read_languages

    return train_multisense(*read_languages(data, settings, progress), settings, progress)


MULTISENSE = Trainer(
    name="multisense",
    title="Multi-sense",
    summary="Finds each word's senses from its contexts and, given a translation, from how it is translated.",
    settings=MultisenseSettings,
    train=_train,
    takes=(DataKind.PARALLEL, DataKind.CORPUS),
)
