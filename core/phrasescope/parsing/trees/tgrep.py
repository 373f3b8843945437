"""Searching trees by tgrep patterns.

All the nodes of a treebank are numbered in preorder, words too. In one of three orders, the nodes that stand
in a relation to a node are a single run, so a relation is tested for every node at once, by a running sum.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial, reduce
from itertools import chain, count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Array, Ints
from phrasescope.errors import PhrasescopeError
from phrasescope.parsing.trees import Tree, escaped, unescaped
from phrasescope.parsing.trees.patterns import Pattern, Test, not_too_deep
from phrasescope.progress import SILENT, Progress

_REGEX_SECONDS = 1.0


class Match(NamedTuple):
    """A node of tree number `sentence`, from 1, over the words from `start` up to `end`, from 0."""

    sentence: int
    start: int
    end: int
    tree: Tree
    #: The subtree that matched or, for a word, its tag's; and its place among `tree.subtrees()`.
    node: Tree
    place: int

    @property
    def text(self) -> str:
        return " ".join(map(unescaped, self.node.words()))

    @property
    def rule(self) -> str:
        return f"{self.node.label} → {' '.join(child.label for child in self.node.children) or self.text}"


class _Runs(NamedTuple):
    """A relation: node a stands in it to order[first[a] : last[a]]. `ranks` undoes `order`."""

    order: Ints
    ranks: Ints
    first: Ints
    last: Ints

    def related(self, mask: Array, forward: bool) -> Array:
        """The nodes whose run holds one of `mask`; or, conversely, those in the run of one of `mask`."""
        if forward:
            seen = np.append(0, mask[self.order].cumsum())
            return np.asarray(seen[self.last] > seen[self.first])
        opened, closed = (
            np.bincount(edge[mask], minlength=len(mask) + 1) for edge in (self.first, self.last)
        )
        return np.asarray((opened - closed).cumsum()[self.ranks] > 0)

    def others(self, node: int, forward: bool, tree: slice) -> Ints:
        """The node's run; or, conversely, the nodes of its tree whose runs hold it."""
        if forward:
            return self.order[self.first[node] : self.last[node]]
        rank = self.ranks[node]
        return np.asarray(tree.start + np.flatnonzero((self.first[tree] <= rank) & (rank < self.last[tree])))


class Forest:
    """Trees, made ready for any number of searches."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = trees
        # Level by level, so that Python's loop runs once a level rather than once a node.
        self._subtrees: list[Tree] = []
        level, edges = list(trees), [0]
        while level:
            self._subtrees += level
            edges.append(len(self._subtrees))
            level = list(chain.from_iterable(map(attrgetter("children"), level)))
        children = np.fromiter(map(len, map(attrgetter("children"), self._subtrees)), np.intp)
        parents = np.concatenate([np.full(len(trees), -1), np.repeat(np.arange(len(children)), children)])
        levels, sizes = [*map(slice, edges[1:], edges[2:])], 1 + (children == 0)
        for rows in reversed(levels):
            np.add.at(sizes, parents[rows], sizes[rows].copy())
        before, eldest = sizes.cumsum() - sizes, len(trees) + children.cumsum() - children
        # In preorder, a node follows its parent and all that is below its elder sisters.
        places = before.copy()
        for rows in levels:
            places[rows] = places[parents[rows]] + 1 + before[rows] - before[eldest[parents[rows]]]
        leaves, roots = np.flatnonzero(children == 0), places[: len(trees)]
        words, total = places[leaves] + 1, len(children) + len(leaves)

        def spread(of_subtrees: Array, of_words: Array) -> Ints:
            values = np.empty(total, np.intp)
            values[places], values[words] = of_subtrees, of_words
            return values

        numbers: dict[str, int] = defaultdict(count().__next__)
        labels, spellings = (
            np.fromiter(map(numbers.__getitem__, map(attrgetter(field), self._subtrees)), np.intp)
            for field in ("label", "word")
        )
        self._spellings = np.array([*map(escaped, numbers)], object)
        self.names = spread(labels, spellings[leaves])
        self._used = np.bincount(self.names, minlength=len(numbers)) > 0
        self._subtree = spread(np.arange(len(children)), leaves)
        self._after = spread(places + sizes, words + 1)  # The first node that is not below each.
        # Each root has a parent of its own, past the last node, so that it has no sisters.
        self._parent = spread(places[parents], words - 1)
        self._parent[roots] = total + np.arange(len(trees))
        self._tree = np.repeat(np.arange(len(trees)), sizes[: len(trees)])
        self._roots = np.append(roots, total)
        self._children = np.bincount(self._parent, minlength=total)

    @not_too_deep()
    def find(self, pattern: Pattern, progress: Progress = SILENT) -> Ints:
        """The numbers of the nodes that match, in the order of the text."""
        search = _Search(self, pattern.refers_back, progress)
        nodes = np.flatnonzero(search.possible(pattern.test))
        if pattern.refers_back:
            nodes = nodes[np.array([search.passes(pattern.test, node, {}) for node in nodes.tolist()], bool)]
        return nodes

    def match(self, node: int) -> Match:
        number, words = self._tree[node], self._words_before
        root = self._roots[number]
        start, end, through = (int(words[at] - words[root]) for at in (node, self._after[node], node + 1))
        subtree = self._subtrees[self._subtree[node]]
        return Match(int(number) + 1, start, end, self.trees[number], subtree, int(node - root) - through)

    def trees_with(self, nodes: Ints) -> int:
        return int(np.count_nonzero(np.bincount(self._tree[nodes])))

    def lacking(self, pattern: Pattern) -> list[str]:
        """The pattern's names that no node has."""
        return list(dict.fromkeys(name.text for name in pattern.names if not self.spelled(name).any()))

    @cached_property
    def _words_before(self) -> Ints:
        return np.append(0, np.cumsum(self._children[: len(self.names)] == 0))

    def spelled(self, name: Test) -> Array:
        if not (expression := name.expression):
            return np.asarray((self._spellings == name.text) & self._used)
        try:
            found = [bool(expression.search(text, timeout=_REGEX_SECONDS)) for text in self._spellings]
        except TimeoutError:
            raise PhrasescopeError(
                f"{name.text} takes too long. Do not repeat what itself repeats."
            ) from None
        return np.asarray(np.array(found, bool) & self._used)

    def runs(self, operator: str) -> _Runs:
        nodes, after = np.arange(len(self.names)), self._after
        children = self._children[: len(nodes)]
        if operator in ("<<", "<<,", "<<:", ".", ".."):
            first, last = (nodes + 1, after) if operator[0] == "<" else (after, self._roots[self._tree + 1])
            if operator not in ("<<", ".."):
                # Down the left edge, as far as a word or, for <<:, a node that branches.
                stops = children != 1 if operator == "<<:" else children == 0
                ends = np.append(np.flatnonzero(stops) + 1, 0)[np.append(0, stops.cumsum())]
                last = np.minimum(last, ends[after if operator == "." else nodes])
            return _Runs(nodes, nodes, first, np.maximum(first, last))
        key = after if operator == "<<'" else self._parent
        order, ends = np.argsort(key, kind="stable"), np.bincount(key, minlength=len(nodes)).cumsum()
        ranks = np.empty_like(order)
        ranks[order] = nodes
        if operator in ("<<'", "$.", "$.."):
            last = np.minimum(ends[key], ranks + 2) if operator == "$." else ends[key]
            return _Runs(order, ranks, ranks + 1, last)
        first, last = ends[nodes] - children, ends[nodes]
        if operator in ("<", "<:"):
            return _Runs(
                order, ranks, first, last if operator == "<" else np.where(children == 1, last, first)
            )
        place = int(operator[1:])
        child = first + place - 1 if place > 0 else last + place
        return _Runs(order, ranks, child.clip(first, last), (child + 1).clip(first, last))

    def tree_around(self, node: int) -> slice:
        return slice(*self._roots[self._tree[node] :][:2])


