"""What is near a node: phrases that the same parser encoded, and words, by way of a composition operator.

A node's own vector tells its category and little else, so phrases are compared by it and by their words:
similarity = ⅓ cos(the nodes' vectors) + ⅔ cos(the sums of the words' vectors, frequent words counting less).
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, unit
from phrasescope.composition.composer import Composer
from phrasescope.composition.phrases import Phrase
from phrasescope.errors import PhrasescopeError
from phrasescope.parsing.parser import MAX_WORDS, Parser
from phrasescope.parsing.trees import Label, Node, unescaped
from phrasescope.parsing.trees.candidates import BEGIN, END
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.search import Neighbour, nearest
from phrasescope.spaces.space import Space

_MOST_PHRASES = 50_000
_PHRASES_A_PASS = 2000
_LONGEST_CONSTITUENT = 15
_CATEGORY_SHARE = 1 / 3
# Arora's weight a / (a + p): a word with this share of the text counts half.
_HALF_WEIGHT = 1e-3
_LONGEST_VARIED, _SWAPS_TRIED, _MOST_VARIANTS = 6, 60, 5


class NearestWords(NamedTuple):
    neighbours: list[Neighbour]
    #: The node's words that the space lacks, and that the fold therefore skipped.
    left_out: list[str]


class Against(NamedTuple):
    """A node's words composed along the tree and read by an encoder, in one space."""

    composed: NearestWords
    encoded: NearestWords
    #: The two vectors in that order, at unit length.
    directions: Floats
    remark: str

    @property
    def cosine(self) -> float:
        return float(self.directions[0] @ self.directions[1])


def text_of(node: Node) -> str:
    return " ".join(map(unescaped, node.words()))


def bank_of_phrases(parser: Parser, phrases: Sequence[str], progress: Progress = SILENT) -> Space:
    """Short phrases out of context: each word has its likeliest tag, and joins all that follow it."""
    phrases = phrases[:_MOST_PHRASES]
    progress.stage("Encoding phrases", len(phrases))
    tags: dict[str, int] = {}
    inner, blocks = parser.inventory.nearest_label(Label(("NP",), partial=True)), []
    for start in range(0, len(phrases), _PHRASES_A_PASS):
        forms: list[str] = []
        nodes: list[tuple[int, ...]] = []
        roots, firsts = [], []
        for phrase in phrases[start : start + _PHRASES_A_PASS]:
            firsts.append(len(forms))
            for place, form in enumerate(reversed(phrase.split(" "))):
                if form not in tags:
                    tags[form] = parser.lexicon.likeliest_tag(form)
                nodes.append((len(forms), 0, -1, tags[form], 0))
                forms.append(form)
                if place:
                    nodes.append((0, 0, len(nodes) - 1, len(nodes) - 2, inner))
            roots.append(len(nodes) - 1)
        vectors, meanings = (
            parser.encode_nodes(forms, np.array(nodes, np.int32)).vectors,
            _meanings(parser, forms),
        )
        blocks.append(_keys(vectors[roots], np.add.reduceat(meanings, firsts)))
        progress.advance(len(roots))
    return Space(tuple(phrases), np.vstack(blocks) if blocks else np.empty((0, 1)))


def bank_of_constituents(parser: Parser, roots: Iterable[Node], progress: Progress = SILENT) -> Space:
    """The constituents of binarised trees, each composed along its own tree."""
    found: dict[str, Floats] = {}
    for root in progress.checking(roots):
        if len(found) >= _MOST_PHRASES:
            break
        if root.end <= MAX_WORDS:
            words = [unescaped(word) for word in root.words()]
            for node, vector in zip(root.nodes(), _node_keys(parser, root, words), strict=True):
                if not node.label.partial and 1 < node.end - node.start <= _LONGEST_CONSTITUENT:
                    found.setdefault(" ".join(words[node.start : node.end]), vector)
    return Space(tuple(found), np.array(list(found.values())) if found else np.empty((0, 1)))


def nearest_phrases(parser: Parser, node: Node, banks: Iterable[Space], count: int) -> list[Neighbour]:
    """Among the banks' phrases, and a few that are the node's own with one word changed."""
    if node.vector is None:
        return []
    own, words = {text_of(node), text_of(node).lower()}, [unescaped(word) for word in node.words()]
    key = _node_keys(parser, node, words)[:1]
    searched = [(_variants(parser, node, words), _MOST_VARIANTS), *((bank, count) for bank in banks)]
    found = dict(
        pair for bank, most in searched if len(bank) for pair in nearest(bank, key, most, exclude=own)[0]
    )
    return sorted((Neighbour(*pair) for pair in found.items()), key=lambda pair: -pair.similarity)[:count]


