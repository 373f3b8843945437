"""A probabilistic grammar in Chomsky normal form. Each rule carries the label of the node that it makes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.parsing.annotation import INHERITED, Expansion, Symbol, annotate
from phrasescope.parsing.binary import Label, Node, numbered
from phrasescope.parsing.lexicon import Lexicon
from phrasescope.parsing.tokens import model_forms
from phrasescope.progress import Progress
from phrasescope.records import Record

#: Glue stands for any constituent and joins any two, at a high price, so that every sentence has a tree.
START, GLUE = 0, 1
#: The columns of a rule. A word's rule has -1 on the left and its tag's state on the right.
PARENT, LEFT, RIGHT, LABEL = range(4)

_GLUE_COST = 12.0
_RAREST_BORROWED = 1e-3


class RuleIndex(NamedTuple):
    """The rules as the chart's kernels read them. A pair is a distinct (left, right) of binary rules."""

    rules: Ints
    log_probabilities: Floats
    pairs_of_left: Ints  # Where each left symbol's pairs start.
    pair_right: Ints
    rules_of_pair: Ints  # Where each pair's rules start. The words' rules come before the first.
    rules_of_parent: Ints  # Where each symbol's rules start in `by_parent`.
    by_parent: Ints


@dataclass(frozen=True, eq=False)
class Grammar:
    categories: tuple[str, ...]  # Of each symbol, without its marks.
    rules: Ints  # Sorted by left, then right.
    log_probabilities: Floats

    @cached_property
    def index(self) -> RuleIndex:
        rules = np.array(self.rules, np.int32)
        symbols = np.arange(len(self.categories) + 1)
        differs = (np.diff(rules[:, [LEFT, RIGHT]], axis=0, prepend=-1) != 0).any(axis=1)
        firsts = np.flatnonzero(differs & (rules[:, LEFT] >= 0))
        by_parent = np.argsort(rules[:, PARENT], kind="stable")
        lookups = (
            np.searchsorted(rules[firsts, LEFT], symbols),
            rules[firsts, RIGHT],
            np.append(firsts, len(rules)),
            np.searchsorted(rules[by_parent, PARENT], symbols),
            by_parent,
        )
        weights = np.array(self.log_probabilities, np.float32)
        return RuleIndex(rules, weights, *(lookup.astype(np.int32) for lookup in lookups))

    def joining(self, left: str, right: str) -> Ints:
        """The rules, glue's included, that could join two categories."""
        categories = np.array(self.categories)
        binary = self.rules[:, LEFT] >= 0
        rules = self.rules[binary]
        fits = (categories == left)[rules[:, LEFT]] & (categories == right)[rules[:, RIGHT]]
        usable = (fits | (rules[:, LEFT] == GLUE)) & (rules[:, PARENT] != START)
        return np.asarray(np.flatnonzero(binary)[usable])

    def check(self, states: int, labels: int) -> None:
        """The kernels trust every index, so a file's rules are checked before they get there."""
        symbols = len(self.categories)
        right_limits = np.where(self.rules[:, LEFT] < 0, states, symbols)
        inside = (self.rules >= [0, -1, 0, 0]) & (
            self.rules < [symbols, symbols, max(states, symbols), labels]
        )
        if not inside.all() or (self.rules[:, RIGHT] >= right_limits).any():
            raise ValueError("a rule names a symbol that the grammar lacks")
        if len(self.log_probabilities) != len(self.rules) or (np.diff(self.rules[:, LEFT]) < 0).any():
            raise ValueError("the rules are incomplete or out of order")

    def to_record(self) -> Record:
        arrays = {"rules": self.rules, "log_probabilities": self.log_probabilities}
        return Record(arrays=arrays, strings={"categories": self.categories})

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(record.strings["categories"], **record.arrays)


def learn_grammar(
    trees: Sequence[Node], labels: Sequence[Label], progress: Progress
) -> tuple[Grammar, Lexicon]:
    progress.stage("Counting rules", len(trees))
    counts: dict[Symbol, Counter[Expansion]] = defaultdict(Counter)
    roots: Counter[Symbol] = Counter()
    tagged = []
    for tree in trees:
        events = annotate(tree)
        roots[events[0][0]] += 1
        for symbol, expansion in events:
            counts[symbol][expansion] += 1
        states = [expansion.state for _, expansion in events if expansion.state]
        tagged.append(list(zip(model_forms(tree.words()), states, strict=True)))
        progress.advance()
    lexicon = Lexicon.learn(progress.checking(tagged))
    expansions = _smoothed(counts)
    symbols = numbered([Symbol(" start"), Symbol(" glue"), *expansions])
    label_ids, state_ids = numbered(labels), numbered(lexicon.states)
    rules: dict[tuple[int, int, int, int], float] = {}

    def add(parent: int, left: int, right: int, label: int, weight: float) -> None:
        if not (parent == START and labels[label].partial):
            rules[parent, left, right, label] = max(weight, rules.get((parent, left, right, label), weight))

    for symbol, probabilities in progress.checking(expansions.items()):
        for (label, children, state), probability in probabilities.items():
            left, right = (symbols[child] for child in children) if children else (-1, state_ids[state])
            side, weight = (left, right, label_ids[label]), log(probability)
            add(symbols[symbol], *side, weight)
            add(GLUE, *side, weight - _GLUE_COST)
            if symbol in roots:
                add(START, *side, weight + log(roots[symbol] / len(trees)))
            elif not children:
                add(START, *side, weight - _GLUE_COST)
    uses: Counter[Label] = Counter()
    for seen in counts.values():
        for expansion, count in seen.items():
            uses[expansion.label] += count
    for number, label in enumerate(labels):
        for parent in (START, GLUE) if label.chain else ():
            add(parent, GLUE, GLUE, number, log((uses[label] + 1) / uses.total()) - _GLUE_COST)
    table = np.array(list(rules), np.int32)
    order = np.lexsort((table[:, RIGHT], table[:, LEFT]))
    categories = tuple(symbol.core.partition(" ")[0] for symbol in symbols)
    return Grammar(categories, table[order], np.fromiter(rules.values(), np.float32)[order]), lexicon


def _smoothed(counts: Mapping[Symbol, Counter[Expansion]]) -> dict[Symbol, dict[Expansion, float]]:
    """Each symbol borrows from the same core under other parents, the more so the more varied it is."""
    pooled: dict[str, Counter[Expansion]] = defaultdict(Counter)
    for symbol, seen in counts.items():
        pooled[symbol.core].update(seen)
    smoothed: dict[Symbol, dict[Expansion, float]] = {}
    waiting = list(counts)
    while waiting:
        symbol = waiting.pop()
        if symbol in smoothed:
            continue
        seen, pool = counts.get(symbol, Counter()), pooled[symbol.core]
        borrowed = max(len(seen), 1)
        share, total = borrowed / pool.total(), seen.total() + borrowed
        smoothed[symbol] = {}
        for expansion, count in pool.items():
            probability = (seen[expansion] + share * count) / total
            if seen[expansion] or probability >= _RAREST_BORROWED:
                children = tuple(
                    Symbol(child.core, symbol.parent) if child.parent == INHERITED else child
                    for child in expansion.children
                )
                smoothed[symbol][expansion._replace(children=children)] = probability
                waiting += children
    return smoothed
