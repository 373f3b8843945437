"""A look inside a parser: what if, a parse retold as merges, and the matrices that compose them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.parsing.constraints import Constraints, Span
from phrasescope.parsing.grammar_parser import GrammarParser
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.trees import Node, restore
from phrasescope.parsing.trees.outline import outline
from phrasescope.progress import SILENT, Progress

_CLOSE = 3.0


def what_if(
    parser: Parser, words: Sequence[str], constraints: Constraints, progress: Progress = SILENT
) -> Node:
    """The best tree that meets the constraints, with the structure that a required tag calls for.

    A context network reads words, not tags: told that "man" is a verb, it would still bracket a noun. So it
    reads a typical word of that tag in its place. The tree that comes of it is scored on the real words.
    """
    root = parser.parse(words, constraints, progress)
    if not (isinstance(parser, GrammarParser) and parser.context):
        return root
    read, usual = list(words), parser.parse(words, progress=progress).leaves()
    for start, end, name in constraints.required_labels:
        if end == start + 1 and name in parser.inventory.tags and name != usual[start].tag:
            typical = parser.lexicon.typical(name) or words[start]
            read[start] = typical.capitalize() if words[start].istitle() else typical
    if read == list(words):
        return root
    top = outline(parser.parse(read, constraints, progress), flat=True)
    brackets = frozenset(branch.bracket for branch in top.branches())
    spans = {bracket[:2] for bracket in brackets}
    others = frozenset(combinations(range(len(words) + 1), 2)) - spans
    labels = frozenset((*span, name) for span in spans for name in parser.inventory.phrase_names)
    return parser.parse(words, Constraints(frozenset(), others, brackets, labels - brackets), progress)


def close_rival(trees: Sequence[Node]) -> tuple[int, Span] | None:
    """The first of `trees` that is nearly as good as the best and groups other words, and the longest such.

    A reading that only adds a phrase, as a PP on the noun does, leaves every node of the best tree sure.
    """

    def groups(root: Node) -> set[Span]:
        return {(start, end) for start, end, _ in restore(root).spans() if end - start > 1}

    best = trees[0]
    # An uncalibrated parser's scores have no known scale.
    if outline(best, flat=True).confidence is None:
        return None
    for place, root in enumerate(trees):
        if best.total - root.total <= _CLOSE and (new := groups(root) - groups(best)):
            return place, max(sorted(new), key=lambda span: span[1] - span[0])
    return None


class Merge(NamedTuple):
    """The node that each pair of neighbours would make, left to right, and the one that the tree has."""

    candidates: list[Node]
    chosen: Node


def replay(parser: Parser, root: Node, progress: Progress = SILENT) -> list[Merge]:
    """At each step the tree's best-scoring possible merge is made.

    For a greedy parser this is the search itself. A chart may pass over a better pair.
    """
    in_tree = {node.children: node for node in root.nodes() if node.children}
    merge = cache(parser.merger(root))
    frontier, steps = root.leaves(), []
    while len(frontier) > 1:
        progress.check()
        candidates = [in_tree.get(pair) or merge(*pair) for pair in pairwise(frontier)]
        chosen = max(
            (node for node in candidates if node.children in in_tree), key=lambda node: node.score.total
        )
        place = candidates.index(chosen)
        frontier[place : place + 2] = [chosen]
        steps.append(Merge(candidates, chosen))
    return steps


class PairMatrix(NamedTuple):
    left: str
    right: str
    matrix: Floats

    @property
    def left_share(self) -> float:
        """The left half's share of the matrix's squared weights."""
        squares = self.matrix**2
        return float(squares[:, : len(squares)].sum() / squares.sum())


def pair_matrices(parser: Parser) -> list[PairMatrix]:
    """The most frequent pair first, and last the matrix that all pairs without their own share."""
    network = parser.composing_network
    if network is None:
        return []
    names, pairs, matrices = parser.inventory.categories, network.pairs, network.weights["matrices"]
    untied = sorted(np.argwhere(pairs > 0).tolist(), key=lambda pair: pairs[*pair])
    shared = "any other" if untied else "any"
    found = [PairMatrix(names[left], names[right], matrices[pairs[left, right]]) for left, right in untied]
    return [*found, PairMatrix(shared, shared, matrices[0])]
