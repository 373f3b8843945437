"""Retrofitting. The update is in `lexical.retrofit`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.lexical.settings import LexiconSettings, passes_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class RetrofitSettings(LexiconSettings):
    epochs: int = passes_setting(10)
    pull: float = setting(
        0.5, "The share of a word's new vector that comes from its synonyms.", minimum=0, maximum=1
    )
    taxonomy: bool = setting(False, "Count hypernyms and hyponyms as synonyms.")


def _train(data: TrainingData, settings: RetrofitSettings, progress: Progress) -> Space:
    from phrasescope.training.lexical.graph import read_graph
    from phrasescope.training.lexical.retrofit import retrofit

    return retrofit(read_graph(data, settings, progress), settings, progress)


RETROFIT = Trainer(
    name="retrofit",
    title="Retrofitting",
    summary="Moves each word of a space towards its synonyms.",
    settings=RetrofitSettings,
    train=_train,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)
