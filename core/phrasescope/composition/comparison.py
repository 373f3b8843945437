"""One phrase under several operators, side by side: its neighbours, and where it lies beside its halves.

A result outside the word space resembles no word, so its neighbours are phrases composed the same way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from phrasescope.arrays import Floats, Ints, cosine, unit
from phrasescope.composition.composer import Composer, NotObservedError, ranks_among
from phrasescope.composition.learning import observed_examples
from phrasescope.composition.operators.observed import OBSERVED, observed_row
from phrasescope.composition.phrases import Phrase, plain, relation_of, with_words
from phrasescope.numerics.threads import one_blas_thread
from phrasescope.settings import Settings
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.search import Among, Neighbour, nearest, similarities, top_columns
from phrasescope.spaces.space import Space


@dataclass(frozen=True)
class Composed:
    """What an operator makes of a folded phrase. `code` is None if nothing, and `remark` then says why."""

    composer: Composer
    phrase: Phrase
    relation: str
    code: Floats | None
    remark: str
    neighbours: list[Neighbour] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        """As they were used, with none left on auto."""
        return self.composer.settings_for(self.relation)


@dataclass(frozen=True)
class Survivors:
    """The contexts that are strongest in a composed phrase, and how many of all are not zero."""

    strongest: list[tuple[str, float]]
    count: int
    total: int


def compose(composer: Composer, phrase: Phrase, relation: str | None = None) -> Composed:
    """The result for a folded phrase, without its neighbours. A relation of None is guessed."""
    used = relation or relation_of(composer.space, phrase)
    if not composer.covers(phrase):
        return Composed(composer, phrase, used, None, str(NotObservedError(phrase)))
    code = composer.codes([phrase], relation)[0]
    if composer.operator.in_word_space and not code.any():
        return Composed(composer, phrase, used, code, "Nothing is left: every value of the result is zero.")
    return Composed(composer, phrase, used, code, composer.remark(phrase))


def compare_operators(
    composers: Iterable[Composer],
    phrase: Phrase,
    relation: str | None = None,
    k: int = 10,
    among: Among = "words",
) -> list[Composed]:
    """The result of each composer, all on one space, with its `k` neighbours."""
    with one_blas_thread:
        results = [compose(composer, phrase, relation) for composer in composers]
        coded = [(result.composer, result.code) for result in results if result.code is not None]
        found = iter(composed_neighbours(coded[0][0].space, phrase, coded, k, among) if coded else ())
    return [result if result.code is None else replace(result, neighbours=next(found)) for result in results]


def similarity(first: Composed, second: Composed) -> float | None:
    """Of two results of one composer, by its own measure."""
    if first.code is None or second.code is None:
        return None
    space, operator = first.composer.space, first.composer.operator
    return float(operator.codes.compare(first.code[None], second.code[None], space.dimensions)[0])


def closeness(result: Composed, reference: Composed | None) -> float | None:
    """The cosine of two operators' results, if both lie in the word space."""
    if reference is None or reference is result or result.code is None or reference.code is None:
        return None
    return float(cosine(result.code, reference.code)) if result.composer.operator.in_word_space else None


def shared_neighbours(first: Sequence[tuple[str, float]], second: Sequence[tuple[str, float]]) -> list[str]:
    """What two lists have in common, which is all that can be compared across spaces."""
    others = {word for word, _ in second}
    return [word for word, _ in first if word in others]


def surviving_contexts(result: Composed, k: int = 10) -> Survivors | None:
    """None unless the space names its dimensions and the result has those same dimensions."""
    contexts, code = result.composer.space.contexts, result.code
    if contexts is None or code is None or not result.composer.operator.in_word_space:
        return None
    alive = np.flatnonzero(code > 0)
    strongest = alive[np.argsort(-code[alive], kind="stable")[:k]]
    shares = code[strongest] / np.linalg.norm(code)
    named = [(contexts[column], share) for column, share in zip(strongest, shares.tolist(), strict=True)]
    return Survivors(named, len(alive), len(contexts))


