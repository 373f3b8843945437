"""Matrices fitted by ridge regression: one for each position, or one for each modifier.

A modifier's matrix is never built. Regression on its examples, with arguments vᵢ, gives
M_u v = M v + Σ (vᵢ·v) cᵢ for a shared M, so one correction cᵢ is kept for each example.
"""

from collections.abc import Iterator

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.composition.learning import MOST_DIMENSIONS, PENALTIES, Examples, ridge_by_relation
from phrasescope.composition.operator import Fit, Operands, Operator
from phrasescope.composition.phrases import ANY
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import Progress
from phrasescope.settings import Settings


def linear_maps(examples: Examples, progress: Progress) -> dict[str, Floats]:
    """By relation, the W for which [u, v]·W is nearest to the observed vectors, shrunk towards the mean."""
    half = np.eye(examples.space.dimensions) / 2
    return ridge_by_relation(examples, lambda u, v: np.hstack([u, v]), np.vstack([half, half]), progress)


def _add_mapped(operands: Operands, settings: Settings) -> Floats:
    composed: Floats = np.hstack([operands.u, operands.v], dtype=np.float32) @ operands.weights["matrices"]
    return composed


def _learn_matrices(examples: Examples, settings: Settings, progress: Progress) -> Fit:
    progress.stage("Fitting the full additive operator", len(examples))
    return {relation: {"matrices": each} for relation, each in linear_maps(examples, progress).items()}


FULL_ADDITIVE = Operator(
    name="full-additive",
    title="Full additive",
    summary="Each word passes through a learned matrix before the sum.",
    settings=Settings,
    formula="Au + Bv",
    apply=_add_mapped,
    learn=_learn_matrices,
    uses_relation=True,
    most_dimensions=MOST_DIMENSIONS,
)


_MOST_FOR_A_MODIFIER = 500
_BATCH = 4096


def _own_examples(operands: Operands) -> Iterator[slice]:
    modifiers = operands.weights["modifiers"]
    starts, ends = (np.searchsorted(modifiers, operands.u_heads, side) for side in ("left", "right"))
    return map(slice, starts, ends)


def _apply_function(operands: Operands, settings: Settings) -> Floats:
    weights, arguments = operands.weights, operands.v.astype(np.float32)
    composed: Floats = arguments @ weights["shared"]
    for total, argument, own in zip(composed, arguments, _own_examples(operands), strict=True):
        total += operands.space.rows(weights["arguments"][own]) @ argument @ weights["corrections"][own]
    return composed


def _learn_functions(examples: Examples, settings: Settings, progress: Progress) -> Fit:
    progress.stage("Fitting the lexical functions", 3 * len(examples))
    shared = ridge_by_relation(examples, lambda u, v: v, np.eye(examples.space.dimensions), progress)
    examples = examples[np.argsort(examples.first, kind="stable")]
    examples = examples[
        np.arange(len(examples)) - np.searchsorted(examples.first, examples.first) < _MOST_FOR_A_MODIFIER
    ]
    _, arguments, residuals = cancellable(progress, examples.dense)
    for relation in np.unique(examples.relations).tolist():
        chosen = examples.relations == relation
        residuals[chosen] -= cancellable(
            progress, np.matmul, arguments[chosen], shared.get(relation, shared[ANY])
        )
    blocks = list(_blocks(examples.first))
    penalty = _best_penalty(arguments, residuals, blocks, progress)
    for block in blocks:
        kernels = arguments[block] @ arguments[block].mT + penalty * np.eye(block.shape[1])
        residuals[block] = np.linalg.solve(kernels, residuals[block])
        progress.advance(block.size)
    fit = {relation: {"shared": matrix} for relation, matrix in shared.items()}
    own = {"modifiers": examples.first, "arguments": examples.second, "corrections": residuals}
    return {**fit, ANY: {**fit[ANY], **own}}


def _blocks(modifiers: Ints) -> Iterator[Ints]:
    """Positions in the sorted `modifiers`, a row for each modifier, in blocks that are solved together."""
    _, starts, counts = np.unique(modifiers, return_index=True, return_counts=True)
    for count in np.unique(counts):
        positions = starts[counts == count, None] + np.arange(count)
        yield from np.array_split(positions, -(-positions.size // _BATCH))


def _best_penalty(arguments: Floats, residuals: Floats, blocks: list[Ints], progress: Progress) -> float:
    """By leaving one out: with H = (K + penalty·I)⁻¹, example i is then missed by (HR)ᵢ / Hᵢᵢ."""
    penalties = PENALTIES[::2] * (np.vecdot(arguments, arguments).mean() or 1)
    errors = np.zeros(len(penalties))
    for block in blocks:
        vectors, missed = arguments[block].astype(np.float64), residuals[block].astype(np.float64)
        strengths, axes = np.linalg.eigh(vectors @ vectors.mT)
        overlaps = missed @ missed.mT
        for position, penalty in enumerate(penalties):
            inverse = axes / (np.maximum(strengths, 0) + penalty)[:, None, :] @ axes.mT
            errors[position] += (
                np.vecdot(inverse @ overlaps, inverse) / inverse.diagonal(0, 1, 2) ** 2
            ).sum()
        progress.advance(block.size)
    return float(penalties[np.argmin(errors)])


def _remark(operands: Operands, settings: Settings) -> str:
    own = next(_own_examples(operands))
    count, modifier = int(own.stop - own.start), operands.space.words[operands.u_heads[0]]
    if not count:
        return f"No observed phrase starts with “{modifier}”, so the shared matrix stands in for its own."
    return f"The matrix of “{modifier}” was learned from {count:,} observed phrase{'s' * (count > 1)}."


LEXICAL_FUNCTION = Operator(
    name="lexical-function",
    title="Lexical function",
    summary="The first word is a learned matrix that acts on the second.",
    settings=Settings,
    formula="Mᵤ v",
    apply=_apply_function,
    learn=_learn_functions,
    remark=_remark,
    uses_relation=True,
    most_dimensions=MOST_DIMENSIONS,
)
