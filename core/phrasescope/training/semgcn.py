"""SemGCN (Vashishth et al. 2019): `syngcn`'s layer and loss, on the graph of a lexicon with self loops.

The targets are the given space, and stay fixed. With its own vector at hand a word would be predicted without
any help from the lexicon, so two things make the task hard. A word's antonyms are among its negatives, which
teaches the layer to subtract them. And now and then its self loop is hidden, along with those antonyms,
which teaches the layer what the other relations say about it.
"""

from dataclasses import dataclass

import numpy as np

from phrasescope.arrays import Floats, Ints, unit
from phrasescope.errors import PhrasescopeError
from phrasescope.numerics.optimisers import AdaGradRows, descend_rows
from phrasescope.numerics.threads import cancellable, one_blas_thread
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.lexicons import Relation
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.convolution import (
    Edges,
    Layer,
    Predictions,
    convolve,
    identity_weights,
    softmax_loss,
    sorted_edges,
)
from phrasescope.training.epochs import Step, run_epochs
from phrasescope.training.lexicon import LexicalGraph, LexiconSettings, passes_setting, read_graph
from phrasescope.training.settings import RunSettings, negatives_setting, rate_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData

_MAX_DIMENSIONS = 1024
_SELF, _ANTONYM = len(Relation), list(Relation).index(Relation.ANTONYM)
_BATCH_WORDS = 256
_GROUP_WORDS = 16
# The length of a target. Between unit vectors, the softmax could never be sure of a word.
_SHARPNESS = 20
_HIDDEN_SHARE = 0.5
# If quicker, gates and biases grow to stand in for a hidden self loop, and then drown one that is not.
_MATRIX_RATE = 0.02
# Each matrix starts as this multiple of the identity: synonym, antonym, hypernym, hyponym, self loop.
_FIRST_SCALES = np.array([1, -1, 0.5, 0.5, 2], np.float32)


@dataclass(frozen=True, kw_only=True)
class SemGcnSettings(RunSettings, LexiconSettings):
    epochs: int = passes_setting(5)
    vectors: str = setting(
        "output",
        "What becomes the space: the layer's output, or the table that feeds it.",
        choices=("output", "input"),
        advanced=True,
    )
    negatives: int = negatives_setting(100)
    learning_rate: float = rate_setting(0.3)


def train_semgcn(graph: LexicalGraph, settings: SemGcnSettings, progress: Progress = SILENT) -> Space:
    if graph.space.dimensions > _MAX_DIMENSIONS:
        raise PhrasescopeError(
            f"semgcn takes up to {_MAX_DIMENSIONS:,} dimensions, not {graph.space.dimensions:,}. "
            "Start from a space with fewer, or use retrofit."
        )
    progress.stage("Preparing the model")
    model = cancellable(progress, _Model, graph.using("semgcn", *Relation), settings)
    with one_blas_thread:
        sizes = np.array([len(batch) for batch in model.batches])
        return run_epochs(sizes, model.learn, model.space, settings.epochs, settings, progress)


