"""SynGCN (Vashishth et al. 2019): each word is predicted by a graph convolution over its dependency tree.

In the last layer a word hears its neighbours. In each layer before it, a neighbour j first hears its own
other neighbours, and so comes to send to i

    xⱼ + ReLU(Σₖ message(k → j)),    k ≠ i.

Without k ≠ i a word would hear itself, and be predicted by that alone. A tree has no other way back.

One table x holds both what a word sends and its target in the softmax. Only as a target does a word learn
which arcs it has and which function words it takes, so senders alone hardly tell a noun from a verb.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Ints, csr
from phrasescope.limits import require_memory
from phrasescope.numerics.optimisers import AdaGradRows, descend_rows
from phrasescope.numerics.sampling import NegativeSampler
from phrasescope.numerics.threads import cancellable, one_blas_thread
from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.convolution import (
    Gradients,
    Layer,
    Predictions,
    convolve,
    identity_weights,
    softmax_loss,
    sorted_edges,
)
from phrasescope.training.corpus.encoded import LINE_END, Subsampler
from phrasescope.training.epochs import Step, run_epochs
from phrasescope.training.settings import (
    epochs_setting,
    negatives_setting,
    rate_setting,
    subsample_setting,
    suited_epochs,
)
from phrasescope.training.syntax.gates import Gates
from phrasescope.training.syntax.parsed import (
    ParsedCorpus,
    SyntaxSettings,
    Trees,
    check_parsable,
    read_parsed,
)
from phrasescope.training.trainer import DataKind, Trainer, TrainingData

#: Labels beyond the most frequent ones share their parameters.
MOST_LABELS = 100
_BATCH_TOKENS = 4096
_FEWEST_BATCHES = 40
_INITIAL_LENGTH = 0.1
# AdaGrad's long first steps would leave rare words noisy. They take the small even steps of plain descent.
_INITIAL_ACCUMULATOR, _ACCUMULATOR_SCALE = 100, 30
# The matrices' rate, and how fast a vector shrinks in an epoch, as multiples of the table's rate.
_MATRIX_RATE, _DECAY = 1 / 20, 1 / 3


@dataclass(frozen=True, kw_only=True)
class SynGcnSettings(SyntaxSettings):
    dimensions: int = setting(100, "How many numbers a word's vector has.", minimum=1, maximum=1024)
    epochs: int | None = epochs_setting()
    layers: int = setting(1, "How many arcs away a word's context reaches.", minimum=1, maximum=4)
    negatives: int = negatives_setting(100)
    subsample: float = subsample_setting(1e-4)
    learning_rate: float = rate_setting(3.0)


def train_syngcn(data: TrainingData, settings: SynGcnSettings, progress: Progress) -> Space:
    parsed = read_parsed(data.sources, settings, progress)
    progress.stage("Preparing the model")
    model = cancellable(progress, _Model, parsed, settings, progress)
    # With a matrix for each label, a small treebank is soon learned by heart.
    epochs = suited_epochs(settings.epochs, parsed.corpus.token_count, growth=0.25)
    with one_blas_thread:
        return run_epochs(parsed.corpus.block_sizes, model.learn, model.space, epochs, settings, progress)


class _Model:
    def __init__(self, parsed: ParsedCorpus, settings: SynGcnSettings, progress: Progress) -> None:
        self._parsed, self._settings, self._progress = parsed, settings, progress
        corpus, size = parsed.corpus, settings.dimensions
        common = np.argsort(-parsed.label_counts, kind="stable")[: np.count_nonzero(parsed.label_counts)]
        common = common[:MOST_LABELS]
        self._labels = tuple(parsed.labels[label] for label in common)
        self._label_rows = np.full(len(parsed.labels), len(common))
        self._label_rows[common] = np.arange(len(common))
        words, relations = len(corpus.words), 2 * len(common) + 2
        values = 2 * words * size + 3 * settings.layers * relations * (size + 1) ** 2
        require_memory(4 * values, f"Training {words:,} words", "Lower dimensions, or raise min_count.")
        random = np.random.default_rng(settings.seed)
        # The last row stands for every word that is too rare to have its own.
        inputs = random.standard_normal((words + 1, size), np.float32)
        inputs *= _INITIAL_LENGTH / size**0.5
        self._batch_tokens = int(np.clip(corpus.token_count // _FEWEST_BATCHES, 64, _BATCH_TOKENS))
        # A word's gradients in a batch all start from the same vector, so a common word would overshoot:
        # the more often it comes in a batch, the lower its rate starts.
        self._counts = np.append(corpus.counts, corpus.text.token_count - corpus.token_count)
        repeats = self._counts * (self._batch_tokens / corpus.text.token_count)
        accumulators = (_INITIAL_ACCUMULATOR * (1 + 3 * repeats) ** 1.5).astype(np.float32)
        self._inputs = AdaGradRows(inputs, accumulators, accumulator_scale=np.float32(_ACCUMULATOR_SCALE))
        self._layers = [Layer(identity_weights(relations, size)) for _ in range(settings.layers)]
        self._subsampler = Subsampler(corpus.counts, settings.subsample)
        self._sampler = NegativeSampler(corpus.counts)

    def learn(self, step: Step) -> tuple[float, float]:
        trees = self._parsed.trees(step.piece)
        trees = trees._replace(labels=self._label_rows[trees.labels])
        # Subsampling masks the loss. A word that it skips is still a neighbour of others.
        is_wanted = np.zeros(len(trees.tokens), bool)
        is_wanted[self._subsampler.kept_places(trees.tokens, step.seed)] = True
        is_wanted &= trees.tokens >= 0
        # Weight decay. A word takes its epoch's worth a little at a time, whenever it occurs.
        rows, uses = np.unique(trees.tokens[trees.tokens >= 0], return_counts=True)
        decay = _DECAY * self._settings.learning_rate * (1 - step.start) * uses / self._counts[rows]
        self._inputs.values[rows] *= np.exp(-decay, dtype=np.float32)[:, None]
        ends = np.flatnonzero(trees.tokens == LINE_END) + 1
        cuts = np.unique(ends[np.searchsorted(ends, np.arange(len(trees.tokens), 0, -self._batch_tokens))])
        loss, predictions = 0.0, 0
        for start, end in pairwise([0, *cuts.tolist()]):
            self._progress.check()
            predicted = np.flatnonzero(is_wanted[start:end])
            if len(predicted) and not self._progress.stopping:
                done = step.start + (step.end - step.start) * start / len(trees.tokens)
                rate = self._settings.learning_rate * (1 - done)
                loss += self._learn_batch(trees.part(start, end), predicted, rate, step.seed + 1 + start)
                predictions += len(predicted)
        return loss, predictions

    def _learn_batch(self, trees: Trees, predicted: Ints, rate: float, seed: int) -> float:
        weights = [layer.weights for layer in self._layers]
        hidden, backward = encode(self._inputs.values, weights, trees, predicted)
        bounds = np.unique(np.append(0, np.searchsorted(predicted, np.flatnonzero(trees.tokens == LINE_END))))
        negatives = self._sampler.draw((len(bounds) - 1) * self._settings.negatives, seed)
        wanted = Predictions(trees.tokens[predicted], bounds, negatives.reshape(len(bounds) - 1, -1))
        loss, gradient = softmax_loss(hidden, self._inputs, wanted, rate)
        for layer, (rows, gradients) in zip(self._layers, backward(gradient), strict=True):
            descend_rows(self._inputs, rows, gradients.senders, rate)
            layer.descend(gradients, _MATRIX_RATE * rate)
        return loss

    def space(self) -> Space:
        inputs = self._inputs.values
        gates = Gates(self._labels, self._layers[0].weights[:, -1].copy(), inputs[-1].copy())
        return self._parsed.corpus.space(inputs[:-1].copy()).attach(gates)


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
        into = csr((ones, (self.receivers, self.numbers)), (self._tokens, len(ones)))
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


SYNGCN = Trainer(
    name="syngcn",
    title="SynGCN",
    summary="Predicts a word from its neighbours in its parse, through a matrix and a gate for each label.",
    settings=SynGcnSettings,
    train=train_syngcn,
    check=check_parsable,
    takes=(DataKind.DEPENDENCIES, DataKind.CORPUS),
)