#: How many observed phrases are composed and compared: those whose words are most like the query's.
SHORTLIST = 100
_MOST_WORDS_VARIED = 8

#: The words that observed pairs are made of, and among those the rows of first and of second words.
_observed_pairs: WeakKeyDictionary[Space, tuple[Space, Ints]] = WeakKeyDictionary()


def composed_neighbours(
    space: Space,
    phrase: Phrase,
    results: Sequence[tuple[Composer, Floats]],
    k: int = 10,
    among: Among = "words",
) -> list[list[Neighbour]]:
    """For each composer and its code of `phrase`, the `k` nearest, leaving out the phrase and its words."""
    words = leaves(phrase)
    own = {*words, plain(phrase)}
    vectors = [code for composer, code in results if composer.operator.in_word_space]
    candidates: list[Phrase] = []
    varied: list[str] = []
    if len(vectors) < len(results):
        candidates = _observed_alike(space, words, k)
        varied = [] if candidates else words[-_MOST_WORDS_VARIED:]
    varied_vectors = list(space.rows([space.index[word] for word in varied]))
    if among == "words":
        found = _nearest(space, vectors + varied_vectors, k, among, own)
    else:
        found = _nearest(space, vectors, k, among, own) + _nearest(space, varied_vectors, k, "words", own)
    for position, substitutes in enumerate(found[len(vectors) :], len(words) - len(varied)):
        candidates += [
            with_words(phrase, [*words[:position], word, *words[position + 1 :]]) for word, _ in substitutes
        ]
    in_word_space = iter(found)
    return [
        next(in_word_space) if composer.operator.in_word_space else _best(composer, code, candidates, k)
        for composer, code in results
    ]


def _nearest(
    space: Space, vectors: list[Floats], k: int, among: Among, own: set[str]
) -> list[list[Neighbour]]:
    return nearest(space, np.array(vectors), k, among, own) if vectors else []


def _observed_alike(space: Space, words: list[str], k: int) -> list[Phrase]:
    """The observed pairs most like the two words in either order. None, unless the space has many."""
    if space not in _observed_pairs:
        examples = observed_examples(space)
        used, places = np.unique([examples.first, examples.second], return_inverse=True)
        _observed_pairs[space] = Space(tuple(space.words[row] for row in used), space.vectors[used]), places
    vocabulary, (firsts, seconds) = _observed_pairs[space]
    count = max(SHORTLIST, 4 * k)
    if len(words) != 2 or len(firsts) <= count:
        return []
    cosines = similarities(vocabulary, space.rows([space.index[word] for word in words]))
    u, v = np.where(np.isfinite(cosines), cosines, 0)
    products = np.maximum(u[firsts] * v[seconds], u[seconds] * v[firsts])
    best = top_columns(products[None], count)[0]
    pairs = zip(firsts[best].tolist(), seconds[best].tolist(), strict=True)
    spelled = [(vocabulary.words[first], vocabulary.words[second]) for first, second in pairs]
    return [pair for pair in spelled if list(pair) != words]


def _best(composer: Composer, code: Floats, candidates: list[Phrase], k: int) -> list[Neighbour]:
    likeness = composer.likeness(code, candidates)
    order = np.argsort(-likeness, kind="stable")[:k]
    return [Neighbour(plain(candidates[position]), float(likeness[position])) for position in order]


_STRIP_CELLS = 256
_COMPARED = 10


@dataclass(frozen=True)
class Inspection:
    """Each figure is None where it has no meaning. `strips` hold u, v and p, each scaled to ±1."""

    to_u: float | None
    to_v: float | None
    to_observed: float | None
    observed_rank: int | None
    #: Of the phrase in the corpus: 0 if the space has observed phrases, but not this one.
    occurrences: int | None
    #: The operator's matrices were fitted to this very phrase among others, which flatters its rank.
    was_learned_from: bool
    to_swapped: float | None
    gained_by_swapping: list[str]
    strips: tuple[Floats, ...]