class _Model:
    """Its nodes are the words of the lexicon, numbered by their places in `graph.rows`."""

    def __init__(self, graph: LexicalGraph, settings: SemGcnSettings) -> None:
        self._graph, self._settings = graph, settings
        nodes = np.arange(len(graph.rows))
        pairs = [np.searchsorted(graph.rows, graph.pairs[name]) for name in Relation] + [
            np.stack([nodes, nodes], 1)
        ]
        receivers, senders = np.concatenate(pairs).T
        relations = np.repeat(np.arange(len(pairs)), [len(part) for part in pairs])
        # A relation sends the mean of its messages, so that a long list says no more than a short one.
        strengths = np.concatenate([1 / np.bincount(part[:, 0])[part[:, 0]] for part in pairs])
        order = np.argsort(receivers, kind="stable")
        self._senders, self._relations, self._strengths = senders[order], relations[order], strengths[order]
        self._degrees = np.bincount(receivers)
        self._firsts = np.cumsum(self._degrees) - self._degrees
        directions = unit(graph.space.rows(graph.rows))
        self._inputs, self._targets = AdaGradRows.of(directions), AdaGradRows.of(_SHARPNESS * directions)
        self._layer = Layer(
            identity_weights(len(pairs), graph.space.dimensions) * _FIRST_SCALES[:, None, None]
        )
        shuffled = np.random.default_rng(settings.seed).permutation(nodes)
        self.batches = np.array_split(shuffled, -(-len(nodes) // _BATCH_WORDS))

    def _edges_into(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The numbers of the edges, and the place in `nodes` of each one's receiver."""
        degrees = self._degrees[nodes]
        receivers = np.arange(len(nodes)).repeat(degrees)
        shifts = self._firsts[nodes] - (np.cumsum(degrees) - degrees)
        return np.arange(len(receivers)) + shifts[receivers], receivers

    def _edges(self, numbers: Ints, receivers: Ints) -> Edges:
        return sorted_edges(
            self._senders[numbers], receivers, self._relations[numbers], self._strengths[numbers]
        )

    def learn(self, step: Step) -> tuple[float, float]:
        random = np.random.default_rng(step.seed)
        nodes = random.permutation(self.batches[step.piece])
        numbers, receivers = self._edges_into(nodes)
        is_antonym, is_self = self._relations[numbers] == _ANTONYM, self._relations[numbers] == _SELF
        hides = random.random(len(nodes)) < _HIDDEN_SHARE
        hides &= np.bincount(receivers, ~(is_antonym | is_self)) > 0
        kept = ~(hides[receivers] & (is_antonym | is_self))
        edges = self._edges(numbers[kept], receivers[kept])
        rivals = kept & is_antonym
        wanted = self._predictions(nodes, self._senders[numbers[rivals]], receivers[rivals], random)
        convolved = convolve(self._inputs.values, self._layer.weights, edges, len(nodes))
        loss, gradient = softmax_loss(convolved.hidden, self._targets, wanted, 0.0)
        gradients = convolved.backward(gradient)
        rate = self._settings.learning_rate * (1 - step.start)
        descend_rows(self._inputs, edges.senders, gradients.senders, rate)
        # The self loop stays as it starts, or the words outside the lexicon would be left in other axes.
        self._layer.descend(
            gradients._replace(relations=gradients.relations[gradients.relations != _SELF]),
            _MATRIX_RATE * rate,
        )
        return loss, len(nodes)

    def _predictions(
        self, nodes: Ints, antonyms: Ints, owners: Ints, random: np.random.Generator
    ) -> Predictions:
        """Words share their negatives in groups. Their antonyms take up to half the places."""
        bounds = np.append(np.arange(0, len(nodes), _GROUP_WORDS), len(nodes))
        shape = len(bounds) - 1, self._settings.negatives
        negatives = random.integers(len(self._degrees), size=shape, dtype=np.int32)
        groups = owners // _GROUP_WORDS
        places = np.arange(len(groups)) - np.searchsorted(groups, groups)
        fits = 2 * places < self._settings.negatives
        negatives[groups[fits], places[fits]] = antonyms[fits]
        return Predictions(nodes.astype(np.int32), bounds, negatives)

    def space(self) -> Space:
        vectors: Floats = self._inputs.values.copy()
        if self._settings.vectors == "output":
            for nodes in self.batches:
                edges = self._edges(*self._edges_into(nodes))
                vectors[nodes] = convolve(self._inputs.values, self._layer.weights, edges, len(nodes)).hidden
        return self._graph.moved(vectors)


def _train(data: TrainingData, settings: SemGcnSettings, progress: Progress) -> Space:
    return train_semgcn(read_graph(data, settings, progress), settings, progress)


SEMGCN = Trainer(
    name="semgcn",
    title="SemGCN",
    summary="Learns what to take from a word's synonyms, antonyms, hypernyms and hyponyms, all at once.",
    settings=SemGcnSettings,
    train=_train,
    check=read_graph,
    takes=(DataKind.LEXICON,),
    needs_base=True,
)
