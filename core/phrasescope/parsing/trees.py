"""Phrase-structure trees, as treebanks hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

ROOT = "ROOT"
SENTIMENT_CLASSES = ("0", "1", "2", "3", "4")
SENTIMENT_NAMES = ("very negative", "negative", "neutral", "positive", "very positive")

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"\\/": "/", "\\*": "*"}
_ESCAPED = re.compile("|".join(map(re.escape, _ESCAPES)))


def escaped(word: str) -> str:
    """A word as it can stand in a bracketed tree."""
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def unescaped(word: str) -> str:
    """A treebank's word as people write it."""
    return _ESCAPED.sub(lambda match: _ESCAPES[match[0]], word)


class Tree(NamedTuple):
    """A phrase with its children, or a leaf: a word with its tag as the label. `str` gives Penn brackets."""

    label: str
    children: tuple[Tree, ...] = ()
    word: str = ""

    def __str__(self) -> str:
        pieces = [
            f"({tree.label} " if tree.children else f"({tree.label} {escaped(tree.word)}){')' * closed} "
            for tree, _, closed in self.nesting()
        ]
        return "".join(pieces)[:-1]

    def nesting(self) -> Iterator[tuple[Tree, int, int]]:
        """Each of `subtrees`, with its depth and how many phrases above it end where it does.

        This is for writing trees out: with its unary chains, a parse can be too deep for recursion.
        """
        waiting = [(self, 0, 0)]
        while waiting:
            tree, depth, closed = entry = waiting.pop()
            yield entry
            for place, child in enumerate(reversed(tree.children)):
                waiting.append((child, depth + 1, 0 if place else closed + 1))

    def subtrees(self) -> Iterator[Tree]:
        """This tree and all below it, parents first and left to right."""
        waiting = [self]
        while waiting:
            tree = waiting.pop()
            yield tree
            waiting += reversed(tree.children)

    def leaves(self) -> list[Tree]:
        return [tree for tree in self.subtrees() if not tree.children]

    def words(self) -> list[str]:
        return [leaf.word for leaf in self.leaves()]

    def spans(self) -> list[tuple[int, int, str]]:
        """Each phrase's first word, the word after its last, and its label."""
        found: list[tuple[int, int, str]] = []

        def visit(tree: Tree, start: int) -> int:
            if not tree.children:
                return start + 1
            end = start
            for child in tree.children:
                end = visit(child, end)
            found.append((start, end, tree.label))
            return end

        visit(self, 0)
        return found

    @property
    def is_sentiment(self) -> bool:
        """Whether every label is a class from 0 (very negative) to 4 (very positive)."""
        return all(tree.label in SENTIMENT_CLASSES for tree in self.subtrees())

    def rooted(self) -> Tree:
        """Under the ROOT bracket that evalb and other parsers' readers expect. Sentiment trees have none."""
        return self if self.label == ROOT or self.is_sentiment else Tree(ROOT, (self,))
