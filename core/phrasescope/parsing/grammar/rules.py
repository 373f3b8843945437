"""A probabilistic grammar in Chomsky normal form. Each rule carries the label of the node that it makes.

Its symbols are categories split by parent, by one sibling, and by marks after Klein and Manning. The marks
name Penn tags. On a treebank with other tags they never apply, and parent annotation remains.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.numerics.threads import cancellable
from phrasescope.parsing.grammar.lexicon import Lexicon
from phrasescope.parsing.trees import ROOT, Label, Node, head_position, numbered, whole_children
from phrasescope.parsing.trees.candidates import Inventory
from phrasescope.parsing.trees.tokens import model_forms
from phrasescope.progress import Progress
from phrasescope.records import Record

#: The parent of a partial symbol in a rule: it is that of the rule's own symbol.
INHERITED = " "

_MARKED_WORDS = dict.fromkeys(
    ("is", "am", "are", "was", "were", "be", "been", "being", "'s", "'re", "'m"), "be"
)
_MARKED_WORDS |= dict.fromkeys(("has", "have", "had", "having", "'ve", "'d"), "have")
_MARKED_WORDS |= {word: word for word in ("but", "&", "%", "of", "that", "not", "n't", ";", "--")}
_FINITE = ("VBD", "VBP", "VBZ", "MD")


class Symbol(NamedTuple):
    """A category with its marks, and its parent's category."""

    core: str
    parent: str = ""


class Expansion(NamedTuple):
    """A rule's right side: the node's label, with two symbols or with the state of its word's tag."""

    label: Label
    children: tuple[Symbol, ...] = ()
    state: str = ""


def annotate(root: Node) -> list[tuple[Symbol, Expansion]]:
    """The rule at each node, parents first and left to right."""
    return list(_phrase_rules(root, ROOT, ""))


def _plain_rules(root: Node) -> list[tuple[Symbol, Expansion]]:
    symbols = {node: Symbol(node.category) for node in root.nodes()}
    return [
        (symbol, Expansion(node.label, tuple(symbols[child] for child in node.children), node.tag))
        for node, symbol in symbols.items()
    ]


def _phrase_rules(node: Node, parent: str, grandparent: str) -> Iterator[tuple[Symbol, Expansion]]:
    symbol = _symbol(node, parent, grandparent)
    chain = node.label.chain
    *_, above, category = grandparent, parent, *chain
    if not node.children:
        yield symbol, Expansion(node.label, state=_state(node, category, above))
        return
    children = whole_children(node)
    symbols = {child: _symbol(child, category, above) for child in children}
    marks = _own_marks(node)
    while node.children:
        partial = next((child for child in node.children if child.label.partial), None)
        if partial:
            on_left = partial is node.children[0]
            sibling = node.children[on_left].category
            core = f"@{category} {marks} {'<>'[on_left]}{sibling} {_verb_mark(partial)}"
            symbols[partial] = Symbol(core, INHERITED if len(chain) == 1 else above)
        yield symbol, Expansion(node.label, tuple(symbols[child] for child in node.children))
        if not partial:
            break
        node, symbol = partial, Symbol(core, above)
    for child in children:
        yield from _phrase_rules(child, category, above)


def _symbol(node: Node, parent: str, grandparent: str) -> Symbol:
    chain = node.label.chain
    if not chain:
        return Symbol(_state(node, parent, grandparent))
    marks = [chain[0], *(chain[1:2] if chain[0] in ("S", "SBAR") else []), _own_marks(node)]
    return Symbol(" ".join([*marks, _verb_mark(node)]), parent)


def _verb_mark(node: Node) -> str:
    return "verb" if any(below.tag.startswith(("VB", "MD")) for below in node.nodes()) else ""


def _own_marks(node: Node) -> str:
    """What the innermost phrase of a node shows of its children. Its partial nodes carry this too."""
    category = node.label.chain[-1]
    children = whole_children(node) or [node]
    names = [child.category for child in children] if node.children else [node.tag]
    if category == "VP":
        head = children[head_position(category, names)]
        if head is not node and head.category == "VP":
            return _own_marks(head)
        return "finite" if head.tag in _FINITE else head.tag
    if category == "NP":
        if names[-1] == "POS":
            return "possessive"
        if not node.children or all(not child.label.chain for child in children):
            return "base"
        return "recursive" if names[-1] == "NP" else ""
    return ""


def _state(leaf: Node, parent: str, grandparent: str) -> str:
    marks = [leaf.tag, parent, _MARKED_WORDS.get(leaf.word.lower(), "")]
    if leaf.tag == "IN":
        marks.append(grandparent)
    if leaf.tag in ("DT", "RB") and leaf.label.chain:
        marks.append("alone")
    return " ".join(marks)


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
    trees: Sequence[Node], inventory: Inventory, progress: Progress, split: bool = True
) -> tuple[Grammar, Lexicon]:
    """Unless `split`, the symbols are plain categories: far fewer, and enough beside a strong context."""
    progress.stage("Counting rules", len(trees))
    counts: dict[Symbol, Counter[Expansion]] = defaultdict(Counter)
    roots: Counter[Symbol] = Counter()
    tagged = []
    for tree in trees:
        events = annotate(tree) if split else _plain_rules(tree)
        roots[events[0][0]] += 1
        for symbol, expansion in events:
            counts[symbol][expansion] += 1
        states = [expansion.state for _, expansion in events if expansion.state]
        tagged.append(list(zip(model_forms(tree.words()), states, strict=True)))
        progress.advance()
    lexicon, labels = Lexicon.learn(progress.checking(tagged), inventory.tags), inventory.labels
    expansions = cancellable(progress, _smoothed, counts)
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
