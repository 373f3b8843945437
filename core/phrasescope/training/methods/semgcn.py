"""SemGCN. The model is in `lexical.semgcn`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.lexical.settings import LexiconSettings, passes_setting
from phrasescope.training.settings import RunSettings, negatives_setting, rate_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class SemGcnSettings(RunSettings, LexiconSettings):
    epochs: int = passes_setting(5)
    vectors: str = setting(
        "output",
        "What becomes the space: the layer's output, or the table that feeds it.",
        choices=("output", "input"),
        advanced=True,
    )
    negatives: int = negatives_setting(100)
    learning_rate: float = rate_setting(0.1)


def _train(data: TrainingData, settings: SemGcnSettings, progress: Progress) -> Space:
    from phrasescope.training.lexical.graph import read_graph
    from phrasescope.training.lexical.semgcn import train_semgcn

    return train_semgcn(read_graph(data, settings, progress), settings, progress)


SEMGCN = Trainer(
    name="semgcn",
    title="SemGCN",
    summary="Learns what to take from a word's synonyms, antonyms, hypernyms and hyponyms, all at once.",
    settings=SemGcnSettings,
    train=_train,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)
