"""A parse as it is drawn and exported: binary or flattened, with scores that add up either way."""

from __future__ import annotations

import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from typing import Self

from phrasescope.display import percent, tree_svg
from phrasescope.files import latex_text
from phrasescope.parsing.trees import (
    SENTIMENT_CLASSES,
    SENTIMENT_NAMES,
    Node,
    Score,
    Tree,
    restore,
    unescaped,
    whole_children,
)
from phrasescope.text.chinese import has_chinese
from phrasescope_resources import LABELS


@dataclass(frozen=True, eq=False)
class Branch:
    """One label of a node. Where a node has several, one above the other, the top one carries its score."""

    label: str
    node: Node
    children: tuple[Branch, ...] = ()
    score: Score | None = None
    #: The probability that this label over these words is right, or None if the parser cannot know.
    confidence: float | None = None

    @property
    def bracket(self) -> tuple[int, int, str]:
        return *self.node.span, self.label

    @property
    def total(self) -> float:
        """Its score and all those below it."""
        return sum(branch.score.total for branch in self.branches() if branch.score)

    @property
    def polarity(self) -> tuple[str, float] | None:
        """Whether a sentiment class is negative, neutral or positive, and how likely that is."""
        shares = self.node.probabilities
        if self.label not in SENTIMENT_CLASSES or shares is None or len(shares) != len(SENTIMENT_CLASSES):
            return None
        classes = slice(0, 2) if self.label < "2" else slice(2, 3) if self.label == "2" else slice(3, 5)
        return SENTIMENT_NAMES[int(self.label)].removeprefix("very "), float(shares[classes].sum())

    @property
    def verdict(self) -> str:
        """How sure the parser is of it, in words, or "" if it cannot say."""
        if polarity := self.polarity:
            return f"{percent(polarity[1])} likely to be {polarity[0]}"
        return "" if self.confidence is None else f"{percent(self.confidence)} likely to be right"

    @property
    def is_chinese(self) -> bool:
        """Whether the Chinese Treebank's tags are to be expected below it."""
        words = self.node.words()
        return any(branch.label == "IP" for branch in self.branches()) or 2 * sum(
            map(has_chinese, words)
        ) >= len(words)

    def branches(self) -> Iterator[Branch]:
        """This branch and all below it, parents first and left to right."""
        waiting = [self]
        while waiting:
            branch = waiting.pop()
            yield branch
            waiting += reversed(branch.children)

    def tree(self) -> Tree:
        made: dict[Branch, Tree] = {}
        for branch in reversed(list(self.branches())):
            children = tuple([made[child] for child in branch.children])
            made[branch] = Tree(branch.label, children, "" if children else branch.node.word)
        return made[self]


class RatedTree(Tree):
    """A parser's tree, whose picture shows how likely each label is to be right."""

    notes: list[tuple[float | None, str]] = []  # noqa: RUF012  # For each of `subtrees`.

    @classmethod
    def of(cls, top: Branch) -> Self:
        plain, chinese = top.tree(), top.is_chinese
        tree = cls(*plain.rooted())
        tree.notes = [(None, "")] * (tree != plain) + [
            (branch.confidence, "\n".join(filter(None, [spelled_out(branch.label, chinese), branch.verdict])))
            for branch in top.branches()
        ]
        return tree

    def _repr_svg_(self) -> str:
        return tree_svg(
            [(depth, tree.label, unescaped(tree.word)) for tree, depth, _ in self.nesting()], self.notes
        )


def spelled_out(label: str, chinese: bool = False) -> str:
    """What a Penn or Chinese Treebank label or tag, or a sentiment class, stands for. "" if unknown."""
    known = _glossary(chinese)
    names = [known.get(name, name) for name in label.removeprefix("@").split("+")]
    if "+".join(names) == label.removeprefix("@"):
        return ""
    chain = reduce(lambda above, below: f"{above} over {below}", names)
    return f"partial {chain}" if label.startswith("@") else chain


@cache
def _glossary(chinese: bool) -> dict[str, str]:
    tables = tomllib.loads(LABELS.read_text("utf-8"))
    classes = dict(zip(SENTIMENT_CLASSES, SENTIMENT_NAMES, strict=True))
    return {**classes, **tables["penn"], **(tables["chinese"] if chinese else {})}


def outline(node: Node, flat: bool) -> Branch:
    """Flattened, a phrase takes over the scores of the partial nodes that it was built from."""
    children = whole_children(node) if flat else node.children
    labels = list(node.label.chain) if flat or not node.label.chain else [str(node.label)]
    if not children:
        labels.append(node.tag)
    parts = [node.score, *(partial.score for partial in _partials(node) if flat)]
    below = tuple([outline(child, flat) for child in children])
    sure = list(node.confidence) or [None] * len(labels)
    if (joined := len(sure) - len(labels) + 1) > 1:  # A label such as S+VP is as sure as its weakest part.
        known = [value for value in sure[:joined] if value is not None]
        sure[:joined] = [min(known) if len(known) == joined else None]
    for label, confidence in zip(labels[:0:-1], sure[:0:-1], strict=True):
        below = (Branch(label, node, below, None, confidence),)
    return Branch(labels[0], node, below, Score(*map(sum, zip(*parts, strict=True))), sure[0])


def differing(first: Branch, second: Branch) -> set[tuple[int, int, str]]:
    """The labelled spans of phrases that only one of two trees has."""
    ours, theirs = (
        {branch.bracket for branch in top.branches() if branch.children} for top in (first, second)
    )
    return ours ^ theirs


def novelty(root: Node, other: Node, lacking: str = "No ") -> str:
    """The shortest phrase that one tree has and another lacks or, failing that, the other way round."""
    ours, theirs = (Counter(restore(node).spans()) for node in (root, other))
    for prefix, only in (("", ours - theirs), (lacking, theirs - ours)):
        if only:
            start, end, label = min(only, key=lambda span: (span[1] - span[0] == 1, span[1] - span[0]))
            return f"{prefix}{label}: {' '.join(map(unescaped, root.words()[start:end]))}"
    return ""


def indented(tree: Tree) -> str:
    """Penn brackets for editing: a phrase a line, with the words that begin it."""
    text, follows_phrase = "", False
    for subtree, depth, closed in tree.nesting():
        text += f"\n{'    ' * depth}" if subtree.children or follows_phrase else " "
        text += f"({subtree.label}" if subtree.children else f"{subtree}{')' * closed}"
        follows_phrase = bool(closed and not subtree.children)
    return text.strip()


def latex_forest(tree: Tree) -> str:
    """For LaTeX's `forest` package."""
    lines = [r"\begin{forest}"]
    for subtree, depth, closed in tree.nesting():
        word = "" if subtree.children else f" [{_latex(unescaped(subtree.word))}, tier=word]]{']' * closed}"
        lines.append(f"{'  ' * (depth + 1)}[{_latex(subtree.label)}{word}")
    return "\n".join([*lines, r"\end{forest}", ""])


def _latex(text: str) -> str:
    # The braces keep forest from reading a comma, an equals sign or a square bracket.
    return "{" + latex_text(text) + "}"


def _partials(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.label.partial:
            yield child
            yield from _partials(child)
