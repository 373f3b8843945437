"""Which words are used differently in some groups of documents (after Rodriguez, Spirling & Stewart 2023).

A word's uses in one document are not independent, so each document gives the word one vector: the mean of
its contexts there. The test shuffles the groups among the documents that have the word, which leaves mere
differences of frequency out of it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Ints, unit
from phrasescope.errors import PhrasescopeError
from phrasescope.evidence.concordance import Concordance
from phrasescope.evidence.contexts import Contexts
from phrasescope.evidence.corpus import Corpus
from phrasescope.evidence.groups import FEWEST_DOCUMENTS, CannotTellError, Units, grouped_units
from phrasescope.evidence.permutation import permutation_tests
from phrasescope.limits import require_memory
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.search import nearest
from phrasescope.spaces.space import Space
from phrasescope.training.a_la_carte import regress

FEWEST_USES = 50
COMMON_WORDS = 100
FALSE_DISCOVERY_RATE = 0.05

# Of the documents that have a word, a random sample of this many in each group is as good as all.
_MOST_DOCUMENTS = 1000
# The map from contexts to words is fitted on this many words, and this many uses of each.
_EXAMPLES, _USES_AN_EXAMPLE = 5000, 200
_NEAREST, _TYPICAL, _MOST_JUDGED = 8, 5, 5000
_PROFILE_WEIGHTS = np.array([1, 0.5, 0.5], np.float32)[:, None, None]
_ROUNDING = 1e-10
_SMALL_CORPUS = 200_000


class Difference(NamedTuple):
    """`effect` is the share of the variation between documents that the groups explain, from 0 to 1.

    `counts` has the word's uses in each group, and `documents` how many documents hold them.
    """

    word: str
    effect: float
    q: float
    p: float
    counts: tuple[int, ...]
    documents: tuple[int, ...]


class Side(NamedTuple):
    """A word in one group. `position` ± `margin` (95%) lies along the line on which the groups differ most.

    A group with too few documents that have the word has only counts and passages, and a `position` of NaN.
    """

    group: str
    count: int  # type: ignore[assignment]
    per_million: float
    nearest: list[str]
    passages: Concordance
    position: float
    margin: float


class Uses:
    """The places of the frequent words in the groups, sorted by word."""

    def __init__(self, contexts: Contexts, units: Units, seed: int) -> None:
        corpus = contexts.corpus
        self.contexts, self.units, self._seed = contexts, units, seed
        self.size = max(int((corpus.counts >= FEWEST_USES).sum()), min(_EXAMPLES, len(contexts.words)))
        # The marks are negative, and so come last when read as unsigned. NumPy sorts short keys by radix.
        keys = np.minimum(corpus.tokens.view(np.uint32), self.size).astype(np.min_scalar_type(self.size))
        self._places = np.argsort(keys, kind="stable")
        self._bounds = np.append(0, np.cumsum(corpus.counts[: self.size]))
        contexts.hold_tokens()

    def places(self, row: int) -> Ints:
        return self._places[self._bounds[row] : self._bounds[row + 1]]

    def grouped(self, row: int) -> tuple[Ints, Ints]:
        """The places that lie in a group, and the unit of each."""
        places = self.places(row)
        units = np.searchsorted(self.units.starts, places, "right") - 1
        inside = self.units.groups[units] >= 0
        return places[inside], units[inside]

    def tallies(self, row: int) -> tuple[Ints, Ints]:
        """For each group, its uses and its documents that have any."""
        _, units = self.grouped(row)
        groups, size = self.units.groups[units], len(self.units.names)
        return np.bincount(groups, minlength=size), np.bincount(groups[_firsts(units)], minlength=size)

    def by_document(self, row: int) -> tuple[Floats, Ints, Ints]:
        """Each document's `profiles`, count of uses and group, in the groups that have enough."""
        places, units = self.grouped(row)
        runs = np.diff(_firsts(units), append=len(units))
        groups = self.units.groups[units[_firsts(units)]]
        kept = np.ones(len(groups), np.bool_)
        for group in np.flatnonzero(np.bincount(groups) > _MOST_DOCUMENTS):
            random = np.random.default_rng([self._seed, row, int(group)])
            kept[random.permutation(np.flatnonzero(groups == group))[_MOST_DOCUMENTS:]] = False
        places, runs, groups = places[np.repeat(kept, runs)], runs[kept], groups[kept]
        profiles = self.contexts.profiles(places, places + 1, np.cumsum(runs) - runs)
        kept = np.bincount(groups)[groups] >= FEWEST_DOCUMENTS
        return profiles[kept], runs[kept], groups[kept]


