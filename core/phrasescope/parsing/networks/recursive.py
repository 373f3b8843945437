"""The recursive network of a parser: a vector, a score and label probabilities for each node of given trees.

Everything is one tanh composition with different matrices. A word's node joins its vector to a learned one
for its tag. With context, a node is joined once more, to the words on either side, before it is read.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.parsing.networks.composition import Composition, backward, forest, forward
from phrasescope.parsing.networks.weights import (
    Weights,
    add_rows,
    as_float32,
    as_stored,
    cross_entropy,
    log_softmax,
)
from phrasescope.parsing.trees.candidates import BEGIN, END, LEFT_CHILD, RIGHT_CHILD, Inventory
from phrasescope.records import Record

#: The matrices. Those of category pairs follow.
SHARED, WORD, NEIGHBOURS, CONTEXT, FIRST_UNTIED = range(5)

_MOST_UNTIED = 200
_RAREST_UNTIED = 20
_WORD_SCALE = np.float32(0.5)


class Encoded(NamedTuple):
    """A row for each node.

    `learn` takes the loss's derivative by each score, and each node's gold label or -1.
    It adds the gradient of that and of the labels' cross-entropy, and returns the cross-entropy.
    """

    vectors: Floats
    scores: Floats
    log_probabilities: Floats
    learn: Callable[[Floats, Ints, Weights], float]


@dataclass(frozen=True, eq=False)
class TreeNetwork:
    weights: Weights
    pairs: Ints  # [left category, right category]: the matrix that joins them.

    @classmethod
    def initial(
        cls,
        dimensions: int,
        tags: int,
        labels: int,
        pairs: Ints,
        rng: np.random.Generator,
        tensor: bool = False,
    ) -> Self:
        count = max(int(pairs.max()) + 1, FIRST_UNTIED)
        weights = {
            **Composition.initial(dimensions, rng, count, tensor)._asdict(),
            "tags": rng.normal(0, 0.5, (tags + 1, dimensions)),  # The last row marks a sentence's edge.
            "scorers": np.zeros((count, dimensions)),
            "labels": rng.normal(0, 0.01, (dimensions, labels)),
            "labels_bias": np.zeros(labels),
        }
        return cls(as_float32(weights), pairs)

    @property
    def dimensions(self) -> int:
        return int(self.weights["tags"].shape[1])

    @property
    def composition(self) -> Composition:
        return _composition(self.weights)

    def encode(
        self, words: Floats, nodes: Ints, categories: Ints, context_tags: Ints | None = None
    ) -> Encoded:
        """`words` has a vector a word. Given the sentence's tags, scores and labels see the context too."""
        weights, count, length = self.weights, len(nodes), len(words)
        is_word = nodes[:, LEFT_CHILD] < 0
        left, right = np.where(is_word, 0, nodes[:, LEFT_CHILD : RIGHT_CHILD + 1].T)
        tags = nodes[is_word, RIGHT_CHILD]
        if context_tags is not None:
            tags = np.concatenate([tags, context_tags, [len(weights["tags"]) - 1]])
        inputs = np.vstack([words * _WORD_SCALE, weights["tags"][tags]])
        first = len(inputs)
        matrices = np.where(is_word, WORD, self.pairs[categories[left], categories[right]])
        structure = forest(
            np.where(is_word, nodes[:, BEGIN], first + left),
            np.where(is_word, length + is_word.cumsum() - 1, first + right),
            matrices,
        )
        if context_tags is not None:
            structure = np.vstack([structure, *_context_forests(nodes, first, length)])
        vectors = forward(self.composition, inputs, structure)
        read, scorers = vectors[-count:], weights["scorers"][matrices]
        log_probabilities = log_softmax(read @ weights["labels"] + weights["labels_bias"])

        def learn(score_errors: Floats, labels: Ints, gradient: Weights) -> float:
            known = np.flatnonzero(labels >= 0)
            loss, label_errors = cross_entropy(log_probabilities[known], labels[known])
            gradient["labels"] += read[known].T @ label_errors
            gradient["labels_bias"] += label_errors.sum(axis=0)
            add_rows(gradient["scorers"], matrices, score_errors[:, None] * read)
            errors = np.zeros_like(vectors)
            errors[-count:] = score_errors[:, None] * scorers
            errors[known - count] += label_errors @ weights["labels"].T
            input_errors = backward(self.composition, structure, vectors, errors, _composition(gradient))
            add_rows(gradient["tags"], tags, input_errors[length:])
            return loss

        return Encoded(vectors[first : first + count], (read * scorers).sum(axis=1), log_probabilities, learn)

    def word_nodes(self, words: Floats, tags: Ints) -> Floats:
        """The vector of each word's node."""
        places = np.arange(len(words))
        inputs = np.vstack([words * _WORD_SCALE, self.weights["tags"][tags]])
        return forward(self.composition, inputs, forest(places, len(words) + places, WORD))[len(inputs) :]

    def to_record(self) -> Record:
        return Record(arrays={**as_stored(self.weights), "pairs": self.pairs})

    @classmethod
    def from_record(cls, record: Record) -> Self:
        arrays = dict(record.arrays)
        pairs = np.array(arrays.pop("pairs"), np.int32)
        if not 0 <= pairs.min() <= pairs.max() < len(arrays["matrices"]):
            raise ValueError("a pair of categories has no matrix")
        return cls(as_float32(arrays), pairs)


def untied_pairs(inventory: Inventory, trees: Iterable[Ints]) -> Ints:
    """A matrix of its own for each pair of categories that is frequent in `trees`. Other pairs share one."""
    counts: Counter[tuple[int, ...]] = Counter()
    for nodes in trees:
        children = nodes[nodes[:, LEFT_CHILD] >= 0, LEFT_CHILD : RIGHT_CHILD + 1]
        counts.update(map(tuple, inventory.node_categories(nodes)[children].tolist()))
    pairs = np.full((len(inventory.categories),) * 2, SHARED, np.int32)
    for rank, (pair, count) in enumerate(counts.most_common(_MOST_UNTIED)):
        if count >= _RAREST_UNTIED:
            pairs[pair] = FIRST_UNTIED + rank
    return pairs


def _composition(weights: Weights) -> Composition:
    return Composition(weights["matrices"], weights["biases"], weights["tensor"])


def _context_forests(nodes: Ints, first: int, length: int) -> tuple[Ints, Ints, Ints]:
    """To follow the nodes: every word, each node's two neighbours joined, and each node joined to those.

    The inputs end with the sentence's tags and the edge mark, and `first` is the row after them.
    """
    places, count, edge = np.arange(length), len(nodes), first - 1
    beside = np.concatenate([[edge], first + count + places, [edge]])
    own = first + np.arange(count)
    return (
        forest(places, edge - length + places, WORD),
        forest(beside[nodes[:, BEGIN]], beside[nodes[:, END] + 1], NEIGHBOURS),
        forest(own, own + count + length, CONTEXT),
    )
