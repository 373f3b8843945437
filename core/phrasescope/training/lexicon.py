"""The relations of lexicons among a space's words, and two ways to move the words to fit them.

Retrofitting is Faruqui et al.'s (2015), and counter-fitting Mrkšić et al.'s (2016).
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Ints, csr, unit
from phrasescope.errors import PhrasescopeError, SettingError
from phrasescope.files import file_errors
from phrasescope.limits import require_memory
from phrasescope.numerics.compiled import kernel
from phrasescope.numerics.threads import cancellable, map_on_threads, one_blas_thread
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.lexicons import (
    Entry,
    Relation,
    read_relations,
    read_wordnet,
    relation_named,
    wordnet_files,
)
from phrasescope.reading.source import Source
from phrasescope.settings import Settings, setting
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.search import nearest_rows
from phrasescope.spaces.space import Provenance, Space
from phrasescope.training.epochs import Run
from phrasescope.training.settings import rate_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData, moved, with_facts

#: Old neighbours are sought among this many of the most frequent words, so that time grows linearly.
ANCHOR_WORDS = 20_000
_QUERIES_AT_ONCE = 256
_FULL_LOAD = 4


def passes_setting(default: int) -> int:
    return setting(default, "How many times to go through the lexicon.", minimum=1, maximum=10_000)


@dataclass(frozen=True, kw_only=True)
class LexiconSettings(Settings):
    relation: str | None = setting(
        None,
        "What the lists hold: synonym, antonym, hypernym or hyponym, or one for each list with commas "
        "between. Auto goes by each file's name.",
    )
    encoding: str | None = setting(None, "The lists' encoding, such as utf-8, gbk or big5.", advanced=True)


@dataclass(frozen=True, eq=False)
class LexicalGraph:
    """Distinct pairs of rows, in order. A synonym or antonym pair is there both ways round, and each
    hypernym pair (word, more general word) is also a hyponym pair, turned.
    """

    space: Space
    pairs: Mapping[Relation, Ints]
    notes: tuple[str, ...] = ()

    def using(self, method: str, *relations: Relation) -> "LexicalGraph":
        """Only the relations that a method can use. It is an error if they hold no pair."""
        wanted = " or ".join(f"{relation}s" for relation in relations)
        if not any(len(self.pairs[relation]) for relation in relations):
            raise PhrasescopeError(
                f"{method} needs {wanted}, and the lexicons give none for this space's words. "
                "Add such a list, or set relation to say what a list holds."
            )
        unused = [f"{name}s" for name, pairs in self.pairs.items() if len(pairs) and name not in relations]
        notes = [f"Not used by {method}: {', '.join(unused)}."] if unused else []
        return LexicalGraph(self.space, {name: self.pairs[name] for name in relations}, (*notes, *self.notes))

    @cached_property
    def rows(self) -> Ints:
        """Of the words that are in some pair."""
        return np.flatnonzero(np.bincount(np.concatenate([pairs.ravel() for pairs in self.pairs.values()])))

    def improved(
        self, improve: Callable[[Floats], tuple[Floats, float]], rounds: int, progress: Progress
    ) -> Space:
        """`improve` takes the vectors of `rows`, at first of length 1. It gives new ones and a loss."""
        vectors = cancellable(progress, lambda: unit(self.space.rows(self.rows)))
        progress.stage("Moving the words", rounds)
        run = Run(rounds, lambda: self.moved(vectors), progress)
        while run.goes_on:
            vectors, loss = cancellable(progress, improve, vectors)
            run.record(loss)
        return with_facts(cancellable(progress, run.space), run.facts())

    def moved(self, directions: Floats) -> Space:
        """The space with new directions for `rows`. Lengths, the other words and the phrases stay."""
        space = self.space
        vectors = np.array(space.vectors)
        vectors[self.rows] = unit(directions) * space.lengths[self.rows, None]
        counts = {
            f"{name} pairs": len(pairs) // (1 if name == Relation.HYPERNYM else 2)
            for name, pairs in self.pairs.items()
            if len(pairs) and name != Relation.HYPONYM
        }
        provenance = Provenance(facts={"words in the lexicon": len(self.rows), **counts})
        return replace(moved(space, vectors), provenance=provenance, notes=self.notes)


def read_graph(data: TrainingData, settings: LexiconSettings, progress: Progress = SILENT) -> LexicalGraph:
    space, notes = data.base, list[str]()
    assert space is not None
    if space.is_sparse:
        raise PhrasescopeError(
            "This method needs dense vectors, and this is a sparse count space. Start from ppmi-svd or lsa."
        )
    require_memory(6 * 4 * len(space) * space.dimensions, "The new space", "Start from a smaller space.")
    sources = [file for source in data.sources for file in _lexicons_in(source, settings.encoding)]
    given = _given_relations(settings.relation, [each for each in sources if not wordnet_files(each.path)])
    row_of = _row_finder(space)
    found: dict[Relation, array[int]] = {relation: array("q") for relation in Relation}
    progress.stage("Reading the lexicons", len(sources))
    for source in sources:
        is_list = source in given
        entries = (
            read_relations(source, given[source], notes.append) if is_list else read_wordnet(source.path)
        )
        _collect(entries, row_of, found, source, progress)
        progress.advance()
    pairs = {name: np.asarray(rows, np.int64).reshape(-1, 2) for name, rows in found.items()}
    return replace(cancellable(progress, graph_of, space, pairs), notes=tuple(notes))


def graph_of(space: Space, pairs: Mapping[Relation, Ints]) -> LexicalGraph:
    """Completes pairs of rows in their other direction. A pair of antonyms is never also synonyms."""

    def keys(forward: Relation, turned: Relation) -> Ints:
        none = np.empty((0, 2), np.int64)
        both = np.concatenate([pairs.get(forward, none), pairs.get(turned, none)[:, ::-1]])
        ordered = np.sort(both[both[:, 0] != both[:, 1]] @ np.array([len(space), 1]))
        return ordered[np.diff(ordered, prepend=-1) > 0]

    antonyms, synonyms = keys(Relation.ANTONYM, Relation.ANTONYM), keys(Relation.SYNONYM, Relation.SYNONYM)
    by_relation = {
        Relation.SYNONYM: np.setdiff1d(synonyms, antonyms, assume_unique=True),
        Relation.ANTONYM: antonyms,
        Relation.HYPERNYM: keys(Relation.HYPERNYM, Relation.HYPONYM),
        Relation.HYPONYM: keys(Relation.HYPONYM, Relation.HYPERNYM),
    }
    return LexicalGraph(
        space, {name: np.stack(np.divmod(k, len(space)), 1) for name, k in by_relation.items()}
    )


def _lexicons_in(source: Source, encoding: str | None) -> list[Source]:
    source, path = replace(source, encoding=source.encoding or encoding), source.path
    if not path.is_dir() or wordnet_files(path):
        return [source]
    with file_errors(path):
        files = sorted(file for file in path.glob("[!.]*") if file.is_file())
    if not files:
        raise source.error("this folder holds neither WordNet's data.noun nor lists of related words.")
    return [replace(source, path=file) for file in files]


def _given_relations(setting: str | None, lists: Sequence[Source]) -> dict[Source, Relation | None]:
    if setting is None:
        return dict.fromkeys(lists)
    relations = [relation_named(name) for name in setting.replace(",", " ").split()]
    if None in relations or len(relations) not in (1, len(lists)):
        raise SettingError(
            "relation",
            f"relation must be one of {', '.join(Relation)}, or one for each of the lists, not “{setting}”.",
        )
    return {source: relations[place % len(relations)] for place, source in enumerate(lists)}


def _row_finder(space: Space) -> Callable[[str], int]:
    @cache
    def row_of(word: str) -> int:
        """-1 for a word that is not there, or whose zero vector has no direction to move."""
        row = find_word(space, word)
        return row if row is not None and space.lengths[row] > 0 else -1

    return row_of


def _collect(
    entries: Iterable[Entry],
    row_of: Callable[[str], int],
    found: Mapping[Relation, "array[int]"],
    source: Source,
    progress: Progress,
) -> None:
    before = sum(map(len, found.values()))
    first, shares_a_word = None, False
    for relation, word, related in entries:
        progress.check()
        first = first or f"“{word[:40]}” and “{related[0][:40]}”"
        if (row := row_of(word)) < 0:
            shares_a_word = shares_a_word or max(map(row_of, related)) >= 0
            continue
        shares_a_word = True
        for other in map(row_of, related):
            if other >= 0:
                found[relation].extend((row, other))
    if sum(map(len, found.values())) == before:
        problem = "has no pair with both words in" if shares_a_word else "shares no word with"
        example = f" Its first pair is {first}." if first else ""
        raise source.error(f"this lexicon {problem} the space.{example} Are they in the same language?")


@dataclass(frozen=True, kw_only=True)
class RetrofitSettings(LexiconSettings):
    epochs: int = passes_setting(10)
    pull: float = setting(
        0.5, "The share of a word's new vector that comes from its synonyms.", minimum=0, maximum=1
    )
    taxonomy: bool = setting(False, "Count hypernyms and hyponyms as synonyms.")


def retrofit(data: TrainingData, settings: RetrofitSettings, progress: Progress = SILENT) -> Space:
    """q ← (1 − pull)·q̂ + pull·the synonyms' mean q, from unit vectors q̂."""
    taxonomy = (Relation.HYPERNYM, Relation.HYPONYM) if settings.taxonomy else ()
    graph = read_graph(data, settings, progress).using("retrofit", Relation.SYNONYM, *taxonomy)
    size = len(graph.rows)
    words, others = np.searchsorted(graph.rows, np.concatenate(list(graph.pairs.values()))).T
    shares = (settings.pull / np.bincount(words)[words]).astype(np.float32)
    pulls = csr((shares, (words, others)), shape=(size, size))
    kept = cancellable(progress, lambda: (1 - settings.pull) * unit(graph.space.rows(graph.rows)))

    def improve(vectors: Floats) -> tuple[Floats, float]:
        """The loss is the mean squared step, which is 0 once the words have settled."""
        moved = pulls @ vectors
        moved += kept
        step = (moved - vectors).ravel()
        return moved, float(step @ step) / size

    return graph.improved(improve, settings.epochs, progress)