def _standardised(profiles: Floats, counts: Ints, groups: Ints) -> tuple[Floats, Ints]:
    """Each document's departure from the word's mean, over the usual one of documents with as many uses.

    Shuffling assumes that documents vary alike, and one with a single use is far noisier than one with
    fifty. Scaling each by its own length would not do: that moves the mean of the noisy ones.
    """
    kinds = np.unique(np.round(2 * np.log2(counts)), return_inverse=True)[1]
    members = np.eye(kinds.max(initial=0) + 1, dtype=np.float32)[kinds]
    parts, precisions = profiles.swapaxes(0, 1), np.sqrt(counts, dtype=np.float32)[None, None]
    for _ in range(2):
        departures = parts - precisions @ parts / precisions.sum(axis=2, keepdims=True)
        squares = np.einsum("ijk,ijk->ij", departures, departures)[:, None]
        variances = (squares @ members / members.sum(axis=0))[:, :, kinds]
        precisions = 1 / np.maximum(variances, _ROUNDING)
    departures *= (_PROFILE_WEIGHTS * np.sqrt(precisions) * (variances > _ROUNDING)).swapaxes(1, 2)
    return np.hstack(list(departures)), groups


def _firsts(units: Ints) -> Ints:
    return np.flatnonzero(np.append(True, units[1:] != units[:-1])[: len(units)])


