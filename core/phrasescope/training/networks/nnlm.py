"""Bengio's neural language model: p(word | previous words) = softmax(b + Wx + U·tanh(d + Hx)).

x is the previous words' vectors, joined. A row of `outputs` holds a word's W, U and b side by side.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from phrasescope.arrays import Bools, Floats, Ints
from phrasescope.numerics.sampling import NegativeSampler
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import EncodedCorpus
from phrasescope.training.epochs import Step
from phrasescope.training.networks.descent import (
    Descent,
    Examples,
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
from phrasescope.training.settings import negatives_setting, suited_epochs
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData, with_facts

# One run of this many tokens in every twenty or more is held out, up to a number that is quick to score.
_HELD_OUT_RUN, _MOST_HELD_OUT = 100, 20_000
_SCORES_A_BATCH = 1 << 22


@dataclass(frozen=True, kw_only=True)
class NnlmSettings(NetworkSettings):
    window: int = setting(4, "How many previous words predict the next.", minimum=1, maximum=20)
    hidden: int = hidden_setting(100)
    direct: bool = setting(
        True, "Connect the previous words' vectors straight to the output as well.", advanced=True
    )
    negatives: int = negatives_setting(128)
    dropout: float = setting(
        0.4,
        "The share of units silenced at each step, against overfitting.",
        minimum=0,
        maximum=0.9,
        advanced=True,
    )

    def suited_epochs(self, token_count: int) -> int:
        """Further passes over a small corpus would only overfit it."""
        return self.epochs or min(suited_epochs(None, token_count, usual=2), 6)


def train_nnlm(data: TrainingData, settings: NnlmSettings, progress: Progress) -> Space:
    corpus = data.corpus(settings, progress)
    progress.stage("Preparing the model")
    source = WindowSource(corpus, settings.window, 0)
    # Rare words are predicted too, as one word.
    counts = np.append(corpus.counts, max(corpus.text.token_count - corpus.token_count, 1))
    sampler = NegativeSampler(counts)
    weights = new_weights(counts, settings)
    log_expected = np.log(settings.negatives * sampler.probabilities).astype(np.float32)
    size = batch_size(len(corpus.words))

    def batches(step: Step) -> Iterator[Outcome]:
        random = np.random.default_rng(step.seed)
        examples = source.piece(step.piece)
        order = random.permutation(np.flatnonzero(~is_held_out(examples, corpus)))
        for start in range(0, len(order), size):
            batch = examples.take(order[start : start + size])
            negatives = sampler.draw(settings.negatives, int(random.integers(1 << 62)))
            kept = _dropout(random, (len(batch.centres), _width(settings)), settings.dropout)
            yield sampled_loss(weights, batch, negatives, log_expected[negatives], kept)

    rates = layer_rates(weights, settings.learning_rate, _width(settings))
    descent = Descent(weights, rates, accumulator_scale=16)
    space = train_network(descent, source, batches, math.log(len(counts)), settings, progress)
    held_out = held_out_examples(source, corpus, progress)
    if not len(held_out.centres):
        return space
    return with_facts(space, {"held-out perplexity": round(perplexity(weights, held_out, progress), 1)})


def new_weights(counts: Ints, settings: NnlmSettings) -> Weights:
    """The model starts as the words' plain frequencies. The last row of `hidden` is its bias."""
    random, joined = np.random.default_rng(settings.seed), settings.window * settings.dimensions
    outputs = np.zeros((len(counts), _width(settings) - (0 if settings.direct else joined) + 1), np.float32)
    outputs[:, -1] = np.log(counts / counts.sum())
    return {
        "words": uniform(random, len(counts) + 1, settings.dimensions, 0.05),
        "hidden": uniform(random, joined + 1, settings.hidden, math.sqrt(3 / joined)),
        "outputs": outputs,
    }


