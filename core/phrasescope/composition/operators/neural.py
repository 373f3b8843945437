"""Beside the classic operators: a pretrained encoder, Dima's transformation weighting, and Arora's SIF."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from phrasescope.arrays import Floats, unit
from phrasescope.composition.learning import (
    MOST_DIMENSIONS,
    Descent,
    DescentSettings,
    Errors,
    Examples,
    ridge,
)
from phrasescope.composition.operator import Fit, Operands, Operator
from phrasescope.composition.operators.linear import linear_maps
from phrasescope.composition.phrases import ANY, plain
from phrasescope.encoders.bridge import Bridge, as_text, usual_encoder
from phrasescope.encoders.encoder import EncoderSettings, load_encoder
from phrasescope.encoders.models import edition, full_name
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.settings import Settings, setting
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.space import Space
from phrasescope.spaces.unseen import original

_WORDS_FOR_A_BRIDGE = 10_000


@dataclass(frozen=True, kw_only=True)
class EncodingSettings(EncoderSettings):
    remainder: bool = setting(
        True, "In a space not distilled from this encoder, add what the encoder misses of the words' vectors."
    )


def bridge_of(space: Space, settings: EncodingSettings) -> Bridge:
    """The space's own, unless the settings ask for another encoder. That has no map until it is fitted."""
    own = space.attachment(Bridge) or Bridge(EncoderSettings(encoder=usual_encoder(space.words)))
    changes = {name: value for name, value in settings.changed().items() if name != "remainder"}
    if settings.encoder and (name := full_name(settings.encoder)) != own.settings.encoder:
        return Bridge(EncoderSettings().updated(changes | {"encoder": name}))
    asked = own.settings.updated(changes | {"encoder": own.settings.encoder})
    return own if asked == own.settings else Bridge(asked)


def _model(space: Space, settings: EncodingSettings) -> object:
    chosen = bridge_of(space, settings).settings
    return [chosen.values(), edition(str(chosen.encoder))]


def _fit_bridge(space: Space, settings: EncodingSettings, progress: Progress) -> Fit:
    """Ridge regression from the encoder's vectors of the most frequent words to the space's."""
    bridge = bridge_of(space, settings)
    encoder = bridge.encoder()
    if bridge.matrix is not None and bridge.offset is not None:
        return {ANY: {"matrix": bridge.matrix, "offset": bridge.offset}}
    texts = list(map(as_text, space.words[:_WORDS_FOR_A_BRIDGE]))
    rows = [row for row, text in enumerate(texts) if space.lengths[row] and encoder.can_read(text)]
    if 2 * len(rows) < max(len(texts), 4):
        raise PhrasescopeError(
            f"{encoder.name} cannot read this space's words. Choose one for their language."
        )
    progress.stage("Encoding the space's words", len(rows))
    encoded, targets = encoder.encode([texts[row] for row in rows], progress), space.rows(rows)
    inputs, outputs = encoded - encoded.mean(axis=0), targets - targets.mean(axis=0)
    matrix = ridge(inputs, outputs)
    explained = 1 - np.sum((outputs - inputs @ matrix) ** 2) / max(np.sum(outputs**2), 1e-30)
    offset = targets.mean(axis=0) - encoded.mean(axis=0) @ matrix
    return {ANY: {"matrix": matrix, "offset": offset, "explained": np.array([explained])}}


def _encode(operands: Operands, settings: EncodingSettings) -> Floats:
    """p = B(phrase) + Σ (w − B(w)) / √n, for the bridge B. In a distilled space the sum is zero."""
    space, weights = operands.space, operands.weights
    bridge = replace(bridge_of(original(space), settings), matrix=weights["matrix"], offset=weights["offset"])
    placed = bridge.place([plain(phrase) for phrase in operands.phrases])
    if "explained" not in weights or not settings.remainder:
        return placed
    distinct, which = np.unique(operands.rows, return_inverse=True)
    missed = space.rows(distinct) - bridge.place([space.words[row] for row in distinct])
    composed: Floats = placed + missed[which].sum(axis=1) / which.shape[1] ** 0.5
    return composed


def _remark(operands: Operands, settings: EncodingSettings) -> str:
    chosen = bridge_of(original(operands.space), settings).settings
    encoder = load_encoder(chosen)
    if unread := [word for word in leaves(operands.phrases[0]) if not encoder.can_read(as_text(word))]:
        return f"This encoder cannot read “{unread[0]}”. Choose one for its language."
    if "explained" not in operands.weights:
        return ""
    share = f"Mapped into this space, of which it explains {operands.weights['explained'].item():.0%}."
    return share + " The rest is added from the words." * settings.remainder


ENCODER = Operator(
    name="encoder",
    title="Encoder",
    summary="A pretrained transformer reads the whole phrase: the reference for the others.",
    settings=EncodingSettings,
    formula="E(phrase)",
    apply=_encode,
    learn_from_words=_fit_bridge,
    model=_model,
    most_dimensions=4096,
    remark=_remark,
)


@dataclass(frozen=True, kw_only=True)
class TransweightSettings(DescentSettings):
    transformations: int = setting(4, "How many transformations of the two words.", minimum=1, maximum=100)
    dropout: float = setting(0.0, "The share of their values left out while fitting.", minimum=0, maximum=0.9)


