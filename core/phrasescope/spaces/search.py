"""Exact nearest neighbours by cosine."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from phrasescope.arrays import Floats, Ints, unit
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.ranking import top_columns
from phrasescope.spaces.space import Space

if TYPE_CHECKING:
    from phrasescope.spaces.sketch import Sketch

Among: TypeAlias = Literal["words", "phrases", "both"]
Ranked: TypeAlias = tuple[Ints, Floats]

_SCORES_AT_ONCE = 1 << 24
_SKETCH_FROM_VALUES = 16_000_000
_SKETCH_AFTER_VALUES_READ = 250_000_000
_SKETCH_UP_TO_QUERIES = 24
_SKETCH_UP_TO_NEIGHBOURS = 500


class Neighbour(NamedTuple):
    word: str
    similarity: float


@dataclass
class _History:
    """How much a space has been searched. A sketch only pays once a space is searched again and again."""

    values_read: int = 0
    sketch: Sketch | None = None
    building: threading.Lock = field(default_factory=threading.Lock)


_histories: WeakKeyDictionary[Space, _History] = WeakKeyDictionary()


def similarities(space: Space, queries: Floats) -> Floats:
    """Cosines, a row for each query and a column for each word. Zero rows get -inf: they are near nothing."""
    directions = _directions(queries)
    vectors = space.vectors
    cosines: Floats
    if isinstance(vectors, np.ndarray):
        cosines = directions @ vectors.T
    else:
        cosines = np.ascontiguousarray((vectors @ directions.T).T)
    with np.errstate(divide="ignore", invalid="ignore"):
        cosines /= space.lengths
    cosines[:, np.flatnonzero(~(space.lengths > 0))] = -np.inf
    return cosines


def nearest(
    space: Space, queries: Floats, k: int, among: Among = "words", exclude: Collection[str] = ()
) -> list[list[Neighbour]]:
    """The `k` nearest to each row of `queries`, in one pass over the space. A zero query has none."""
    found: list[list[Neighbour]] = [[] for _ in queries]
    for part in searched_parts(space, among):
        for neighbours, ranked in zip(found, nearest_rows(part, queries, k + len(exclude)), strict=True):
            neighbours += named(part, ranked)
    return [best_of(neighbours, k, exclude) for neighbours in found]


def nearest_rows(space: Space, queries: Floats, k: int) -> Iterator[Ranked]:
    """For each query, the rows of its `k` nearest words and their cosines, nearest first."""
    sketch = _sketch_if_it_pays(space, len(queries), k)
    at_once = max(_SCORES_AT_ONCE // max(len(space), 1), _SKETCH_UP_TO_QUERIES)
    for start in range(0, len(queries), at_once):
        batch = _directions(queries[start : start + at_once])
        ranked = _by_product(space, batch, k) if sketch is None else sketch.nearest(batch, k)
        for query, rows, cosines in zip(batch, *ranked, strict=True):
            real = (cosines > -np.inf) & query.any()
            yield rows[real], np.clip(cosines[real], -1, 1)


def searched_parts(space: Space, among: Among) -> list[Space]:
    """The space, its observed phrases, or both."""
    parts: dict[str, list[Space | None]] = {
        "words": [space],
        "phrases": [space.phrases],
        "both": [space, space.phrases],
    }
    if among not in parts:
        raise PhrasescopeError(f"Search among words, phrases or both, not “{among}”.")
    return [part for part in parts[among] if part]


def named(space: Space, ranked: Ranked) -> list[Neighbour]:
    rows, scores = ranked
    return [Neighbour(space.words[row], s) for row, s in zip(rows.tolist(), scores.tolist(), strict=True)]


def best_of(neighbours: list[Neighbour], k: int, exclude: Collection[str] = ()) -> list[Neighbour]:
    if k < 1:
        raise PhrasescopeError(f"Ask for at least one neighbour, not {k}.")
    kept = [neighbour for neighbour in neighbours if neighbour.word not in exclude]
    return sorted(kept, key=lambda neighbour: -neighbour.similarity)[:k]


def gains_from_index(space: Space) -> bool:
    """Whether `build_index` would make later searches quicker."""
    is_large = not space.is_sparse and len(space) * space.dimensions >= _SKETCH_FROM_VALUES
    return is_large and _histories.setdefault(space, _History()).sketch is None


def build_index(space: Space, progress: Progress = SILENT) -> None:
    """Make a dense space quicker to search, now rather than once it has been searched often."""
    history = _histories.setdefault(space, _History())
    if not isinstance(space.vectors, np.ndarray) or not history.building.acquire(blocking=False):
        return
    try:
        from phrasescope.spaces.sketch import Sketch

        sketch = history.sketch or Sketch.of(space.vectors, space.lengths, progress)
        sketch.nearest(_directions(space.rows([0])), 1)  # Compiles here, and not in somebody's search.
        history.sketch = sketch
    finally:
        history.building.release()


def _sketch_if_it_pays(space: Space, query_count: int, k: int) -> Sketch | None:
    if query_count > _SKETCH_UP_TO_QUERIES or not 0 < k < min(len(space) // 100, _SKETCH_UP_TO_NEIGHBOURS):
        return None
    history = _histories.setdefault(space, _History())
    if history.values_read >= _SKETCH_AFTER_VALUES_READ and gains_from_index(space):
        build_index(space)
    history.values_read += len(space) * space.dimensions
    return history.sketch


def _directions(queries: Floats) -> Floats:
    """Unit float32 rows. Lengths are taken in float64, since a long product can overflow float32."""
    return unit(np.nan_to_num(queries.astype(np.float64), posinf=0, neginf=0)).astype(np.float32)


def _by_product(space: Space, queries: Floats, k: int) -> tuple[Ints, Floats]:
    cosines = similarities(space, queries)
    best = top_columns(cosines, max(k, 0))
    return best, np.take_along_axis(cosines, best, axis=1)