def is_held_out(examples: Examples, corpus: EncodedCorpus) -> Bools:
    period = max(20, corpus.text.token_count // _MOST_HELD_OUT)
    held_out: Bools = examples.places // _HELD_OUT_RUN % period == period - 1
    return held_out


def held_out_examples(source: WindowSource, corpus: EncodedCorpus, progress: Progress) -> Examples:
    progress.stage("Gathering held-out text", len(source.sizes))
    parts = []
    for examples in map(source.piece, range(len(source.sizes))):
        parts.append(examples.take(np.flatnonzero(is_held_out(examples, corpus))))
        progress.advance()
    return Examples.joined(parts)


def sampled_loss(
    weights: Weights, batch: Examples, negatives: Ints, log_expected: Floats, kept: Floats
) -> Outcome:
    """Σ −log p(centre), where the softmax's sum over the other words is estimated from `negatives`.

    `log_expected` is the log of how often each was expected in the sample. `kept` scales [x, h] for dropout.
    """
    joined = len(weights["hidden"]) - 1
    layers, hidden = _layers(weights, batch.contexts, kept)
    features = layers[:, -weights["outputs"].shape[1] :]
    true_rows, sampled_rows = weights["outputs"][batch.centres], weights["outputs"][negatives]
    true_scores = np.einsum("ij,ij->i", features, true_rows)[:, None]
    shares = features @ sampled_rows.T - log_expected
    shares[batch.centres[:, None] == negatives] = -np.inf
    best = np.maximum(shares.max(axis=1, keepdims=True), true_scores)
    np.exp(shares - best, out=shares)
    true_shares = np.exp(true_scores - best)
    totals = shares.sum(axis=1, keepdims=True) + true_shares
    loss = float((np.log(totals) + best - true_scores).sum())

    shares /= totals
    true_pulls = true_shares / totals - 1
    on_features = shares @ sampled_rows + true_pulls * true_rows
    on_hidden = on_features[:, -1 - hidden.shape[1] : -1] * kept[:, joined:] * (1 - hidden * hidden)
    on_inputs = on_hidden @ weights["hidden"][:-1].T
    if features.shape == layers.shape:
        on_inputs += on_features[:, :joined]
    on_inputs *= kept[:, :joined]
    gradients = [
        Gradient("outputs", true_pulls * features, batch.centres),
        Gradient("outputs", shares.T @ features, negatives),
        Gradient("hidden", np.vstack([layers[:, :joined].T @ on_hidden, on_hidden.sum(axis=0)])),
        Gradient("words", on_inputs, batch.contexts),
    ]
    return Outcome(loss, len(batch.centres), gradients)


def perplexity(weights: Weights, examples: Examples, progress: Progress = SILENT) -> float:
    """By the exact softmax over the whole vocabulary."""
    outputs, count = weights["outputs"], len(examples.centres)
    progress.stage("Scoring held-out text", count)
    size, loss = max(_SCORES_A_BATCH // len(outputs), 32), 0.0
    for start in range(0, count, size):
        centres, contexts = examples.centres[start : start + size], examples.contexts[start : start + size]
        features = _layers(weights, contexts)[0][:, -outputs.shape[1] :]
        scores = cancellable(progress, np.matmul, features, outputs.T)
        scores -= scores.max(axis=1, keepdims=True)
        loss -= float(scores[np.arange(len(centres)), centres].sum())
        loss += float(np.log(np.exp(scores, out=scores).sum(axis=1)).sum())
        progress.advance(len(centres))
    return math.exp(min(loss / count, 700))


def _layers(weights: Weights, contexts: Ints, kept: Floats | None = None) -> tuple[Floats, Floats]:
    """[x, h, 1] after dropout, and h before it."""
    inputs = weights["words"][contexts].reshape(len(contexts), -1)
    if kept is not None:
        inputs *= kept[:, : inputs.shape[1]]
    hidden = np.tanh(inputs @ weights["hidden"][:-1] + weights["hidden"][-1])
    dropped = hidden if kept is None else hidden * kept[:, inputs.shape[1] :]
    return np.hstack([inputs, dropped, np.ones((len(inputs), 1), inputs.dtype)]), hidden


def _width(settings: NnlmSettings) -> int:
    return settings.window * settings.dimensions + settings.hidden


def _dropout(random: np.random.Generator, shape: tuple[int, int], share: float) -> Floats:
    """Factors with a mean of 1, of which `share` are 0. Random bytes cost a quarter of random floats."""
    threshold = round(256 * share)
    draws = np.frombuffer(random.bytes(shape[0] * shape[1]), np.uint8).reshape(shape)
    return np.multiply(draws >= threshold, 256 / (256 - threshold), dtype=np.float32)


def _cost(size: CorpusSize, settings: NnlmSettings) -> Cost:
    joined = settings.window * settings.dimensions
    width = settings.hidden + joined * settings.direct
    a_token = 1e-6 + 6e-11 * (joined * settings.hidden + width * settings.negatives) + 5e-9 * width
    scoring = 4e-11 * min(size.tokens / 20, 20_000) * size.words * (width + 60)
    memory = 4 * size.words * (width + 4 * settings.dimensions) + 12 * joined * settings.hidden + 5e7
    epochs = settings.suited_epochs(size.tokens)
    return Cost(size.tokens * epochs * a_token + scoring, memory, epochs)


NNLM = Trainer(
    name="nnlm",
    title="Neural language model",
    summary="Bengio's network, which predicts the next word. Slow, and it reports a held-out perplexity.",
    settings=NnlmSettings,
    train=train_nnlm,
    cost=_cost,
)
