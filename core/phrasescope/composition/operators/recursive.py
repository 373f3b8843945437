"""The parser's composition, fitted to observed phrases instead of to trees."""

from collections.abc import Sequence

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.composition.learning import MOST_DIMENSIONS, Descent, DescentSettings, Errors, Examples
from phrasescope.composition.operator import Fit, Operands, Operator
from phrasescope.composition.operators.linear import linear_maps
from phrasescope.composition.phrases import ANY
from phrasescope.progress import Progress


def _forward(weights: Sequence[Floats], pairs: Floats) -> Floats:
    """A whole batch is one product. The parsers' kernel, which goes node by node, is far slower here."""
    matrix, bias = weights
    parents: Floats = np.tanh(pairs @ matrix.T + bias)
    return parents


def gradients(weights: Sequence[Floats], u: Floats, v: Floats, errors_of: Errors) -> list[Floats]:
    """For W and for b."""
    pairs = np.hstack([u, v])
    parents = _forward(weights, pairs)
    deltas = errors_of(parents) * (1 - parents * parents)
    return [deltas.T @ pairs, deltas.sum(axis=0)]


def _learn(examples: Examples, settings: DescentSettings, progress: Progress) -> Fit:
    """Starts from the full additive model. Targets are scaled into the range of tanh."""
    progress.stage("Fitting the recursive operator", (settings.epochs + 2) * len(examples))
    peak = np.quantile(np.abs(next(examples.batches()).dense()[2]), 0.999)
    scale = 0.5 / max(float(peak), 0.5)
    linear = linear_maps(examples, progress)[ANY]
    start = [np.ascontiguousarray(scale * linear.T), np.zeros(linear.shape[1], np.float32)]
    found = Descent(gradients, settings, progress, scale).by_relation(start, examples)
    return {
        relation: {"matrix": matrix, "bias": bias, "scale": np.array([scale])}
        for relation, (matrix, bias) in found.items()
    }


def _apply(operands: Operands, settings: DescentSettings) -> Floats:
    """A half that is itself composed is scaled back to the size of words."""
    weights = operands.weights
    u, v = (
        vectors if isinstance(half, str) else vectors / weights["scale"]
        for vectors, half in zip((operands.u, operands.v), operands.phrases[0], strict=True)
    )
    return _forward([weights["matrix"], weights["bias"]], np.hstack([u, v]))


RECURSIVE = Operator(
    name="recursive",
    title="Recursive",
    summary="One layer of a neural network, as in the parser.",
    settings=DescentSettings,
    formula="tanh(W[u; v] + b)",
    apply=_apply,
    learn=_learn,
    uses_relation=True,
    most_dimensions=MOST_DIMENSIONS,
)