RETROFIT = Trainer(
    name="retrofit",
    title="Retrofitting",
    summary="Moves each word of a space towards its synonyms.",
    settings=RetrofitSettings,
    train=retrofit,
    check=read_graph,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)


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


class Hinges(NamedTuple):
    """Σ max(0, weight·(cos − limit)) over `pairs` of rows. A negative weight pulls."""

    pairs: Ints
    weights: Floats
    limits: Floats


def counterfit(data: TrainingData, settings: CounterfitSettings, progress: Progress = SILENT) -> Space:
    """Hinges on cosines: antonyms max(0, cos), synonyms max(0, 1 − cos), neighbours max(0, old − cos)."""
    graph = read_graph(data, settings, progress).using("counterfit", Relation.SYNONYM, Relation.ANTONYM)
    parts = [
        _hinges(graph.pairs[Relation.ANTONYM], settings.repel, 0),
        _hinges(graph.pairs[Relation.SYNONYM], -settings.attract, 1),
        _old_neighbours(graph, settings, progress),
    ]
    hinges = Hinges(*map(np.concatenate, zip(*parts, strict=True)))
    directions = cancellable(progress, unit, np.asarray(graph.space.vectors))
    # A word that many others hold on to would overshoot with the full step.
    loads = np.bincount(hinges.pairs.ravel(), np.abs(hinges.weights).repeat(2))[graph.rows, None]
    steps = (settings.learning_rate / np.maximum(loads / _FULL_LOAD, 1)).astype(np.float32)

    def improve(vectors: Floats) -> tuple[Floats, float]:
        directions[graph.rows] = vectors
        loss, gradient = hinge_loss(directions, hinges)
        return unit(vectors - steps * gradient[graph.rows]), loss / len(vectors)

    return graph.improved(improve, settings.epochs, progress)