def _forward(weights: Sequence[Floats], pairs: Floats, kept: Floats | float = 1.0) -> tuple[Floats, Floats]:
    """H = ReLU([u; v]T + B) and p = HW + [u; v]M. M saves the two transformations that it would take."""
    linear, transformations, biases, weighting = weights
    hidden = np.maximum(pairs @ transformations + biases, 0) * kept
    return hidden, hidden @ weighting + pairs @ linear


def gradients(
    weights: Sequence[Floats],
    u: Floats,
    v: Floats,
    errors_of: Errors,
    dropout: float = 0.0,
    random: np.random.Generator | None = None,
) -> list[Floats]:
    """For M, T, B and W."""
    pairs = np.hstack([u, v])
    kept: Floats | float = 1.0
    if dropout and random:
        kept = (random.random((len(u), len(weights[2])), np.float32) >= dropout) / np.float32(1 - dropout)
    hidden, results = _forward(weights, pairs, kept)
    errors = errors_of(results)
    back = errors @ weights[3].T * (hidden > 0) * kept
    return [pairs.T @ errors, pairs.T @ back, back.sum(axis=0), hidden.T @ errors]


_NAMES = ("linear", "transformations", "biases", "weighting")


def _learn_transweight(examples: Examples, settings: TransweightSettings, progress: Progress) -> Fit:
    """Starts as the full additive model. All relations share the weights."""
    progress.stage("Fitting the transweight operator", (settings.epochs + 1) * len(examples))
    examples = replace(examples, relations=np.full(len(examples), ANY))
    random, size = np.random.default_rng(settings.seed), examples.space.dimensions
    hidden = settings.transformations * size
    typical = float(np.sqrt(np.mean(next(examples.batches()).dense()[0] ** 2)))
    start = [
        np.ascontiguousarray(linear_maps(examples, progress)[ANY]),
        random.standard_normal((2 * size, hidden), np.float32) / (2 * size) ** 0.5,
        np.full(hidden, -0.5 * typical, np.float32),
        np.zeros((hidden, size), np.float32),
    ]
    descent = Descent(partial(gradients, dropout=settings.dropout, random=random), settings, progress)
    return {ANY: dict(zip(_NAMES, descent.by_relation(start, examples)[ANY], strict=True))}


def _transweigh(operands: Operands, settings: TransweightSettings) -> Floats:
    pairs = np.hstack([operands.u, operands.v], dtype=np.float32)
    return _forward([operands.weights[name] for name in _NAMES], pairs)[1]


TRANSWEIGHT = Operator(
    name="transweight",
    title="Transweight",
    summary="Several learned transformations of both words, weighed into one.",
    settings=TransweightSettings,
    formula="W·ReLU(T[u; v] + B)",
    apply=_transweigh,
    learn=_learn_transweight,
    most_dimensions=MOST_DIMENSIONS,
)


_SUMS, _WORDS_A_SUM = 2000, 10


@dataclass(frozen=True, kw_only=True)
class SifSettings(Settings):
    a: float = setting(0.001, "A word with this share of the text counts half.", minimum=1e-9, maximum=1000)


def _learn_sif(space: Space, settings: SifSettings, progress: Progress) -> Fit:
    """The common direction is that of sums of words drawn by frequency, or by Zipf's law if none is known."""
    counts = (
        space.counts if space.counts is not None and space.counts.any() else 1 / np.arange(1, len(space) + 1)
    )
    shares = counts / counts.sum()
    weights = settings.a / (settings.a + shares)
    drawn = np.random.default_rng(0).choice(len(space), _SUMS * _WORDS_A_SUM, p=shares)
    distinct, which = np.unique(drawn.reshape(_SUMS, -1), return_inverse=True)
    vectors, scales = space.vectors[distinct], weights[distinct]
    common = unit(np.random.default_rng(0).standard_normal(space.dimensions, np.float32))
    for _ in progress.checking(range(200)):  # Power iteration, which keeps a sparse space sparse.
        along = (vectors @ common * scales)[which].sum(axis=1)
        pulls = np.bincount(which.ravel(), along.repeat(_WORDS_A_SUM)) * scales
        common = unit(unit(pulls).astype(np.float32) @ vectors)
    return {ANY: {"weights": weights.astype(np.float32), "common": common}}


def _sif(operands: Operands, settings: SifSettings) -> Floats:
    """From the words, whatever their brackets. One that was added after the fit is rare, and weighs 1."""
    known, common = operands.weights["weights"], operands.weights["common"]
    mean = np.zeros_like(operands.u)
    for rows in operands.rows.T:
        weights = np.where(rows < len(known), known.take(rows, mode="clip"), 1)
        mean += weights[:, None] * operands.space.rows(rows) / operands.rows.shape[1]
    return mean - np.outer(mean @ common, common)


SIF = Operator(
    name="sif",
    title="SIF",
    summary="A mean in which frequent words count less, without what all such means share.",
    settings=SifSettings,
    formula="Σ w·a / (a + p(w))",
    apply=_sif,
    learn_from_words=_learn_sif,
)
