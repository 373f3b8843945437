"""Composing phrases: an operator on one space, with its settings and its weights, fitted once and cached."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.composition.learning import FEWEST_EXAMPLES, Rows, observed_examples
from phrasescope.composition.operator import Fit, Operands, Operator, Weights
from phrasescope.composition.operators import OPERATORS
from phrasescope.composition.phrases import (
    ANY,
    Phrase,
    check_relation,
    fold,
    head_is_first,
    plain,
    relation_between,
    shape,
)
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import SILENT, Progress
from phrasescope.records import Cache, Record
from phrasescope.settings import Settings
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.lookup import require_word
from phrasescope.spaces.search import similarities
from phrasescope.spaces.space import Space
from phrasescope.spaces.unseen import original

#: One relation for all phrases, or one for each. None is guessed.
Relations: TypeAlias = str | Sequence[str | None] | None

_BATCH_VALUES = 1 << 19
_LARGEST_SAFE = 2.0**50


class NotObservedError(PhrasescopeError):
    """The operator has no result for this phrase."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(f"“{plain(phrase)}” is not among this space's observed phrases.")


@dataclass(frozen=True)
class Composer:
    """Made by `make_composer`. Groups of more than two words fold to the left unless folded beforehand.

    A relation that is given holds between the phrase's two halves; those inside them are guessed.
    """

    space: Space
    operator: Operator[Any]
    settings: Settings
    fit: Fit

    def with_settings(self, values: Mapping[str, object]) -> Self:
        """The same fit under other values of the operator's sliders."""
        return replace(self, settings=self.settings.updated(values))

    def settings_for(self, relation: str) -> Settings:
        """The settings, with each slider that is on auto at its best value for this relation."""
        weights, values = self._weights(relation), self.settings.values()
        return self.settings.updated(
            {
                name: weights[name].item() if name in weights else slider.fallback
                for name, slider in self.operator.sliders.items()
                if values[name] is None
            }
        )

    def covers(self, phrase: Phrase) -> bool:
        covers = self.operator.covers
        return covers is None or len(leaves(phrase)) == 1 or covers(self.space, phrase)

    def vector(self, phrase: Phrase, relation: str | None = None) -> Floats:
        vector: Floats = self.vectors([phrase], relation)[0]
        return vector

    def vectors(self, phrases: Sequence[Phrase], relations: Relations = None) -> Floats:
        """A row for each phrase. Tensors are built in full: to compare them, use `similarities`."""
        return self.operator.codes.expand(self.codes(phrases, relations), self.space.dimensions)

    def codes(self, phrases: Sequence[Phrase], relations: Relations = None) -> Floats:
        """A row for each phrase, in the operator's own compact form."""
        folded, each = [fold(phrase) for phrase in phrases], _each(relations, len(phrases))
        codes = np.zeros((0, self.space.dimensions), np.float32)
        for phrase in folded:
            if not self.covers(phrase):
                raise NotObservedError(phrase)
        for batch in self._batches(enumerate(map(shape, folded))):
            composed = self._compose([folded[i] for i in batch], [each[i] for i in batch])[0]
            if not len(codes):
                codes = np.empty((len(folded), composed.shape[1]), np.float32)
            if composed.shape[1] != codes.shape[1]:
                raise PhrasescopeError(
                    f"{self.operator.title} can only compose phrases of the same length together."
                )
            codes[batch] = composed
        return codes

    def similarities(
        self,
        first: Sequence[Phrase],
        second: Sequence[Phrase],
        relations: Relations = None,
    ) -> Floats:
        """How alike each phrase of `first` is to its partner in `second`. NaN where one is not covered."""
        sides = [[fold(phrase) for phrase in side] for side in (first, second)]
        each = _each(relations, len(first))
        shapes = (
            (position, (shape(one), shape(other)))
            for position, (one, other) in enumerate(zip(*sides, strict=True))
            if self.covers(one) and self.covers(other)
        )
        similarities = np.full(len(first), np.nan)
        for batch in self._batches(shapes):
            given = [each[i] for i in batch]
            ones, others = (self._compose([side[i] for i in batch], given)[0] for side in sides)
            similarities[batch] = self.operator.codes.compare(ones, others, self.space.dimensions)
        return similarities

    def likeness(self, code: Floats, phrases: Sequence[Phrase]) -> Floats:
        """How alike each of some folded `phrases`, all of one shape, is to one that is already composed."""
        likeness = np.zeros(len(phrases))
        for batch in self._batches((position, None) for position in range(len(phrases))):
            codes = self._compose([phrases[i] for i in batch], [None] * len(batch))[0]
            likeness[batch] = self.operator.codes.compare(codes, code[None], self.space.dimensions)
        return likeness

    def remark(self, phrase: Phrase) -> str:
        """What a user should know of the result for this phrase, if anything."""
        folded = fold(phrase)
        if self.operator.remark is None or isinstance(folded, str):
            return ""
        (u, u_heads), (v, _) = (self._compose([half], [None]) for half in folded)
        operands = Operands(self.space, [folded], u, v, u_heads, ANY, self._weights(ANY))
        return self.operator.remark(operands, self.settings)

    def _batches(self, keyed: Iterable[tuple[int, Hashable]]) -> Iterator[list[int]]:
        size = max(1, _BATCH_VALUES // self.space.dimensions)
        for positions in _grouped(keyed).values():
            for start in range(0, len(positions), size):
                yield positions[start : start + size]

    def _compose(self, phrases: Sequence[Phrase], given: Sequence[str | None]) -> tuple[Floats, Ints]:
        """The codes of folded phrases of one shape, and the rows of their head words."""
        space = self.space
        if isinstance(phrases[0], str):
            rows = np.array([self._row(str(word)) for word in phrases])
            distinct, which = np.unique(rows, return_inverse=True)
            codes = self.operator.codes.encode(space.rows(distinct).astype(np.float64), self.settings)
            return codes[which], rows
        guessed = [None] * len(phrases)
        u, u_heads = self._compose([phrase[0] for phrase in phrases], guessed)
        v, v_heads = self._compose([phrase[1] for phrase in phrases], guessed)
        if not self.operator.uses_relation:
            return self._apply(Operands(space, phrases, u, v, u_heads, ANY, self._weights(ANY))), v_heads
        relations = [
            relation or relation_between(space, space.words[first], space.words[second])
            for relation, first, second in zip(given, u_heads, v_heads, strict=True)
        ]
        parts, order = [], []
        for relation, batch in _grouped(enumerate(relations)).items():
            chosen, weights = [phrases[i] for i in batch], self._weights(relation)
            parts.append(
                self._apply(Operands(space, chosen, u[batch], v[batch], u_heads[batch], relation, weights))
            )
            order += batch
        heads = np.where([head_is_first(relation) for relation in relations], u_heads, v_heads)
        return np.concatenate(parts)[np.argsort(order)], heads

    def _apply(self, operands: Operands) -> Floats:
        return _within_range(self.operator.apply(operands, self.settings_for(operands.relation)))

    def _row(self, word: str) -> int:
        row = self.space.index.get(word)
        return require_word(self.space, word) if row is None else row

    def _weights(self, relation: str) -> Weights:
        return {**self.fit.get(ANY, {}), **self.fit.get(relation, {})}


def make_composer(
    space: Space,
    operator: str = "additive",
    settings: Mapping[str, object] | None = None,
    *,
    fit_on: Rows = None,
    progress: Progress = SILENT,
) -> Composer:
    """An operator ready for use, fitted first if it learns. Only the first call for a space is slow.

    `fit_on` gives the rows of `space.phrases` to learn from, in place of all.
    """
    declared = OPERATORS[operator]
    chosen = declared.settings().updated(settings or {})
    if reason := declared.unavailable(space, chosen):
        raise PhrasescopeError(reason)
    return Composer(space, declared, chosen, fitted(original(space), declared, chosen, fit_on, progress))


def _each(relations: Relations, count: int) -> Sequence[str | None]:
    each = [relations] * count if relations is None or isinstance(relations, str) else relations
    for relation in set(each):
        if relation is not None:
            check_relation(relation)
    return each


def _grouped(keyed: Iterable[tuple[int, Any]]) -> dict[Any, list[int]]:
    groups = defaultdict(list)
    for position, key in keyed:
        groups[key].append(position)
    return groups


def _within_range(codes: Floats) -> Floats:
    """Products over many words would overflow or vanish. Such a row is scaled, which keeps its direction."""
    peaks = np.abs(codes).max(axis=1, keepdims=True)
    extreme = (peaks > _LARGEST_SAFE) | ((peaks > 0) & (peaks < 1 / _LARGEST_SAFE))
    return codes / np.where(extreme, peaks, 1) if extreme.any() else codes


#: Raise the version when any `learn` changes.
_ON_DISK = Cache("operators", ".fit", version=2)

_in_memory: WeakKeyDictionary[Space, dict[str, Fit]] = WeakKeyDictionary()


def kept_fit(space: Space, operator: Operator[Any], settings: Settings, rows: Rows = None) -> Fit | None:
    """The fit, if it needs no work beyond reading it."""
    if not (operator.learn_from_words or (operator.learn and space.phrases)):
        return {}
    key = _key(space, operator, settings, rows)
    fits = _in_memory.setdefault(space, {})
    if key not in fits and (record := _ON_DISK.get([space.fingerprint, key])):
        fits[key] = {relation: part.arrays for relation, part in record.parts.items()}
    return fits.get(key)


def fitted(
    space: Space, operator: Operator[Any], settings: Settings, rows: Rows = None, progress: Progress = SILENT
) -> Fit:
    """The kept fit to the observed phrases (all, or some `rows` of them), made now if there is none."""
    fit = kept_fit(space, operator, settings, rows)
    if fit is None:
        key = _key(space, operator, settings, rows)
        fit = _in_memory[space][key] = _learn(space, rows, operator, settings, progress)
        parts = {relation: Record(arrays=weights) for relation, weights in fit.items()}
        _ON_DISK.put([space.fingerprint, key], Record(parts=parts))
    return fit


def _learn(space: Space, rows: Rows, operator: Operator[Any], settings: Settings, progress: Progress) -> Fit:
    if operator.learn_from_words:
        return operator.learn_from_words(space, settings, progress)
    examples = observed_examples(space, rows)
    if operator.learn is not None and len(examples) >= FEWEST_EXAMPLES:
        fit = operator.learn(examples, settings, progress)
        if not all(np.isfinite(array).all() for weights in fit.values() for array in weights.values()):
            raise PhrasescopeError(
                f"Fitting {operator.title} diverged. The space's values may be too large: scale them down."
            )
        return fit
    if operator.needs_fit:
        raise PhrasescopeError(
            f"{operator.title} needs at least {FEWEST_EXAMPLES} observed two-word phrases to learn from, "
            f"and there are {len(examples)}. Get more from a larger corpus."
        )
    return {}


def _key(space: Space, operator: Operator[Any], settings: Settings, rows: Rows) -> str:
    """Sliders act after fitting, so their values are no part of the key."""
    shaping = {name: value for name, value in settings.values().items() if name not in operator.sliders}
    chosen = None if rows is None or operator.learn is None else np.asarray(rows).tolist()
    return json.dumps([operator.name, shaping, operator.model(space, settings) if operator.model else chosen])


_COSINES_AT_ONCE = 1 << 23


def ranks_among(phrases: Space, vectors: Floats, rows: Sequence[int] | Ints) -> Ints:
    """The rank of each of `rows` among `phrases`, by cosine to its vector. 1 is best; ties count against."""
    cosines = similarities(phrases, vectors)
    own = cosines[np.arange(len(vectors)), rows]
    return np.asarray(np.count_nonzero(cosines >= own[:, None], axis=1))


def observed_ranks(composer: Composer, rows: Sequence[int] | Ints, progress: Progress = SILENT) -> Ints:
    """For some rows of `space.phrases`: the rank of each phrase's own vector, seen from its composed one."""
    phrases = composer.space.phrases
    assert phrases is not None and composer.operator.in_word_space
    size = max(1, _COSINES_AT_ONCE // max(len(phrases), phrases.dimensions))
    ranks = np.zeros(len(rows), dtype=np.intp)
    for start in range(0, len(rows), size):
        progress.check()
        batch = rows[start : start + size]
        vectors = composer.vectors([tuple(phrases.words[row].split(" ")) for row in batch])
        ranks[start : start + size] = ranks_among(phrases, vectors, batch)
    return ranks
