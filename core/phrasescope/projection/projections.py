"""The table of projections, and the one call that makes a map."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from phrasescope.cache import Cache
from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.methods import MethodTable
from phrasescope.progress import SILENT, Progress
from phrasescope.projection.graph import leading
from phrasescope.projection.linear import AXES, PCA
from phrasescope.projection.settling import TSNE, UMAP
from phrasescope.projection.word_map import Projection, Subject, WordMap
from phrasescope.records import Record
from phrasescope.spaces.space import Space

PROJECTIONS: MethodTable[Projection[Any]] = MethodTable("projection", PCA, TSNE, UMAP, AXES)

_ON_DISK = Cache("maps", ".map", version=1)
# Smaller maps are made again sooner than anyone would notice, and there would be one for every query.
_KEPT_FROM = 1000


def project(
    subject: Space | Subject,
    method: str = "pca",
    settings: Mapping[str, object] | None = None,
    progress: Progress = SILENT,
) -> WordMap:
    """A map of a space. t-SNE and UMAP cover its most frequent words; `WordMap.completed` adds the rest."""
    subject = Subject(subject, subject) if isinstance(subject, Space) else subject
    projection, points = PROJECTIONS[method], subject.points
    chosen = projection.settings().updated(settings or {})
    if not len(points):
        raise PhrasescopeError("There are no words to map.")
    if not projection.settles or min(len(points), chosen.words) < _KEPT_FROM:
        return projection.project(subject, chosen, progress)
    key = [leading(points, chosen.words).fingerprint, method, chosen.values()]
    if kept := _ON_DISK.get(key):
        positions = kept.arrays["positions"].copy()
        return WordMap(points, positions, len(positions))
    made = projection.project(subject, chosen, progress)
    if made.is_settled:
        with suppress(FileError):
            _ON_DISK.put(key, Record(arrays={"positions": made.positions}))
    return made
