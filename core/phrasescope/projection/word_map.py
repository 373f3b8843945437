"""A map of words in the plane: how faithful it is, where a query lies on it, and its table of positions."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats, Ints, Matrix, dense
from phrasescope.display import map_svg
from phrasescope.errors import FileError
from phrasescope.files import replacing, write_table
from phrasescope.numerics.pca import Components
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Method, S
from phrasescope.spaces.expressions import bracketed
from phrasescope.spaces.query import Compose, Query, entry_vector
from phrasescope.spaces.search import similarities, top_columns
from phrasescope.spaces.space import Space

_ANCHORS = 5
_SAME_REGION = 0.03


@dataclass(frozen=True, eq=False, repr=False)
class WordMap:
    """`positions` are those of the leading words of `points`. The first `fitted` of them shaped the map.

    A linear map has a `plane`, which places any vector exactly. With `has_scale`, coordinates are cosines.
    """

    points: Space
    positions: Floats
    fitted: int
    plane: Components | None = None
    axis_titles: tuple[str, str] = ("", "")
    has_scale: bool = False
    is_settled: bool = True

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<Map of {len(self):,} words>"

    def _repr_svg_(self) -> str:
        return map_svg(self.words, self.positions, self.axis_titles)

    @property
    def words(self) -> tuple[str, ...]:
        """Those that have `positions`."""
        return self.points.words[: len(self)]

    def place(self, vectors: Matrix, progress: Progress = SILENT) -> Floats:
        """Where further vectors belong. The map itself does not move."""
        if self.plane:
            return self.plane.place(vectors, progress)
        rows, cosines = nearest_among(self._fitted_words, vectors, _ANCHORS, progress)
        anchors = self.positions[rows]
        # A plain mean of neighbours in two clusters would fall in the gap. The nearest picks the cluster.
        reach = _SAME_REGION * np.ptp(self.positions[: self.fitted]) + 1e-9
        strays = np.square((anchors - anchors[:, :1]) / reach).sum(axis=2)
        weights = 1 / ((1.001 - cosines) ** 2 * (1 + strays))
        placed: Floats = np.einsum("nk,nkd->nd", weights / weights.sum(axis=1, keepdims=True), anchors)
        return placed.astype(np.float32)

    def completed(self, progress: Progress = SILENT) -> Self:
        """The same map with the rest of the words placed into it."""
        rest = self.points.vectors[len(self) :]
        progress.stage("Placing the other words", rest.shape[0])
        return replace(self, positions=np.concatenate([self.positions, self.place(rest, progress)]))

    @cached_property
    def _fitted_words(self) -> Space:
        return leading(self.points, self.fitted)


@dataclass(frozen=True)
class Subject:
    """What to map. Expressions are read in `vocabulary`, of which `points` may be any part."""

    points: Space
    vocabulary: Space
    compose: Compose | None = None


@dataclass(frozen=True, kw_only=True)
class Projection(Method[S], Generic[S]):
    """One that `settles` reports `WordMap`s as snapshots, keeps the latest on Stop, and is kept on disk."""

    project: Callable[[Subject, S, Progress], WordMap]
    settles: bool = False


_SCORES_AT_ONCE = 1 << 21
_FEWEST_AT_ONCE = 16
# A dense product is so much quicker that it pays to fill in the zeros of a sparse matrix up to this size.
_DENSE_UP_TO = 50_000_000


def leading(space: Space, count: int) -> Space:
    """The first `count` words."""
    return space if count >= len(space) else Space(space.words[:count], space.vectors[:count])


def nearest_among(
    space: Space, queries: Matrix, k: int, progress: Progress, own_rows: Ints | None = None
) -> tuple[Ints, Floats]:
    """For each query, the rows of its `k` nearest words and their cosines, leaving out its own row."""
    count = queries.shape[0]
    k = min(k, len(space) - (own_rows is not None))
    if space.is_sparse and count > _FEWEST_AT_ONCE and len(space) * space.dimensions <= _DENSE_UP_TO:
        space = Space(space.words, dense(space.vectors))
    rows, cosines = np.empty((count, k), np.int32), np.empty((count, k), np.float32)
    step = max(_SCORES_AT_ONCE // max(len(space), space.dimensions), _FEWEST_AT_ONCE)
    for start in range(0, count, step):
        batch = slice(start, min(start + step, count))
        scores = similarities(space, dense(queries[batch]))
        if own_rows is not None:
            scores[np.arange(len(scores)), own_rows[batch]] = -np.inf
        rows[batch] = top_columns(scores, k)
        cosines[batch] = np.take_along_axis(scores, rows[batch], axis=1)
        progress.advance(len(scores))
    return rows, cosines.clip(-1, 1)


def neighbour_graph(space: Space, k: int, progress: Progress) -> tuple[Ints, Floats]:
    """Each word's `k` nearest others, and their cosine distances."""
    progress.stage("Finding neighbours", len(space))
    rows, cosines = nearest_among(space, space.vectors, k, progress, np.arange(len(space)))
    return rows, 1 - cosines