class _Search:
    """Masks settle a pattern unless it refers back to a named node. Then they prune a search of each tree."""

    def __init__(self, forest: Forest, keeps_masks: bool, progress: Progress) -> None:
        self._forest, self._keeps_masks, self._progress = forest, keeps_masks, progress
        self._runs = cache(forest.runs)
        self._masks: dict[tuple[int, bool], Array] = {}

    def possible(self, test: Test, unknown: bool = True) -> Array:
        """The nodes that pass, if every use of a named node is taken to give `unknown`."""
        self._progress.check()
        if (key := (id(test), unknown)) in self._masks:
            return self._masks[key]
        names = self._forest.names
        below = (self.possible(part, unknown != (test.kind == "not")) for part in test.parts)
        if test.kind == "name":
            mask = self._forest.spelled(test)[names]
        elif test.kind in ("forward", "converse"):
            mask = self._runs(test.text).related(next(below), test.kind == "forward")
        elif test.kind == "not":
            mask = ~next(below)
        elif test.kind == "any":
            mask = reduce(np.logical_or, below)
        elif test.kind in ("all", "bind"):
            mask = reduce(np.logical_and, below, np.ones(len(names), bool))
        else:
            mask = np.full(len(names), unknown)
        return self._masks.setdefault(key, mask) if self._keeps_masks else mask

    def passes(self, test: Test, node: int, named: Mapping[str, int]) -> bool:
        return next(self._ways(test, node, named), None) is not None

    def _ways(self, test: Test, node: int, named: Mapping[str, int]) -> Iterator[Mapping[str, int]]:
        """Each way to name further nodes so that `node` passes."""
        kind, parts, text, _ = test
        if not self.possible(test)[node]:
            return
        if kind == "all":
            found: Iterator[Mapping[str, int]] = iter([named])
            for part in parts:
                found = chain.from_iterable(map(partial(self._ways, part, node), found))
            yield from found
        elif kind in ("any", "at"):
            for part in parts:
                yield from self._ways(part, named[text] if kind == "at" else node, named)
        elif kind in ("forward", "converse"):
            others = self._runs(text).others(node, kind == "forward", self._forest.tree_around(node))
            for other in others[self.possible(parts[0])[others]].tolist():
                yield from self._ways(parts[0], other, named)
        elif kind == "bind":
            yield {**named, text: node}
        elif kind == "name" or (
            named[text] == node if kind == "same" else not self.passes(parts[0], node, named)
        ):
            yield named
