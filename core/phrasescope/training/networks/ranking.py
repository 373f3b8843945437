"""Collobert and Weston's ranking model: a true window must outscore one whose centre word is replaced.

f(window) = out·hardtanh(H·context + C·centre + d). With a second output, which must rank the two windows
by their text's polarity, it is Tang's sentiment-specific embedding.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.errors import SettingError
from phrasescope.numerics.sampling import NegativeSampler
from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import EncodedCorpus, Subsampler
from phrasescope.training.epochs import Step
from phrasescope.training.networks.descent import (
    Descent,
    Gradient,
    NetworkSettings,
    Outcome,
    Weights,
    WindowSource,
    batch_size,
    hidden_setting,
    layer_rates,
    train_network,
    uniform,
)
from phrasescope.training.settings import ThinningSettings, negatives_setting, window_setting
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData

# Without decay, a word can settle far from its kin, where spare units give it the same scores as theirs.
WORD_DECAY, LAYER_DECAY = 0.01, 0.0003


@dataclass(frozen=True, kw_only=True)
class RankingSettings(ThinningSettings, NetworkSettings):
    window: int = window_setting(2)
    hidden: int = hidden_setting(64)
    negatives: int = negatives_setting(3)


def train_ranking(
    corpus: EncodedCorpus,
    settings: RankingSettings,
    progress: Progress,
    polarities: Ints | None = None,
    sentiment_share: float = 0.0,
) -> Space:
    """`polarities` has 1, −1 or 0 for each line. Its loss takes `sentiment_share` of the whole."""
    progress.stage("Preparing the model")
    source = WindowSource(corpus, settings.window, settings.window)
    # Only centres are subsampled, and never rare ones: a window keeps all its words.
    subsampler = Subsampler(corpus.counts, settings.suited_subsample(corpus.token_count))
    chances = np.append(subsampler.probabilities, 0)
    sampler = NegativeSampler(corpus.counts * chances[:-1], 1)
    shares = np.array([1] if polarities is None else [1 - sentiment_share, sentiment_share], np.float32)
    weights = new_weights(len(corpus.words) + 2, len(shares), settings)
    size = batch_size(len(corpus.words))

    def batches(step: Step) -> Iterator[Outcome]:
        random = np.random.default_rng(step.seed)
        examples = source.piece(step.piece)
        kept = np.flatnonzero(random.random(len(examples.centres)) < chances[examples.centres])
        examples = examples.take(random.permutation(kept))
        negatives = sampler.draw(len(kept) * settings.negatives, step.seed)
        centres = np.vstack([examples.centres, negatives.reshape(settings.negatives, len(kept))])
        signs = np.ones((len(kept), len(shares)), np.float32)
        if polarities is not None:
            signs[:, 1] = polarities[examples.lines]
        for batch in (slice(start, start + size) for start in range(0, len(kept), size)):
            yield ranking_loss(weights, examples.contexts[batch], centres[:, batch], signs[batch], shares)

    rates = layer_rates(weights, settings.learning_rate, (2 * settings.window + 1) * settings.dimensions)
    space = train_network(
        Descent(weights, rates, accumulator_scale=1), source, batches, 1, settings, progress
    )
    # Too high a rate can also saturate every unit, and then the loss does not shoot up but stays at 1.
    if (
        settings.learning_rate > 1
        and float(space.provenance.facts.get("loss") or 0) > 0.95
        and not progress.stopping
    ):
        raise SettingError(
            "learning_rate", "Training diverged: the network learned nothing. Lower learning_rate."
        )
    return space


def new_weights(words: int, outputs: int, settings: RankingSettings) -> Weights:
    """The last row of `context` is the hidden layer's bias."""
    random, dimensions = np.random.default_rng(settings.seed), settings.dimensions
    bound = math.sqrt(3 / dimensions)
    return {
        "words": uniform(random, words, dimensions, 0.1),
        "context": uniform(random, 2 * settings.window * dimensions + 1, settings.hidden, bound),
        "centre": uniform(random, dimensions, settings.hidden, bound),
        "outputs": uniform(random, outputs, settings.hidden, math.sqrt(3 / settings.hidden)),
    }


def ranking_loss(weights: Weights, contexts: Ints, centres: Ints, signs: Floats, shares: Floats) -> Outcome:
    """Σ share·max(0, 1 − sign·(f(true) − f(replaced))) over windows, replacements and outputs.

    `centres` has the true words in its first row and their replacements in the others. `signs` has a row for
    each window and a column for each output; a sign of 0 leaves that output out. The gradients also have
    those of ½·decay·‖x‖², for each word's vector as it occurs and for each layer once a window.
    """
    words, hidden_size = weights["words"], weights["centre"].shape[1]
    around, middle = words[contexts].reshape(len(contexts), -1), words[centres.ravel()]
    # The context's part of the hidden layer is the same for a window and its replacements.
    hidden = (middle @ weights["centre"]).reshape(*centres.shape, hidden_size)
    hidden += around @ weights["context"][:-1] + weights["context"][-1]
    is_linear = np.abs(hidden) < 1
    np.clip(hidden, -1, 1, out=hidden)
    scores = hidden @ weights["outputs"].T
    margins = np.maximum(1 - signs * (scores[0] - scores[1:]), 0) * np.abs(signs)

    pulls = (margins > 0) * signs * shares
    on_scores = np.concatenate([-pulls.sum(axis=0, keepdims=True), pulls]).reshape(centres.size, -1)
    on_hidden = np.dot(on_scores, weights["outputs"]) * is_linear.reshape(centres.size, -1)
    on_context = on_hidden.reshape(hidden.shape).sum(axis=0)
    on_layers = {
        "outputs": on_scores.T @ hidden.reshape(centres.size, -1),
        "centre": middle.T @ on_hidden,
        "context": np.vstack([around.T @ on_context, on_context.sum(axis=0)]),
    }
    gradients = [
        *(Gradient(name, on + LAYER_DECAY * len(contexts) * weights[name]) for name, on in on_layers.items()),
        Gradient("words", on_hidden @ weights["centre"].T + WORD_DECAY * middle, centres),
        Gradient("words", on_context @ weights["context"][:-1].T + WORD_DECAY * around, contexts),
    ]
    return Outcome(float((margins * shares).sum()), centres[1:].size, gradients)


def _cost(size: CorpusSize, settings: RankingSettings) -> Cost:
    inputs = (2 * settings.window + 1 + settings.negatives) * settings.dimensions
    a_token = 5e-7 + 0.35 * inputs * (3e-9 + 8e-11 * settings.hidden)
    memory = 16 * size.words * settings.dimensions + 12 * inputs * (settings.hidden + 512)
    epochs = settings.suited_epochs(size.tokens)
    return Cost(size.tokens * epochs * a_token, memory, epochs)


def _train(data: TrainingData, settings: RankingSettings, progress: Progress) -> Space:
    return train_ranking(data.corpus(settings, progress), settings, progress)


RANKING = Trainer(
    name="ranking",
    title="Window ranking",
    summary="Collobert and Weston's network, which tells a true window from one with a wrong middle word.",
    settings=RankingSettings,
    train=_train,
    cost=_cost,
)
