"""Many phrases under several operators: their vectors, their neighbours and the similarity of each two."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.composition.comparison import composed_neighbours
from phrasescope.composition.composer import Composer, NotObservedError
from phrasescope.composition.phrases import Fold, Phrase, fold, plain, read_phrase, shape
from phrasescope.errors import PhrasescopeError
from phrasescope.limits import require_memory
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.search import Among, Neighbour, best_of, nearest
from phrasescope.spaces.unseen import with_typed_words

TABLES = ("vectors", "neighbours", "similarities")
MOST_COMPARED = 2000
_BATCH = 256


class PhraseList:
    """`skipped` has the reason for each of `phrases` that could not be read."""

    def __init__(
        self,
        composers: Mapping[str, Composer],
        phrases: Sequence[str],
        relation: str | None = None,
        folding: Fold = "left",
        progress: Progress = SILENT,
    ) -> None:
        self.phrases, self.skipped = list(phrases), dict[str, str]()
        # Words that are encoded for one phrase must not become another's neighbours.
        self._searched = next(iter(composers.values())).space
        self._space = space = with_typed_words(self._searched, " ".join(phrases))
        self._composers = {name: replace(composer, space=space) for name, composer in composers.items()}
        self._folded: dict[int, Phrase] = {}
        for at, typed in enumerate(progress.checking(phrases)):
            try:
                self._folded[at] = fold(read_phrase(space, typed), folding)
            except PhrasescopeError as error:
                self.skipped[typed] = str(error)
        if not self._folded:
            raise PhrasescopeError(f"No phrase could be composed. {next(iter(self.skipped.values()), '')}")
        size = 4 * len(phrases) * len(composers) * space.dimensions
        require_memory(size, "Composing this list", "Take fewer phrases or operators at a time.")
        progress.stage("Composing the phrases", len(self._folded) * len(composers))
        self._batches = {name: list(self._compose(name, relation, progress)) for name in composers}

    def _compose(
        self, name: str, relation: str | None, progress: Progress
    ) -> Iterator[tuple[list[int], Floats]]:
        """Places in the list, and their codes. A batch has one shape, since a tensor's size depends on it."""
        composer, by_shape = self._composers[name], defaultdict(list)
        for at, phrase in self._folded.items():
            if composer.covers(phrase):
                by_shape[shape(phrase)].append(at)
        for places in by_shape.values():
            for batch in (places[start : start + _BATCH] for start in range(0, len(places), _BATCH)):
                yield batch, composer.codes([self._folded[at] for at in batch], relation)
                progress.advance(len(batch))

    @property
    def operators(self) -> list[str]:
        return list(self._composers)

    def _only(self, operator: str | None) -> tuple[Composer, list[tuple[list[int], Floats]]]:
        name = operator or self.operators[0]
        if name not in self._composers:
            raise PhrasescopeError(f"This list was composed by {', '.join(self.operators)}, not by “{name}”.")
        return self._composers[name], self._batches[name]

    def vectors(self, operator: str | None = None) -> Floats:
        """A row for each phrase: NaN where it has no vector, and after a tensor shorter than others."""
        composer, batches = self._only(operator)
        expand, dimensions = composer.operator.codes.expand, self._space.dimensions
        width = max((expand(codes[:1], dimensions).shape[1] for _, codes in batches), default=dimensions)
        require_memory(8 * len(self.phrases) * width, "These vectors", "Take fewer phrases at a time.")
        vectors = np.full((len(self.phrases), width), np.nan, np.float32)
        for places, codes in batches:
            expanded = expand(codes, dimensions)
            vectors[places, : expanded.shape[1]] = expanded
        return vectors

    def neighbours(
        self, operator: str | None = None, k: int = 10, among: Among = "words", progress: Progress = SILENT
    ) -> list[list[Neighbour]]:
        """For each phrase, the nearest without its own words."""
        composer, batches = self._only(operator)
        found: list[list[Neighbour]] = [[] for _ in self.phrases]
        for places, codes in progress.checking(batches):
            phrases = [self._folded[at] for at in places]
            if composer.operator.in_word_space:
                ranked = nearest(self._searched, codes, k + len(leaves(phrases[0])) + 1, among)
                for at, phrase, each in zip(places, phrases, ranked, strict=True):
                    found[at] = best_of(each, k, {*leaves(phrase), plain(phrase)})
            else:
                for at, phrase, code in progress.checking(zip(places, phrases, codes, strict=True)):
                    (found[at],) = composed_neighbours(self._space, phrase, [(composer, code)], k, among)
        return found

    def similarities(self, operator: str | None = None, progress: Progress = SILENT) -> Floats:
        """A square matrix, by the operator's own measure. NaN where a phrase has no vector."""
        if (count := len(self.phrases)) > MOST_COMPARED:
            raise PhrasescopeError(
                f"Each two phrases are compared in lists of up to {MOST_COMPARED:,}, and this has {count:,}. "
                "Shorten the list, or take the vectors."
            )
        composer, batches = self._only(operator)
        compare, matrix = composer.operator.codes.compare, np.full((count, count), np.nan)
        for places, codes in batches:
            for at, code in progress.checking(zip(places, codes, strict=True)):
                for others, theirs in batches:
                    matrix[at, others] = compare(theirs, code[None], self._space.dimensions)
        return matrix

    def rows(self, table: str, k: int, among: Among, progress: Progress) -> Iterator[Sequence[object]]:
        """One of `TABLES`: its header, then its rows. A phrase without a result has a row that says why."""
        names = self.operators
        if table == "similarities":
            matrices = np.round([self.similarities(name, progress) for name in names], 6)
            yield ["first", "second", *names]
            for one, other in combinations(range(len(self.phrases)), 2):
                values = [value if value == value else None for value in matrices[:, one, other].tolist()]
                yield [self.phrases[one], self.phrases[other], *values]
        elif table == "neighbours":
            found = {name: self.neighbours(name, k, among, progress) for name in names}
            yield ["phrase", "operator", "rank", "neighbour", "similarity", "note"]
            for at, name in ((at, name) for at in range(len(self.phrases)) for name in names):
                ranked = [(n, word, round(value, 4)) for n, (word, value) in enumerate(found[name][at], 1)]
                for cells in [*ranked, (None,) * 3][: len(ranked) or 1]:
                    yield [self.phrases[at], name, *cells, self._note(at, name)]
        elif table == "vectors":
            vectors = {name: self.vectors(name) for name in names}
            width = max(each.shape[1] for each in vectors.values())
            yield ["phrase", "operator", *(f"d{n + 1}" for n in range(width)), "note"]
            for at, name in (
                (at, name) for at in progress.checking(range(len(self.phrases))) for name in names
            ):
                values = list(vectors[name][at][~np.isnan(vectors[name][at])])
                yield [self.phrases[at], name, *values, *[None] * (width - len(values)), self._note(at, name)]
        else:
            raise PhrasescopeError(f"There is no table “{table}”. Choose from: {', '.join(TABLES)}.")

    def _note(self, at: int, name: str) -> str:
        if at not in self._folded:
            return self.skipped[self.phrases[at]]
        return (
            "" if self._composers[name].covers(self._folded[at]) else str(NotObservedError(self._folded[at]))
        )
