"""Sums of the two words: plain, weighted, the head alone, Kintsch's predication and dilation."""

from dataclasses import dataclass

import numpy as np

from phrasescope.arrays import Floats, cosine
from phrasescope.composition.learning import Dots, Examples, best_values
from phrasescope.composition.operator import Fit, Operands, Operator, Slider
from phrasescope.composition.phrases import head_is_first
from phrasescope.progress import Progress
from phrasescope.settings import Settings, setting
from phrasescope.spaces.expressions import leaves
from phrasescope.spaces.search import nearest

_SHARES = np.arange(101) / 100


@dataclass(frozen=True, kw_only=True)
class WeightedSettings(Settings):
    alpha: float | None = setting(None, "The weight of the first word.", minimum=-1000, maximum=1000)
    beta: float | None = setting(None, "The weight of the second word.", minimum=-1000, maximum=1000)


def _add(operands: Operands, settings: Settings) -> Floats:
    return operands.u + operands.v


def _weigh(operands: Operands, settings: WeightedSettings) -> Floats:
    assert settings.alpha is not None and settings.beta is not None
    return settings.alpha * operands.u + settings.beta * operands.v


def _learn_weights(examples: Examples, settings: WeightedSettings, progress: Progress) -> Fit:
    """A cosine sees only the ratio of the weights, so they are made to sum to 1."""
    dots = Dots.of(examples, progress)
    cosines = [dots.cosines(alpha, 1 - alpha) for alpha in _SHARES]
    alphas = best_values(_SHARES, cosines, examples)
    return {relation: {"alpha": alpha, "beta": np.round(1 - alpha, 2)} for relation, alpha in alphas.items()}


def _keep_head(operands: Operands, settings: Settings) -> Floats:
    return operands.u if head_is_first(operands.relation) else operands.v


ADDITIVE = Operator(
    name="additive",
    title="Additive",
    summary="Hard to beat in a dense space, and blind to word order.",
    settings=Settings,
    formula="u + v",
    apply=_add,
)

WEIGHTED = Operator(
    name="weighted",
    title="Weighted",
    summary="A sum with a weight on each word, so that order matters.",
    settings=WeightedSettings,
    formula="αu + βv",
    apply=_weigh,
    learn=_learn_weights,
    sliders={"alpha": Slider("α", 0, 1, 0.4), "beta": Slider("β", 0, 1, 0.6)},
    uses_relation=True,
)

HEAD = Operator(
    name="head",
    title="Head",
    summary="Ignores the other word: the baseline that composing must beat.",
    settings=Settings,
    formula="the head word",
    apply=_keep_head,
    uses_relation=True,
)


@dataclass(frozen=True, kw_only=True)
class KintschSettings(Settings):
    m: int = setting(20, "How many neighbours of the first word to consider.", minimum=1, maximum=1000)
    k: int = setting(1, "How many of those to add: the nearest to the second word.", minimum=0, maximum=1000)


def _predicate(operands: Operands, settings: KintschSettings) -> Floats:
    space = operands.space
    own_words = [set(leaves(phrase)) for phrase in operands.phrases]
    predicates, which = np.unique([repr(phrase[0]) for phrase in operands.phrases], True, True)[1:]
    found = nearest(space, operands.u[predicates], settings.m + max(map(len, own_words)))
    composed = operands.u + operands.v
    for total, argument, own, predicate in zip(composed, operands.v, own_words, which, strict=True):
        rows = [space.index[word] for word, _ in found[predicate] if word not in own]
        candidates = space.rows(rows[: settings.m])
        total += candidates[np.argsort(-cosine(candidates, argument), kind="stable")[: settings.k]].sum(
            axis=0
        )
    return composed


KINTSCH = Operator(
    name="kintsch",
    title="Kintsch",
    summary="Adds those neighbours of the first word that suit the second.",
    settings=KintschSettings,
    formula="u + v + Σ nᵢ",
    apply=_predicate,
    sliders={"m": Slider("m", 1, 100, 20), "k": Slider("k", 0, 10, 1)},
)


_STRETCHES = np.arange(201) / 10


@dataclass(frozen=True, kw_only=True)
class DilationSettings(Settings):
    lambda_: float | None = setting(
        None, "How far to stretch; 1 changes nothing.", minimum=-1000, maximum=1000
    )
    direction: str = setting(
        "v-along-u", "Which word is stretched along which.", choices=("v-along-u", "u-along-v")
    )


def _dilate(operands: Operands, settings: DilationSettings) -> Floats:
    assert settings.lambda_ is not None
    axis, stretched = operands.u, operands.v
    if settings.direction == "u-along-v":
        axis, stretched = stretched, axis
    squared, shared = np.vecdot(axis, axis)[:, None], np.vecdot(axis, stretched)[:, None]
    dilated: Floats = squared * stretched + (settings.lambda_ - 1) * shared * axis
    return dilated


def _learn_stretch(examples: Examples, settings: DilationSettings, progress: Progress) -> Fit:
    dots = Dots.of(examples, progress)
    if settings.direction == "u-along-v":
        cosines = [dots.cosines(dots.vv, (stretch - 1) * dots.uv) for stretch in _STRETCHES]
    else:
        cosines = [dots.cosines((stretch - 1) * dots.uv, dots.uu) for stretch in _STRETCHES]
    return {
        relation: {"lambda": best} for relation, best in best_values(_STRETCHES, cosines, examples).items()
    }


def _formula(settings: DilationSettings) -> str:
    return "(v·v)u + (λ−1)(u·v)v" if settings.direction == "u-along-v" else "(u·u)v + (λ−1)(u·v)u"


DILATION = Operator(
    name="dilation",
    title="Dilation",
    summary="Stretches the part of one word that points the other's way.",
    settings=DilationSettings,
    formula=_formula(DilationSettings()),
    reformulate=_formula,
    apply=_dilate,
    learn=_learn_stretch,
    sliders={"lambda": Slider("λ", 0, 20, 2)},
    uses_relation=True,
)