NEIGHBOURS = 10

_COMPARISONS = 20_000_000
_SMALLEST_SAMPLE = 100


class Faithfulness(NamedTuple):
    """`share` of the `k` nearest in the space are among the `k` nearest on the map, over `sample` words."""

    share: float
    k: int
    sample: int


def faithfulness(
    word_map: WordMap, sample: int | None = None, progress: Progress = SILENT
) -> Faithfulness | None:
    """Among the words on the map, from a random sample of them if they are many. None if too few to tell."""
    size = len(word_map)
    k = min(NEIGHBOURS, (size - 1) // 3)
    if k < 1:
        return None
    sample = min(sample or max(_COMPARISONS // size, _SMALLEST_SAMPLE), size)
    rows = np.random.default_rng(0).choice(size, sample, replace=False)
    points = leading(word_map.points, size)
    progress.stage("Checking the map against the space", sample)
    true = nearest_among(points, points.vectors[rows], k, progress, rows)[0]
    shown = _nearest_on_map(word_map.positions, rows, k, progress)
    return Faithfulness(float((true[:, :, None] == shown[:, None, :]).sum() / true.size), k, sample)


def _nearest_on_map(positions: Floats, rows: Ints, k: int, progress: Progress) -> Ints:
    x, y = np.ascontiguousarray(positions.T)
    found = []
    for batch in np.array_split(rows, min(len(rows) * len(x) // 500_000 + 1, len(rows))):
        progress.check()
        closeness = -np.square(x - x[batch, None]) - np.square(y - y[batch, None])
        closeness[np.arange(len(batch)), batch] = -np.inf
        found.append(top_columns(closeness, k))
    return np.concatenate(found)


@dataclass(frozen=True)
class Spot:
    """`row` is the point's place on the map, or None for one that was placed into it."""

    text: str
    position: tuple[float, float]
    row: int | None = None


@dataclass(frozen=True)
class PlacedQuery:
    """`parts` are the terms of an expression, or the words of a phrase."""

    result: Spot
    parts: list[Spot]
    neighbours: list[Spot]


def place_query(word_map: WordMap, vocabulary: Space, query: Query, neighbours: Sequence[str]) -> PlacedQuery:
    """What is already on the map keeps its position. Anything else is placed by its vector."""

    def spot(text: str, vector: Floats | None = None) -> Spot:
        row = word_map.points.index.get(text) if vector is None else None
        if row is not None and row < len(word_map):
            x, y = word_map.positions[row].tolist()
            return Spot(text, (x, y), row)
        x, y = word_map.place((entry_vector(vocabulary, text) if vector is None else vector)[None])[
            0
        ].tolist()
        return Spot(text, (x, y))

    terms = [
        spot(phrase) if isinstance(phrase, str) else spot(bracketed(phrase), direction)
        for (_, phrase), direction in zip(query.terms, query.directions, strict=True)
    ]
    near = [spot(word) for word in neighbours]
    if query.is_expression:
        return PlacedQuery(spot(str(query), query.vector), terms, near)
    return PlacedQuery(terms[0], [spot(word) for word in query.words] if query.phrases else [], near)


_ROWS_AT_ONCE = 5000
_BREAK = re.compile(r"[\t\r\n]")


def check_map_name(path: Path) -> None:
    if path.suffix.lower() not in (".tsv", ".csv"):
        raise FileError(path, "a map's name must end in .tsv (for scripts) or .csv (for spreadsheets).")


def write_map(word_map: WordMap, path: Path, progress: Progress = SILENT) -> None:
    """A `.tsv` has each word as it is, without quotes. A `.csv` is made safe for a spreadsheet."""
    check_map_name(path)
    progress.stage("Writing the map", len(word_map))
    if path.suffix.lower() == ".csv":
        write_table(_rows(word_map, progress), path)
        return
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as stream:
        for word, x, y in _rows(word_map, progress):
            plain, changes = _BREAK.subn(" ", word)
            if changes:
                progress.note(f"A tab or line end in {word!r} was written as a space.")
            stream.write(f"{plain}\t{x}\t{y}\n")


def _rows(word_map: WordMap, progress: Progress) -> Iterator[tuple[str, object, object]]:
    yield "word", "x", "y"
    for start in range(0, len(word_map), _ROWS_AT_ONCE):
        x, y = word_map.positions[start : start + _ROWS_AT_ONCE].astype(float).round(6).T.tolist()
        yield from zip(word_map.points.words[start : start + len(x)], x, y, strict=True)
        progress.advance(len(x))
