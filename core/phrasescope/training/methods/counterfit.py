"""Counter-fitting. The loss is in `lexical.counterfit`."""

from dataclasses import dataclass

from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.lexical.settings import LexiconSettings, passes_setting
from phrasescope.training.settings import rate_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData


@dataclass(frozen=True, kw_only=True)
class CounterfitSettings(LexiconSettings):
    epochs: int = passes_setting(20)
    repel: float = setting(1.0, "How hard antonyms are pushed apart.", minimum=0, maximum=100)
    attract: float = setting(1.0, "How hard synonyms are pulled together.", minimum=0, maximum=100)
    preserve: float = setting(1.0, "How hard a word's old neighbours hold it.", minimum=0, maximum=100)
    neighbours: int = setting(
        10, "How many old neighbours hold each word.", minimum=1, maximum=100, advanced=True
    )
    learning_rate: float = rate_setting(0.1)


def _train(data: TrainingData, settings: CounterfitSettings, progress: Progress) -> Space:
    from phrasescope.training.lexical.counterfit import counterfit
    from phrasescope.training.lexical.graph import read_graph

    return counterfit(read_graph(data, settings, progress), settings, progress)


COUNTERFIT = Trainer(
    name="counterfit",
    title="Counter-fitting",
    summary="Pushes antonyms apart and pulls synonyms together, while each word keeps its old neighbours.",
    settings=CounterfitSettings,
    train=_train,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)
