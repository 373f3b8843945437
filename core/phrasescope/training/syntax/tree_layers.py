"""The layers of `syngcn` over dependency trees.

In the last layer a word hears its neighbours. In each layer before it, a neighbour j first hears its own
other neighbours, and so comes to send to i

    xⱼ + ReLU(Σₖ message(k → j)),    k ≠ i.

Without k ≠ i a word would hear itself, and be predicted by that alone. A tree has no other way back.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from phrasescope.arrays import Floats, Ints
from phrasescope.training.graph.layer import Gradients, convolve, sorted_edges
from phrasescope.training.syntax.parsed import Trees


class LayerGradients(NamedTuple):
    """Each row of `gradients.senders` is also a gradient of the input table, at `rows`."""

    rows: Ints
    gradients: Gradients


class _Arcs:
    """Each arc both ways: relation 2·label to the head, and 2·label + 1 to the dependent."""

    def __init__(self, trees: Trees) -> None:
        self.senders = np.concatenate([trees.dependents, trees.heads])
        self.receivers = np.concatenate([trees.heads, trees.dependents])
        self.relations = np.concatenate([2 * trees.labels, 2 * trees.labels + 1])
        self.numbers = np.arange(len(self.senders))
        self.opposites = np.roll(self.numbers, len(trees.heads))
        self._tokens = len(trees.tokens)

    def heard(self, messages: Floats) -> Floats:
        """For each arc j → i, the sum of the messages into j but that from i."""
        ones = np.ones(len(self.numbers), np.float32)
        into = csr_array((ones, (self.receivers, self.numbers)), (self._tokens, len(ones)))
        sums: Floats = (into @ messages)[self.senders]
        sums -= messages[self.opposites]
        return sums


def encode(
    inputs: Floats, weights: Sequence[Floats], trees: Trees, predicted: Ints
) -> tuple[Floats, Callable[[Floats], list[LayerGradients]]]:
    """A row for each of the `predicted` places. The last row of `inputs` stands for any rare word."""
    arcs = _Arcs(trees)
    rows = np.where(trees.tokens < 0, len(inputs) - 1, trees.tokens)[arcs.senders].astype(np.int32)
    # Arc a sends `states[senders[a]]`.
    states, senders = inputs, rows
    inner = []
    for matrices in weights[:-1]:
        edges = sorted_edges(senders, arcs.numbers, arcs.relations)
        messages = convolve(states, matrices, edges, len(rows))
        heard = np.maximum(arcs.heard(messages.hidden), 0)
        inner.append((edges, messages.backward, heard > 0))
        states, senders = inputs[rows] + heard, arcs.numbers.astype(np.int32)
    outputs = np.full(len(trees.tokens), -1)
    outputs[predicted] = np.arange(len(predicted))
    kept = np.flatnonzero(outputs[arcs.receivers] >= 0)
    last_edges = sorted_edges(senders[kept], outputs[arcs.receivers[kept]], arcs.relations[kept])
    last = convolve(states, weights[-1], last_edges, len(predicted))

    def backward(gradient: Floats) -> list[LayerGradients]:
        found = []
        edges, gradients = last_edges, last.backward(gradient)
        for edges_below, backward_below, is_open in reversed(inner):
            found.append(LayerGradients(rows[edges.senders], gradients))
            on_heard = np.zeros(is_open.shape, np.float32)
            on_heard[edges.senders] = gradients.senders[:, :-1]
            on_heard *= is_open
            # `heard` is its own transpose, once every arc is turned round.
            on_messages = arcs.heard(on_heard[arcs.opposites])[arcs.opposites]
            edges, gradients = edges_below, backward_below(on_messages)
        return [LayerGradients(edges.senders, gradients), *reversed(found)]

    return last.hidden, backward
