"""The vector of a typed query, and its neighbours."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from phrasescope.arrays import Floats, unit
from phrasescope.errors import PhrasescopeError, UnknownWordError
from phrasescope.spaces.expressions import (
    Phrase,
    Term,
    bracketed,
    leaves,
    made_vector,
    read_terms,
)
from phrasescope.spaces.search import (
    Among,
    Neighbour,
    best_of,
    named,
    nearest,
    searched_parts,
    similarities,
    top_columns,
)
from phrasescope.spaces.senses import plain_word
from phrasescope.spaces.space import Space
from phrasescope.spaces.unseen import ready_bridge

#: How a phrase gets its vector: a `Composer`'s `vector`, say. Without one, its words are added.
Compose: TypeAlias = Callable[[Phrase], Floats]
Scoring: TypeAlias = Literal["3cosadd", "3cosmul"]

_COSMUL_EPSILON = 1e-6


@dataclass(frozen=True)
class Query:
    """A weighted sum of terms. `directions` has each term's unit vector, as analogies take them."""

    terms: tuple[Term, ...]
    directions: Floats

    @property
    def weights(self) -> Floats:
        return np.array([term.weight for term in self.terms])

    @property
    def vector(self) -> Floats:
        total: Floats = self.weights @ self.directions
        return unit(total).astype(np.float32)

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for term in self.terms for word in leaves(term.phrase)))

    @property
    def own(self) -> set[str]:
        """The query's words, and its phrases as observed phrases are spelled."""
        return {*self.words, *(" ".join(leaves(term.phrase)) for term in self.terms)}

    @property
    def is_expression(self) -> bool:
        return len(self.terms) > 1 or self.terms[0].weight != 1

    @property
    def phrases(self) -> list[Phrase]:
        """The terms that were composed."""
        return [term.phrase for term in self.terms if not isinstance(term.phrase, str)]

    @property
    def analogy(self) -> tuple[int, int, int] | None:
        """For b − a + c, "a is to b as c is to what?", the positions of a, b and c among the terms."""
        if sorted(self.weights) != [-1, 1, 1]:
            return None
        a, b, c = np.argsort(self.weights, kind="stable").tolist()
        return a, b, c

    def __str__(self) -> str:
        """The query as it was understood."""
        text = ""
        for weight, phrase in self.terms:
            factor = "" if abs(weight) == 1 else f"{abs(weight):g} × "
            text += f" {'−' if weight < 0 else '+'} {factor}{bracketed(phrase)}"
        return text[3:] if text.startswith(" + ") else text[1:]


def read_query(space: Space, typed: str, compose: Compose | None = None) -> Query:
    terms = read_terms(space, typed)
    vectors = np.array([phrase_vector(space, term.phrase, compose) for term in terms], np.float64)
    query = Query(terms, unit(vectors))
    for term, vector in zip(terms, vectors, strict=True):
        if not vector.any():
            raise PhrasescopeError(
                f"The vector of “{bracketed(term.phrase)}” is all zeros, so it has no neighbours."
            )
    if np.linalg.norm(query.weights @ query.directions) <= 1e-9 * np.abs(query.weights).sum():
        raise PhrasescopeError("These terms cancel out, which leaves no direction to search in.")
    return query


def neighbours(
    space: Space,
    query: str | Query,
    k: int = 10,
    among: Among = "words",
    *,
    scoring: Scoring = "3cosadd",
    keep_own: bool = False,
) -> list[Neighbour]:
    """The `k` best answers to a query, without its own words unless `keep_own`."""
    query = read_query(space, query) if isinstance(query, str) else query
    exclude = set() if keep_own else {*query.own, *(plain_word(space, word) for word in query.words)}
    if scoring == "3cosadd":
        return nearest(space, query.vector[None], k, among, exclude)[0]
    if scoring != "3cosmul":
        raise PhrasescopeError(f"Score by 3cosadd or 3cosmul, not “{scoring}”.")
    found = []
    for part in searched_parts(space, among):
        scores = _cosmul(part, query)
        rows = top_columns(scores[None], max(k, 0) + len(exclude))[0]
        rows = rows[scores[rows] > -np.inf]
        found += named(part, (rows, scores[rows]))
    return best_of(found, k, exclude)


def entry_vector(space: Space, entry: str) -> Floats:
    """The vector of a word or an observed phrase, spelled as the space spells it."""
    for part in filter(None, [space, space.phrases]):
        if entry in part:
            stored: Floats = part.rows([part.index[entry]])[0]
            return stored
    made = made_vector(space, entry)
    if made is None:
        raise UnknownWordError(entry)
    return made


def phrase_vector(space: Space, phrase: Phrase, compose: Compose | None = None) -> Floats:
    if isinstance(phrase, str):
        return entry_vector(space, phrase)
    words = leaves(phrase)
    if compose and all(word in space for word in words):
        return compose(phrase)
    if compose:
        stranger = next(word for word in words if word not in space)
        raise PhrasescopeError(
            f"“{stranger}” is not in the vocabulary itself, so only additive can compose it."
        )
    total: Floats = np.sum([entry_vector(space, word) for word in words], axis=0, dtype=np.float64)
    return total


def query_notes(space: Space, query: Query) -> list[str]:
    """What the user should know of how the query got its vector."""
    unseen = [word for word in query.words if word not in space and word not in (space.phrases or ())]
    unseen = [word for word in unseen if plain_word(space, word) == word]
    origin = "comes from the encoder" if ready_bridge(space) else "is built from subwords"
    return [f"“{word}” is not in the vocabulary: its vector {origin}." for word in unseen]


def _cosmul(space: Space, query: Query) -> Floats:
    """Levy and Goldberg's product of added terms over subtracted ones, with each cosine moved into 0..1."""
    added, subtracted = np.ones((2, len(space)))
    for weight, direction in zip(query.weights, query.directions, strict=True):
        product = subtracted if weight < 0 else added
        product *= np.clip((1 + similarities(space, direction[None])[0]) / 2, 0, 1) ** abs(weight)
    return np.where(space.lengths > 0, added / (subtracted + _COSMUL_EPSILON), -np.inf)