class Differences:
    """`words` has every word that was tested, and `changed` those that pass, the largest effect first."""

    def __init__(self, uses: Uses, words: Sequence[Difference], notes: Sequence[str]) -> None:
        self.uses, self.corpus, self.groups = uses, uses.contexts.corpus, uses.units.names
        self.words = sorted(words, key=lambda each: (each.q > FALSE_DISCOVERY_RATE, -each.effect))
        self.changed = [each for each in self.words if each.q <= FALSE_DISCOVERY_RATE]
        self._by_word = {each.word: each for each in words}
        self.tested, self.notes = len(words), tuple(notes)

    @property
    def summary(self) -> str:
        count, units = len(self.changed), self.uses.units
        found = f"{count:,}" if count else "None"
        return (
            f"{found} of {self.tested:,} words tested differ{'s' * (count < 2)} in use, at a false discovery "
            f"rate of {FALSE_DISCOVERY_RATE:.0%}, in {np.count_nonzero(units.groups >= 0):,} {units.noun}."
        )

    def common_last(self, words: Sequence[Difference]) -> list[Difference]:
        """Where texts differ throughout, the commonest words have the largest effects and say least."""
        return sorted(words, key=lambda each: self.corpus.vocabulary.index[each.word] < COMMON_WORDS)

    def difference(self, typed: str) -> Difference:
        """Of a word as a user types it. The error says why it was not tested."""
        vocabulary = self.corpus.vocabulary
        row = find_word(vocabulary, typed.strip())
        if row is not None and (found := self._by_word.get(vocabulary.words[row])):
            return found
        reason = "it is not a single word of this text" if row is None else _needs(self.uses.units)
        raise CannotTellError(f"“{typed}” was not tested: {reason}.")

    def sides(self, typed: str) -> list[Side]:
        """For any word that was tested."""
        uses, word = self.uses, self.difference(typed).word
        row = self.corpus.vocabulary.index[word]
        profiles, counts, groups = uses.by_document(row)
        present = np.unique(groups).tolist()
        means = np.array([profiles[groups == group, 0].mean(axis=0) for group in present])
        mapping, intercept = self._to_words
        near = nearest(self._candidates, means @ mapping + intercept, _NEAREST, exclude=[word])
        scores = _along_main_line(*_standardised(profiles, counts, groups))
        places, units = uses.grouped(row)
        sides = []
        for group, name in enumerate(self.groups):
            own = np.flatnonzero(uses.units.groups[units] == group)
            judged = own[:: len(own) // _MOST_JUDGED + 1]
            words, position, margin = [], np.nan, np.nan
            if group in present:
                at, along = present.index(group), scores[groups == group]
                words, position = [each.word for each in near[at]], along.mean()
                margin = 1.96 * along.std(ddof=1) / np.sqrt(len(along))
                departures = uses.contexts.means(places[judged], places[judged] + 1)
                departures = unit(departures - means.mean(axis=0)) * departures.any(axis=1, keepdims=True)
                judged = judged[np.argsort(-departures @ (means[at] - means.mean(axis=0)), kind="stable")]
            # The best of each document, so that no single one speaks for the group.
            typical = places[judged[np.sort(np.unique(units[judged], return_index=True)[1])[:_TYPICAL]]]
            rate = 1e6 * len(own) / max(int(uses.units.sizes[group]), 1)
            passages = Concordance.of_word(self.corpus, word, typical)
            sides.append(Side(name, len(own), rate, words, passages, float(position), float(margin)))
        return sides

    def table(self, progress: Progress = SILENT, common_last: bool = False) -> Iterator[Sequence[object]]:
        """The changed words with a quotation from each group, under a header, for `write_table`."""
        parts = ("uses", self.uses.units.noun, "nearest", "quotation", "source")
        yield ["word", "effect", "q", *(f"{name}: {part}" for name in self.groups for part in parts)]
        progress.stage("Quoting passages", len(self.changed))
        for each in self.common_last(self.changed) if common_last else self.changed:
            cells: list[object] = [each.word, round(each.effect, 4), float(f"{each.q:.2g}")]
            for side, documents in zip(self.sides(each.word), each.documents, strict=True):
                quoted = next(((best.quotation, best.document) for best in side.passages), ("", ""))
                cells += [side.count, documents, ", ".join(side.nearest), *quoted]
            progress.advance()
            yield cells

    @cached_property
    def _candidates(self) -> Space:
        words = self.uses.contexts.words
        return Space(words.words[: self.uses.size], words.vectors[: self.uses.size])

    @cached_property
    def _to_words(self) -> tuple[Floats, Floats]:
        """The à la carte map, from a mean context to the vector of a word that has it."""
        contexts, rows = self.uses.contexts, np.flatnonzero(self._candidates.lengths[:_EXAMPLES]).tolist()
        samples = [places[:: len(places) // _USES_AN_EXAMPLE + 1] for places in map(self.uses.places, rows)]
        sizes, places = np.array([*map(len, samples)]), np.concatenate(samples)
        means = contexts.means(places, places + 1, np.cumsum(sizes) - sizes)
        return regress(means, contexts.words.rows(rows), sizes.astype(np.float32))


def _along_main_line(vectors: Floats, groups: Ints) -> Floats:
    """Each vector on the first principal axis of the groups' means, which rises from first group to last.

    The axis is drawn without the vector that is placed on it. Otherwise noise alone would part the groups.
    """
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    vectors, members = vectors - vectors.mean(axis=0), np.eye(len(sizes))[groups] / np.sqrt(sizes)
    shares = members @ np.linalg.svd(members.T @ vectors, full_matrices=False)[0][:, 0]
    shares *= 1 if shares[groups.argmax()] >= shares[groups.argmin()] else -1
    # Leaving one out also moves the others' mean away from it, by this share.
    axes = shares @ vectors - shares[:, None] * vectors * len(groups) / (len(groups) - 1)
    scores: Floats = (unit(axes) * vectors).sum(axis=1)
    return scores


def _can_be_tested(counts: Ints, documents: Ints) -> bool:
    enough = documents >= FEWEST_DOCUMENTS
    return bool(enough.sum() >= 2 and counts[enough].sum() >= FEWEST_USES)


def _needs(units: Units) -> str:
    return (
        f"a word needs {FEWEST_USES} uses, in at least {FEWEST_DOCUMENTS} {units.noun} of each of two groups"
    )


def compare_groups(
    corpus: Corpus,
    by: str,
    only: Sequence[str] | None = None,
    vectors: Space | None = None,
    seed: int = 1,
    progress: Progress = SILENT,
) -> Differences:
    """`by` is a column of the documents. Without `vectors`, they are learned from the whole corpus."""
    units = grouped_units(corpus, by, only or ())
    too_little = CannotTellError(f"Cannot tell: {_needs(units)}, and none has. Add text.")
    if corpus.counts[0] < FEWEST_USES:
        raise too_little
    require_memory(20 * len(corpus.tokens), "Comparing this corpus", "Compare a part of it.")
    uses = Uses(Contexts(corpus, vectors, progress), units, seed)
    if (coverage := uses.contexts.coverage) < 0.2 and vectors:
        raise PhrasescopeError(
            f"These vectors cover only {coverage:.0%} of the text. Leave them out to learn some from it."
        )
    progress.stage("Counting uses")
    frequent = range(np.count_nonzero(corpus.counts >= FEWEST_USES))
    tallies = {
        row: each for row in progress.checking(frequent) if _can_be_tested(*(each := uses.tallies(row)))
    }
    if not tallies:
        raise too_little
    rows = list(tallies)
    tested = permutation_tests(
        lambda at: _standardised(*uses.by_document(rows[at])), len(rows), seed, progress
    )
    words = [
        Difference(
            corpus.vocabulary.words[row], effect, q, p, tuple(counts.tolist()), tuple(documents.tolist())
        )
        for (row, (counts, documents)), (effect, p, q) in zip(
            tallies.items(), np.transpose(tested).tolist(), strict=True
        )
    ]
    notes = [*corpus.notes, *units.notes]
    if units.sizes.sum() < _SMALL_CORPUS:
        notes.append(
            f"With {units.sizes.sum():,} words of text, only large differences in frequent words can show. "
            "Finding none does not mean that there are none: add text."
        )
    if np.median(tested.q) <= FALSE_DISCOVERY_RATE:
        notes.append(
            "Most words differ, so the groups differ throughout, in topic or style. Go by the effect."
        )
    return Differences(uses, words, notes)