def hinge_loss(directions: Floats, hinges: Hinges) -> tuple[float, Floats]:
    """The loss, and its gradient at unit vectors."""
    gradient = np.zeros_like(directions)
    return _add_gradient(directions, hinges, gradient), gradient


def _hinges(pairs: Ints, weight: float, limit: float) -> Hinges:
    """Each word shares one weight among its pairs, so that a long list says no more than a short one."""
    weights = weight / 2 / np.bincount(pairs[:, 0])[pairs[:, 0]]
    return Hinges(pairs, weights.astype(np.float32), np.full(len(pairs), limit, np.float32))


def _old_neighbours(graph: LexicalGraph, settings: CounterfitSettings, progress: Progress) -> Hinges:
    space = graph.space
    anchors = Space(space.words[:ANCHOR_WORDS], space.vectors[:ANCHOR_WORDS])
    progress.stage("Finding the old neighbours", len(graph.rows))

    def search(start: int) -> tuple[Ints, Floats]:
        rows = graph.rows[start : start + _QUERIES_AT_ONCE]
        found, cosines = zip(*nearest_rows(anchors, space.rows(rows), settings.neighbours + 1), strict=True)
        progress.advance(len(rows))
        pairs = np.stack([rows.repeat(list(map(len, found))), np.concatenate(found)], 1)
        return pairs, np.concatenate(cosines)

    with one_blas_thread:
        batches = map_on_threads(search, range(0, len(graph.rows), _QUERIES_AT_ONCE))
    pairs, cosines = map(np.concatenate, zip(*batches, strict=True))
    key = np.array([len(space), 1])
    kept = (pairs[:, 0] != pairs[:, 1]) & ~np.isin(pairs @ key, graph.pairs[Relation.ANTONYM] @ key)
    return _hinges(pairs[kept], -settings.preserve, 0)._replace(limits=cosines[kept].astype(np.float32))


@kernel
def _add_gradient(directions: Floats, hinges: Hinges, gradient: Floats) -> float:
    """At unit vectors, the gradient of cos(u, v) by u is v − cos·u."""
    pairs, weights, limits = hinges
    loss = 0.0
    for pair in range(len(pairs)):
        first, second, weight, cosine = pairs[pair, 0], pairs[pair, 1], weights[pair], np.float32(0)
        for at in range(directions.shape[1]):
            cosine += directions[first, at] * directions[second, at]
        excess = weight * (cosine - limits[pair])
        if excess > 0:
            loss += excess
            for at in range(directions.shape[1]):
                gradient[first, at] += weight * (directions[second, at] - cosine * directions[first, at])
            for at in range(directions.shape[1]):
                gradient[second, at] += weight * (directions[first, at] - cosine * directions[second, at])
    return loss


COUNTERFIT = Trainer(
    name="counterfit",
    title="Counter-fitting",
    summary="Pushes antonyms apart and pulls synonyms together, while each word keeps its old neighbours.",
    settings=CounterfitSettings,
    train=counterfit,
    check=read_graph,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)
