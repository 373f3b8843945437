"""Removing what a space's vectors have in common: their mean, and their strongest directions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from phrasescope.arrays import Floats, dense, unit
from phrasescope.errors import SettingError
from phrasescope.limits import require_memory
from phrasescope.numerics.pca import principal_components
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Settings, setting
from phrasescope.spaces.space import Space
from phrasescope.training.settings import MAX_DIMENSIONS
from phrasescope.training.trainer import Trainer, TrainingData, moved

_VALUES_A_SLICE = 1 << 21


@dataclass(frozen=True, kw_only=True)
class CentreSettings(Settings):
    components: int = setting(
        0, "How many of the strongest principal components to remove as well.", minimum=0, maximum=100
    )
    unit_length: bool = setting(False, "Scale every vector to length 1 afterwards.")
    weighting: float = setting(
        0.75,
        "In the mean, a word weighs as its count to this power. With 0, or no counts, all weigh the same.",
        minimum=0,
        maximum=1,
        advanced=True,
    )


def centre(space: Space, settings: CentreSettings, progress: Progress = SILENT) -> Space:
    """Phrases are moved as the words are. A zero vector, which says nothing about its word, stays zero."""
    if settings.components >= space.dimensions or (settings.components and space.dimensions > MAX_DIMENSIONS):
        raise SettingError(
            "components",
            f"This space has {space.dimensions:,} dimensions. Set components lower than that, "
            f"or to 0 for a space of over {MAX_DIMENSIONS:,}.",
        )
    rows = len(space) + len(space.phrases or ())
    require_memory(4 * rows * space.dimensions, "The centred space", "Start from one with fewer dimensions.")
    directions = np.zeros((0, space.dimensions), np.float32)
    if settings.components:
        directions = principal_components(
            space.vectors, settings.components, progress, by_direction=False
        ).axes
    progress.stage("Centring", rows + len(space))
    # A plain mean is that of the many rare words, and subtracting it can make the common ones alike.
    counts = np.ones(len(space)) if space.counts is None else np.maximum(space.counts, 1)
    weights = counts**settings.weighting * (space.lengths > 0)
    total = sum(weights[place] @ part for place, part in _slices(space, progress))
    mean = np.asarray(total / max(weights.sum(), 1), np.float32)

    def centred_rows(table: Space) -> Floats:
        vectors = np.empty((len(table), table.dimensions), np.float32)
        for place, part in _slices(table, progress):
            centred = (part - mean) * part.any(axis=1, keepdims=True)
            centred -= centred @ directions.T @ directions
            vectors[place] = unit(centred) if settings.unit_length else centred
        return vectors

    phrases = space.phrases and replace(space.phrases, vectors=centred_rows(space.phrases))
    return replace(moved(space, centred_rows(space)), phrases=phrases)


def _slices(space: Space, progress: Progress) -> Iterator[tuple[slice, Floats]]:
    step = max(_VALUES_A_SLICE // space.dimensions, 1)
    for start in range(0, len(space), step):
        place = slice(start, start + step)
        part = dense(space.vectors[place])
        yield place, part
        progress.advance(len(part))


def _train(data: TrainingData, settings: CentreSettings, progress: Progress) -> Space:
    assert data.base is not None
    return centre(data.base, settings, progress)


CENTRE = Trainer(
    name="centre",
    title="Centre a space",
    summary="Subtracts what all vectors have in common, so that cosines reflect what sets words apart.",
    settings=CentreSettings,
    train=_train,
    takes=(),
    needs_base=True,
)
