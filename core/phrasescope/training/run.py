"""Running any trainer: the checks before it, and the phrases and provenance after it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from phrasescope.errors import PhrasescopeError
from phrasescope.limits import require_memory
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Settings, Value
from phrasescope.spaces.space import Provenance, Space
from phrasescope.training.corpus.encoded import EncodedCorpus
from phrasescope.training.epochs import run_facts
from phrasescope.training.recovery import saving_snapshots
from phrasescope.training.settings import CorpusSettings, PhraseSettings
from phrasescope.training.trainer import CorpusSize, Cost, DataKind, Trainer, TrainingData

T = TypeVar("T")

#: The fact that names the space from which a run started.
BASE_FACT = "from"


def train(
    trainer: Trainer[Any], data: TrainingData, settings: Settings, progress: Progress = SILENT
) -> Space:
    """Make a space. Stopping `progress` keeps what is learned so far."""
    check_data(trainer, data)
    started = time.monotonic()
    corpus = _corpus_of(trainer, data, settings, progress)
    if corpus is not None:
        checked_cost(trainer, corpus, settings)
    space = trainer.train(data, settings, progress)
    values = space.vectors if isinstance(space.vectors, np.ndarray) else space.vectors.data
    if values.size and not np.isfinite([values.min(), values.max()]).all():
        raise PhrasescopeError("Training diverged: some values are no longer numbers. Lower learning_rate.")
    if corpus is not None and isinstance(settings, PhraseSettings) and settings.phrases:
        space = _with_phrases(space, corpus, settings, progress)
    return _with_provenance(space, trainer, data, settings, {"seconds": round(time.monotonic() - started, 1)})


def train_and_save(
    trainer: Trainer[Any],
    data: TrainingData,
    settings: Settings,
    save: Callable[[Space], T],
    progress: Progress,
) -> tuple[Space, T]:
    """`train`, with the latest vectors kept on disk until `save` has returned. See `recovery`."""

    def describe(space: Space, epoch: float) -> Space:
        return _with_provenance(space, trainer, data, settings, run_facts(epoch, None, stopped=True))

    with saving_snapshots(trainer.name, describe, progress):
        space = train(trainer, data, settings, progress)
        return space, save(space)


def check_data(trainer: Trainer[Any], data: TrainingData) -> None:
    if trainer.needs_base and data.base is None:
        raise PhrasescopeError(f"{trainer.name} starts from another space. Name one with --from.")
    if data.base is not None and not trainer.needs_base:
        raise PhrasescopeError(f"{trainer.name} does not start from another space. Leave out --from.")
    if trainer.takes and not data.paths:
        raise PhrasescopeError(f"{trainer.name} needs {trainer.wanted}.")
    if data.paths and not trainer.takes:
        raise PhrasescopeError(f"{trainer.name} reads no files but the space that it starts from.")


def reads_running_text(trainer: Trainer[Any]) -> bool:
    return trainer.takes == (DataKind.CORPUS,)


def _corpus_of(
    trainer: Trainer[Any], data: TrainingData, settings: Settings, progress: Progress
) -> EncodedCorpus | None:
    if reads_running_text(trainer) and isinstance(settings, CorpusSettings):
        return data.corpus(settings, progress)
    return None


def checked_cost(trainer: Trainer[Any], corpus: EncodedCorpus, settings: Settings) -> Cost | None:
    """The method's forecast, if it makes one. A run that would not fit in memory is refused."""
    if trainer.cost is None:
        return None
    cost = trainer.cost(CorpusSize(len(corpus.words), corpus.token_count), settings)
    advice = (
        "Lower dimensions, or raise min_count." if "dimensions" in settings.values() else "Raise min_count."
    )
    require_memory(cost.memory, f"Training {len(corpus.words):,} words", advice)
    return cost


def _with_provenance(
    space: Space, trainer: Trainer[Any], data: TrainingData, settings: Settings, facts: Mapping[str, Value]
) -> Space:
    facts = {**space.provenance.facts, **facts}
    if data.base_name:
        base = Path(data.base_name)
        facts[BASE_FACT] = _portable(base) if base.is_file() else data.base_name
    sources = tuple(map(_portable, data.paths))
    return replace(space, provenance=Provenance(trainer.name, settings.values(), sources, facts))


def _portable(path: Path) -> str:
    """Findable from any folder, without giving away the user's name when the space is shared."""
    path = path.resolve()
    return f"~/{path.relative_to(Path.home()).as_posix()}" if path.is_relative_to(Path.home()) else str(path)


def _with_phrases(space: Space, corpus: EncodedCorpus, settings: PhraseSettings, progress: Progress) -> Space:
    """A method that has not given phrases rows of its own gets them à la carte."""
    if space.phrases is not None or space.is_sparse:
        return space
    from phrasescope.training.a_la_carte import a_la_carte
    from phrasescope.training.corpus.observed import choose_phrases

    phrases = choose_phrases(corpus, settings, progress)
    return a_la_carte(space, corpus, phrases, progress) if phrases else space