def _variants(parser: Parser, node: Node, words: Sequence[str]) -> Space:
    """No bank holds every phrase, so a short one's rarest word is swapped for neighbours of its tag."""
    assert parser.vectors
    forms, lexicon, found = parser.forms(words), parser.lexicon, {}
    meanings = _meanings(parser, forms)
    place = int(np.linalg.norm(meanings, axis=1).argmax())
    if len(words) <= _LONGEST_VARIED and meanings.any():
        vocabulary, old = list(parser.vectors.rows), forms[place].lower()
        tag = parser.inventory.tag_ids.get(node.leaves()[place].tag, lexicon.likeliest_tag(old))
        after_article = place > 0 and forms[place - 1].lower() in ("a", "an")
        for row in np.argsort(-(parser.vectors.codes[:-1] @ meanings[place]))[:_SWAPS_TRIED]:
            new = vocabulary[row].lower()
            fits = not after_article or (new[0] in "aeiou") == (old[0] in "aeiou")
            new = new.capitalize() if forms[place].istitle() else new
            if fits and lexicon.knows(new) and lexicon.likeliest_tag(new) == tag:
                varied = [*words[:place], new, *words[place + 1 :]]
                found[" ".join(varied)] = _node_keys(parser, node, varied)[0]
    return Space(tuple(found), np.array(list(found.values())) if found else np.empty((0, 1)))


def _node_keys(parser: Parser, root: Node, words: Sequence[str]) -> Floats:
    """For each node of a subtree, parents first, with `words` in place of its own."""
    forms, nodes = parser.forms(words), parser.inventory.arrays(root).nodes
    nodes[:, [BEGIN, END]] -= root.start
    sums = np.pad(_meanings(parser, forms).cumsum(axis=0), ((1, 0), (0, 0)))
    return _keys(parser.encode_nodes(forms, nodes).vectors, sums[nodes[:, END]] - sums[nodes[:, BEGIN]])[::-1]


def _meanings(parser: Parser, forms: Sequence[str]) -> Floats:
    assert parser.vectors
    shares = parser.lexicon.shares
    weights = [any(map(str.isalpha, form)) / (1 + shares[form.lower()] / _HALF_WEIGHT) for form in forms]
    return parser.vectors.of(forms) * np.array(weights, np.float32)[:, None]


def _keys(vectors: Floats, meanings: Floats) -> Floats:
    """Rows whose cosine is the similarity above."""
    return np.hstack([unit(vectors) * _CATEGORY_SHARE**0.5, unit(meanings) * (1 - _CATEGORY_SHARE) ** 0.5])


def nearest_words(node: Node, composer: Composer, count: int) -> NearestWords:
    """The words nearest to the operator folded along the node's subtree, but for its own."""
    phrase, left_out = _known_words(node, composer.space)
    if phrase is None:
        return NearestWords([], left_out)
    return NearestWords(
        nearest(composer.space, composer.vector(phrase)[None], count, exclude=leaves(phrase))[0], left_out
    )


def against_encoder(node: Node, encoder: Composer, composer: Composer, count: int) -> Against:
    """Both are given the same words: those that the space has."""
    phrase, _ = _known_words(node, composer.space)
    if phrase is None or isinstance(phrase, str):
        raise PhrasescopeError("Select a node with two or more words that this space has.")
    directions = unit(np.array([each.vector(phrase) for each in (composer, encoder)]))
    composed, encoded = (nearest_words(node, each, count) for each in (composer, encoder))
    return Against(composed, encoded, directions, encoder.remark(phrase))


def _known_words(node: Node, space: Space) -> tuple["Phrase | None", list[str]]:
    """The subtree without punctuation and the words that the space lacks, and those words."""
    left_out = []

    def known(node: Node) -> "Phrase | None":
        if node.children:
            parts = tuple(filter(None, [known(child) for child in node.children]))
            return parts if len(parts) == 2 else next(iter(parts), None)
        word = unescaped(node.word)
        if not any(map(str.isalnum, word)):
            return None
        if (row := find_word(space, word)) is None:
            left_out.append(word)
        return None if row is None else space.words[row]

    return known(node), left_out
