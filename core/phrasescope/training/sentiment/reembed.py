"""Re-embedding (Labutov and Lipson): moving a space's words so that their sums predict a text's label."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.optimize import OptimizeResult, minimize
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from phrasescope.arrays import Floats, Ints, dense
from phrasescope.errors import PhrasescopeError
from phrasescope.limits import require_memory
from phrasescope.progress import Progress
from phrasescope.settings import Value
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.space import Provenance, Space
from phrasescope.training.corpus.encoded import LINE_END, MARKS, ScannedText
from phrasescope.training.derived import moved, spelled_like
from phrasescope.training.epochs import run_facts
from phrasescope.training.methods.reembed import ReembedSettings
from phrasescope.training.sentiment.texts import LabelledData
from phrasescope.training.trainer import Snapshot


@dataclass(frozen=True)
class Problem:
    """Σ log(1 + exp(−y·(w·Σ new + b))) + λ‖new − old‖² + μ‖w‖², with `old` scaled to a mean length of 1.

    A word's gradient is a multiple of w, so at the minimum new = old + a·wᵀ, and only the number a is sought
    for each word. The unknowns are laid out as w, b, a.
    """

    counts: csr_array
    old: Floats
    polarities: Ints
    lambda_: float
    mu: float

    def split(self, unknowns: Floats) -> tuple[Floats, float, Floats]:
        dimensions = self.old.shape[1]
        return unknowns[:dimensions], float(unknowns[dimensions]), unknowns[dimensions + 1 :]

    def loss(self, unknowns: Floats) -> tuple[float, Floats]:
        """And its gradient."""
        w, b, a = self.split(unknowns)
        margins = self.polarities * (self.counts @ (self.old @ w + a * (w @ w)) + b)
        penalty = self.lambda_ * (a @ a) + self.mu
        on_texts = -self.polarities * expit(-margins)
        on_words = on_texts @ self.counts
        on_w = on_words @ self.old + 2 * (on_words @ a + penalty) * w
        on_a = (on_words + 2 * self.lambda_ * a) * (w @ w)
        return np.logaddexp(0, -margins).sum() + penalty * (w @ w), np.concatenate(
            [on_w, [on_texts.sum()], on_a]
        )


def reembed(base: Space, data: LabelledData, settings: ReembedSettings, progress: Progress) -> Space:
    """Words that no positive or negative text has, and phrases, stay where they are."""
    require_memory(
        4 * len(base) * base.dimensions * 4, "Re-embedding", "Start from a space with fewer dimensions."
    )
    text = data.text(spelled_like(base, settings), progress)
    polar = np.flatnonzero(data.polarities)
    counts = _word_counts(base, text, progress)[polar]
    rows = np.flatnonzero(counts.sum(axis=0) * base.lengths)
    if not len(rows):
        raise PhrasescopeError("The texts and the space have no word in common. Are they in one language?")
    scale = float(base.lengths[rows].mean())
    old = base.rows(rows).astype(np.float64) / scale
    problem = Problem(counts[:, rows], old, data.polarities[polar], settings.lambda_, settings.mu)

    phrases = base.phrases and replace(base.phrases, vectors=dense(base.phrases.vectors))

    def space(unknowns: Floats, facts: Mapping[str, Value] | None = None) -> Space:
        w, _, a = problem.split(unknowns)
        vectors = base.rows(np.arange(len(base)))
        vectors[rows] += np.outer(scale * a, w)
        return replace(moved(base, vectors), phrases=phrases, provenance=Provenance(facts=facts or {}))

    steps = 0

    def report(intermediate_result: OptimizeResult) -> None:
        nonlocal steps
        steps += 1
        progress.advance()
        so_far = partial(space, intermediate_result.x.copy())
        progress.snapshot(Snapshot(steps, intermediate_result.fun / len(polar), space=so_far))
        if progress.stopping:
            raise StopIteration

    progress.stage("Training", settings.epochs)
    start = np.zeros(base.dimensions + 1 + len(rows))
    best = minimize(
        problem.loss,
        start,
        method="L-BFGS-B",
        jac=True,
        callback=report,
        options={"maxiter": settings.epochs},
    )
    facts: dict[str, Value] = {"texts": len(polar), "words moved": len(rows)}
    facts |= run_facts(steps, float(best.fun) / len(polar), progress.stopping)
    return replace(space(best.x, facts), notes=text.notes)


def _word_counts(space: Space, text: ScannedText, progress: Progress) -> csr_array:
    """A row for each line, and a column for each of the space's words."""
    corpus = text.keeping(1)
    found = [find_word(space, word) for word in corpus.words]
    column_of = np.array([-1 if row is None else row for row in found] + [-1] * len(MARKS))
    parts, open_line = [], np.empty(0, np.int32)
    for block in corpus.blocks():
        progress.check()
        tokens = np.concatenate([open_line, block])
        lines, columns = np.cumsum(tokens == LINE_END), column_of[tokens]
        open_line = tokens[(lines == lines[-1]) & (tokens >= 0)]
        kept = (columns >= 0) & (lines < lines[-1])
        cells = np.ones(np.count_nonzero(kept)), (lines[kept], columns[kept])
        parts.append(csr_array(cells, (lines[-1], len(space))))
    return csr_array(vstack(parts))
