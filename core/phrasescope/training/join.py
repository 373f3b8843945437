"""A meta-embedding: each space is centred and scaled to unit rows, and PCA reduces them side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from phrasescope.arrays import Floats, unit
from phrasescope.composition.learning import ridge
from phrasescope.encoders.bridge import Bridge
from phrasescope.errors import PhrasescopeError, SettingError
from phrasescope.limits import require_memory
from phrasescope.numerics.pca import principal_components
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.vectors import load
from phrasescope.settings import Settings, setting
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.space import Space
from phrasescope.spaces.subsets import subset
from phrasescope.training.settings import MAX_DIMENSIONS
from phrasescope.training.trainer import DataKind, Trainer, TrainingData, moved


@dataclass(frozen=True, kw_only=True)
class JoinSettings(Settings):
    dimensions: int | None = setting(
        None, "How many numbers a word's vector has. Auto is at most 256.", minimum=1, maximum=MAX_DIMENSIONS
    )
    keep: str = setting(
        "shared",
        "The words that all the spaces have, or all of the first's: what another lacks is then predicted.",
        choices=("shared", "first"),
    )
    weight: float = setting(
        1.0, "How much the first space counts beside each other.", minimum=0.01, maximum=100
    )


def _require_two(spaces: Sequence[object]) -> None:
    if len(spaces) < 2:
        raise PhrasescopeError("join needs two or more spaces.")


def join(spaces: Sequence[Space], settings: JoinSettings, progress: Progress = SILENT) -> Space:
    """Spellings, counts and order are the first space's. Phrases go through the words' map."""
    _require_two(spaces)
    if any(space.is_sparse for space in spaces):
        raise PhrasescopeError("Joining needs dense vectors, and one of these is a sparse count space.")
    first, width = spaces[0], sum(space.dimensions for space in spaces)
    if (settings.dimensions or 0) > width:
        raise SettingError("dimensions", f"These spaces have only {width:,} dimensions together.")
    size = len(first) + len(first.phrases or ())
    require_memory(12 * size * width, "Joining these spaces", "Put the smallest first.")
    progress.stage("Matching the words", len(spaces))
    parts: list[Floats] = []
    for space in spaces:
        parts.append(cancellable(progress, _directions, space, first, progress))
        progress.advance()
    present = np.array([part.any(axis=1) for part in parts])
    shared = np.asarray(present.all(axis=0))
    if (count := int(shared[: len(first)].sum())) < 2:
        raise PhrasescopeError("These spaces have fewer than two words in common. Are they of one language?")
    kept = shared if settings.keep == "shared" else present[0]
    for part, has in zip(parts, present, strict=True):
        if (lacking := kept & ~has).any():
            mapping = cancellable(progress, ridge, parts[0][has & kept], part[has & kept])
            part[lacking] = cancellable(progress, np.matmul, parts[0][lacking], mapping)
    parts[0] *= settings.weight
    both = cancellable(progress, np.hstack, parts)
    rows, phrase_rows = np.flatnonzero(kept[: len(first)]), np.flatnonzero(kept[len(first) :])
    dimensions = settings.dimensions or min(256, width, len(rows))
    placed = principal_components(both[rows], dimensions, progress, by_direction=False).place(both, progress)
    phrases = None
    if first.phrases and len(phrase_rows):
        phrases = replace(subset(first.phrases, phrase_rows), vectors=placed[len(first) + phrase_rows])
    fate = "left out" if settings.keep == "shared" else "partly predicted"
    lost = f"words: {len(first) - count:,}; phrases: {int((~shared[len(first) :]).sum()):,}"
    notes = () if shared.all() else (f"What another of the spaces lacks was {fate} ({lost}).",)
    words = replace(subset(first, rows), phrases=phrases, notes=notes, attachments=first.attachments)
    joined = moved(words, placed[rows])
    bridge = next(filter(None, (space.attachment(Bridge) for space in spaces)), None)
    return joined.attach(Bridge(bridge.settings)) if bridge else joined


def _directions(space: Space, first: Space, progress: Progress) -> Floats:
    """A centred unit row of `space` for each word and then each phrase of `first`; zero where it has none."""
    found = [find_word(space, word) for word in progress.checking(first.words)]
    rows = np.array([-1 if row is None else row for row in found])
    vectors = space.rows(rows) * (rows >= 0)[:, None]
    mean = vectors.sum(axis=0, dtype=np.float64) / max(int(vectors.any(axis=1).sum()), 1)
    if first.phrases:
        own = space.phrases or Space(("",), np.zeros((1, space.dimensions)))
        rows = np.array([own.index.get(phrase, -1) for phrase in first.phrases.words])
        vectors = np.vstack([vectors, own.rows(rows) * (rows >= 0)[:, None]])
    return unit(vectors - mean.astype(np.float32)) * vectors.any(axis=1, keepdims=True)


def _train(data: TrainingData, settings: JoinSettings, progress: Progress) -> Space:
    return join([load(source, progress) for source in data.sources], settings, progress)


JOIN = Trainer(
    name="join",
    title="Join spaces",
    summary="Merges spaces into one that knows what each of them knows.",
    settings=JoinSettings,
    train=_train,
    check=lambda data, settings, progress: _require_two(data.sources),
    takes=(DataKind.SPACE,),
)
