"""What every parser can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Self, TypeVar

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.composition.phrases import Phrase
from phrasescope.errors import PhrasescopeError
from phrasescope.numerics.threads import one_blas_thread, stream_on_threads
from phrasescope.parsing.confidence import Calibration, Evidence
from phrasescope.parsing.constraints import UNCONSTRAINED, Constraints, label_masks
from phrasescope.parsing.grammar.lexicon import Lexicon
from phrasescope.parsing.networks.recursive import Encoded, TreeNetwork
from phrasescope.parsing.networks.word_vectors import WordVectors
from phrasescope.parsing.trees import Node, Tree, restore
from phrasescope.parsing.trees.candidates import Inventory, Scored
from phrasescope.parsing.trees.outline import RatedTree, outline
from phrasescope.parsing.trees.tokens import Tokenisation, model_forms
from phrasescope.progress import SILENT, Progress
from phrasescope.records import Record
from phrasescope.spaces.space import Provenance
from phrasescope.text.chinese import has_chinese
from phrasescope.text.tokens import is_emoji

Result = TypeVar("Result")

MAX_WORDS = 200

_CHUNK = 64
# A label is rated by its share among at least this many trees.
_RATED_AMONG = 5
_EMOJI_TAGS = ("NFP", "SYM", "PU")


def check_length(words: Sequence[str]) -> None:
    if not words:
        raise PhrasescopeError("Type a sentence to parse.")
    if len(words) > MAX_WORDS:
        raise PhrasescopeError(
            f"This sentence has {len(words):,} tokens, and the limit is {MAX_WORDS}. Split it up."
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Parser(ABC):
    """Immutable, and safe to use from several threads. A parse is its root `Node`; `restore` flattens it."""

    provenance: Provenance
    tokenisation: Tokenisation
    inventory: Inventory
    lexicon: Lexicon
    vectors: WordVectors | None = None
    network: TreeNetwork | None = None
    calibration: Calibration | None = None

    @abstractmethod
    def score_candidates(
        self, sentences: Sequence[Sequence[str]], count: int, constraints: Constraints, progress: Progress
    ) -> Iterator[Scored]:
        """For each sentence's forms, the trees that the search found: enough to choose `count` from."""

    @abstractmethod
    def span_scores(self, words: Sequence[str], progress: Progress = SILENT) -> Floats:
        """[start, end]: the score of the best subtree that the search builds over each span."""

    @abstractmethod
    def merger(self, root: Node) -> Callable[[Node, Node], Node]:
        """A function that gives the node, labelled and scored, that two neighbours of `root` would make."""

    @abstractmethod
    def own_record(self) -> Record:
        """What a file must hold beyond the fields that all parsers have."""

    @property
    def label_names(self) -> list[str]:
        """What a node's `probabilities` are of."""
        return [str(label) or "word only" for label in self.inventory.labels]

    @property
    def composing_network(self) -> TreeNetwork | None:
        """The network that gives the nodes their vectors."""
        return self.network

    @cached_property
    def label_masks(self) -> Floats:
        return label_masks(self.inventory)

    def forms(self, words: Sequence[str]) -> list[str]:
        """Tokens as this parser's models read them."""
        return model_forms(words, self.lexicon.knows)

    def __call__(self, sentence: str | Sequence[str]) -> Tree:
        """The best tree of a sentence, given as text or as tokens. Its picture shows how sure it is."""
        words = self.tokenisation.tokens(sentence) if isinstance(sentence, str) else list(sentence)
        return RatedTree.of(outline(self.parse(words), flat=True))

    def __repr__(self) -> str:
        return f"<Parser: {self.provenance.method}>"

    def parse(
        self, words: Sequence[str], constraints: Constraints = UNCONSTRAINED, progress: Progress = SILENT
    ) -> Node:
        """The best tree over some tokens, which `tokenisation` makes from text."""
        return self.best_trees(words, 1, constraints, progress)[0]

    def best_trees(
        self,
        words: Sequence[str],
        count: int,
        constraints: Constraints = UNCONSTRAINED,
        progress: Progress = SILENT,
    ) -> list[Node]:
        """Up to `count` trees with different brackets, best first. Constraints do not add to confidence."""
        check_length(words)
        forms, listed = [self.forms(words)], max(count, _RATED_AMONG if self.calibration else 1)
        scored = next(self.score_candidates(forms, listed, constraints, progress))
        roots = list(islice(self._distinct_trees(scored, words), count))
        if constraints and self.calibration:
            scored = next(self.score_candidates(forms, listed, UNCONSTRAINED, progress))
        self._rate(roots, scored)
        return roots

    def parse_all(
        self, sentences: Sequence[Sequence[str]], progress: Progress = SILENT, rated: bool = False
    ) -> Iterator[Node]:
        """As `parse` of each, but faster, on every core, and with no confidence unless `rated`.

        Advances `progress` by one a sentence.
        """

        def best(row: int, scored: Scored) -> Node:
            progress.advance()
            root = self.tree(scored, scored.best, sentences[row])
            if rated:
                self._rate([root], scored)
            return root

        def forms(words: Sequence[str]) -> list[str]:
            check_length(words)
            return self.forms(words)

        listed = _RATED_AMONG if rated and self.calibration else 1
        yield from self.search_all(map(forms, sentences), listed, best, progress)

    def search_all(
        self,
        sentences: Iterable[Sequence[str]],
        count: int,
        finish: Callable[[int, Scored], Result],
        progress: Progress,
    ) -> Iterator[Result]:
        """`score_candidates` on every core. Gives what `finish` makes of each sentence's, in order."""

        def search(chunk: list[tuple[int, Sequence[str]]]) -> list[Result]:
            rows, forms = zip(*chunk, strict=True)
            with one_blas_thread:
                found = self.score_candidates(forms, count, UNCONSTRAINED, progress)
                return [finish(row, scored) for row, scored in zip(rows, found, strict=True)]

        numbered = enumerate(sentences)
        with closing(stream_on_threads(search, iter(lambda: [*islice(numbered, _CHUNK)], []))) as chunks:
            yield from chain.from_iterable(chunks)

    def calibrated(self, trees: Sequence[Tree], progress: Progress = SILENT) -> Self:
        """A copy that rates its nodes, by how often it is right on gold trees that it did not learn from."""
        progress.stage("Measuring how sure the parser can be", len(trees))
        forms = [self.forms(tree.words()) for tree in trees]

        def rivals(row: int, scored: Scored) -> tuple[Tree, Evidence, list[Node]]:
            progress.advance()
            roots = list(islice(self._distinct_trees(scored, trees[row].words()), _RATED_AMONG))
            return trees[row], Evidence(self.inventory, scored, roots[0]), roots

        parses = self.search_all(forms, _RATED_AMONG, rivals, progress)
        return replace(self, calibration=Calibration.fit(parses))

    def why_unrated(self, words: Sequence[str]) -> str:
        """Why a parse of these words has no confidence, or "" if it has."""
        if not self.calibration:
            return (
                "This parser cannot say how sure it is: it comes from an earlier release, or had too few "
                "held-out trees. Train it again, with dev trees."
            )
        if self.is_foreign(words):
            return "The parser cannot say how sure it is, since this does not look like its language."
        return ""

    def bracketing(self, words: Sequence[str]) -> Phrase:
        """The words as nested pairs, along their best tree, for an operator to fold."""

        def nested(node: Node) -> Phrase:
            return tuple([nested(child) for child in node.children]) if node.children else node.word

        return nested(self.parse(words))

    def fold(self, words: list[str]) -> Phrase:
        """`bracketing` as the `fold` of a composition, which is refused for words of another language."""
        if self.is_foreign(words):
            raise PhrasescopeError(
                "The parser does not know this language. Choose another, fold left or right, or add brackets."
            )
        return self.bracketing(words)

    def tree(self, scored: Scored, which: int, words: Sequence[str]) -> Node:
        root = self.inventory.tree(scored, which, words)
        if emoji := [place for place, word in enumerate(words) if is_emoji(word)]:
            # An emoji is parsed as the punctuation that stands in for it.
            tag = next((tag for tag in _EMOJI_TAGS if tag in self.inventory.tag_ids), None)
            for leaf in root.leaves():
                if tag and leaf.start in emoji:
                    leaf.tag = tag
        return root

    def likeliest_labels(self, node: Node) -> list[tuple[str, float]]:
        shares = [] if node.probabilities is None else node.probabilities.tolist()
        return sorted(zip(self.label_names, shares, strict=False), key=lambda pair: -pair[1])

    def unknown_words(self, words: Sequence[str]) -> list[bool]:
        """Which words are neither in the treebank nor in the vectors, and are judged by their spelling."""
        lexicon, vectors = self.lexicon, self.vectors
        return [not (lexicon.knows(form) or (vectors and vectors.knows(form))) for form in self.forms(words)]

    def is_foreign(self, words: Sequence[str]) -> bool:
        """Whether the words seem to be of another language: half are new, and few are common."""
        lexicon = self.lexicon
        forms = [f for f in self.forms(words) if f.isalpha() and (lexicon.knows(f) or not f.istitle())]
        if self.tokenisation.chinese and not any(map(has_chinese, words)):
            return any(map(str.isalpha, words))
        if 2 * sum(map(lexicon.alphabet.isdisjoint, forms)) > len(forms):
            return True
        common = sum(form.lower() in lexicon.commonest for form in forms)
        return len(forms) >= max(4, 2 * sum(map(lexicon.knows, forms)), 5 * common)

    def encode_nodes(self, forms: Sequence[str], nodes: Ints) -> Encoded:
        """The recursive network's pass over given nodes, without their context."""
        assert self.network and self.vectors
        words = self.vectors.of(forms, self.network.dimensions)
        return self.network.encode(words, nodes, self.inventory.node_categories(nodes))

    def _rate(self, roots: Sequence[Node], unconstrained: Scored) -> None:
        if self.calibration and not self.is_foreign(words := roots[0].words()):
            best = self.inventory.tree(unconstrained, unconstrained.best, words)
            evidence = Evidence(self.inventory, unconstrained, best)
            for root in roots:
                self.calibration.rate(root, evidence)

    def _distinct_trees(self, scored: Scored, words: Sequence[str]) -> Iterator[Node]:
        seen = set()
        for which in np.argsort(-scored.totals, kind="stable").tolist():
            brackets = tuple(restore(self.inventory.tree(scored, which, words)).spans())
            if brackets not in seen:
                seen.add(brackets)
                yield self.tree(scored, which, words)