def halves(phrase: Phrase) -> tuple[Phrase, Phrase]:
    """The two parts of a folded phrase. A single word is both."""
    return (phrase, phrase) if isinstance(phrase, str) else (phrase[0], phrase[1])


def swapped(phrase: Phrase) -> Phrase:
    return phrase if isinstance(phrase, str) else phrase[::-1]


def _summed(space: Space, phrase: Phrase) -> Floats:
    return np.asarray(space.rows([space.index[word] for word in leaves(phrase)]).sum(axis=0))


def inspect(result: Composed, among: Among = "words") -> Inspection:
    """`among` is where the result's own neighbours were found."""
    composer, code = result.composer, result.code
    assert code is not None
    space, codes = composer.space, composer.operator.codes
    parts = [
        composer.codes([half])[0] if composer.covers(half) else _summed(space, half)
        for half in halves(result.phrase)
    ]
    to_u = to_v = to_observed = rank = None
    learned = False
    if len(parts[0]) == len(code):
        to_u, to_v = codes.compare(np.array(parts), code[None], space.dimensions).tolist()
    row = observed_row(space, result.phrase)
    occurrences = 0 if space.phrases and row is None else None
    if space.phrases is not None and row is not None:
        occurrences = None if space.phrases.counts is None else int(space.phrases.counts[row])
        if composer.operator.in_word_space and composer.operator is not OBSERVED:
            to_observed = float(cosine(code, space.phrases.rows([row])[0]))
            rank = int(ranks_among(space.phrases, code[None], [row])[0])
            learned = composer.operator.needs_phrases and len(observed_examples(space, [row])) > 0
    known = {word for word, _ in result.neighbours[:_COMPARED]}
    relation = None if isinstance(result.phrase, str) else result.relation
    (mirrored,) = compare_operators([composer], swapped(result.phrase), relation, _COMPARED, among)
    gained = [word for word, _ in mirrored.neighbours if word not in known]
    strips = tuple(_strip(codes.glimpse(each, space.dimensions)) for each in (*parts, code))
    return Inspection(
        to_u, to_v, to_observed, rank, occurrences, learned, similarity(result, mirrored), gained, strips
    )


def _strip(values: Floats) -> Floats:
    """At most `_STRIP_CELLS` values, each the largest of the neighbouring dimensions that it stands for."""
    width = -(-len(values) // _STRIP_CELLS)
    cells = np.pad(values, (0, -len(values) % width)).reshape(-1, width)
    largest = cells[np.arange(len(cells)), np.abs(cells).argmax(axis=1)]
    sizes = np.abs(largest[largest != 0])
    return np.asarray(np.clip(largest / np.quantile(sizes, 0.97), -1, 1)) if len(sizes) else largest


class Plane:
    """The plane through u and v, with u to the left of straight up and v as far to the right.

    A half of several words is their sum here, so the plane depends on no operator and a point moves only
    when its own vector does. A vector is drawn as the shadow of its direction: on the unit circle if it is
    a mix of u and v, and nearer to the centre the more it is something else.
    """

    def __init__(self, space: Space, phrase: Phrase) -> None:
        u, v = (unit(_summed(space, half)) for half in halves(phrase))
        self._axes = unit(np.array([v - u, v + u]))
        self.u, self.v = self._place(u), self._place(v)

    def place(self, result: Composed) -> tuple[float, float] | None:
        """None for a result that is not a vector of the space's own dimensions."""
        if result.code is None or not result.composer.operator.codes.are_vectors:
            return None
        return self._place(result.code)

    def _place(self, vector: Floats) -> tuple[float, float]:
        x, y = (self._axes @ unit(vector)).tolist()
        return x, y
