"""Learning from labelled texts: Tang's sentiment-specific ranking, and Labutov and Lipson's re-embedding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from phrasescope.arrays import Floats, Ints, Sparse, csr, dense
from phrasescope.errors import PhrasescopeError
from phrasescope.limits import require_memory
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.corpora.files import TextSettings, in_passages
from phrasescope.reading.labelled import LabelSettings, read_labelled
from phrasescope.reading.source import Source
from phrasescope.settings import setting
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.space import Space
from phrasescope.training.a_la_carte import a_la_carte
from phrasescope.training.corpus.encoded import LINE_END, MARKS, ScannedText
from phrasescope.training.corpus.observed import choose_phrases
from phrasescope.training.corpus.scanning import scan
from phrasescope.training.epochs import Run
from phrasescope.training.networks.ranking import RankingSettings, train_ranking
from phrasescope.training.settings import window_setting
from phrasescope.training.trainer import DataKind, Trainer, TrainingData, moved, spelled_like, with_facts


class LabelledData(TrainingData):
    """`polarities` has 1, −1 or 0 for each line of its text and its corpus."""

    def __init__(self, sources: Sequence[Source], settings: LabelSettings, progress: Progress) -> None:
        super().__init__(sources)
        self._labelled = read_labelled(sources, settings, progress)
        self.polarities = self._labelled.polarities

    def text(self, settings: TextSettings, progress: Progress = SILENT) -> ScannedText:
        passages = in_passages(self._labelled.texts, "\n")
        return replace(scan(passages, settings, progress), notes=self._labelled.notes)


@dataclass(frozen=True, kw_only=True)
class SsweSettings(RankingSettings, LabelSettings):
    window: int = window_setting(1)
    sentiment: float = setting(
        0.5, "The share of the loss that is about sentiment. The rest is about context.", minimum=0, maximum=1
    )


def _check_labels(data: TrainingData, settings: LabelSettings, progress: Progress) -> None:
    read_labelled(data.sources, settings, progress)


def _train_sswe(data: TrainingData, settings: SsweSettings, progress: Progress) -> Space:
    labelled = LabelledData(data.sources, settings, progress)
    corpus = labelled.corpus(settings, progress)
    space = train_ranking(corpus, settings, progress, labelled.polarities, settings.sentiment)
    return a_la_carte(space, corpus, choose_phrases(corpus, settings, progress), progress)


SSWE = Trainer(
    name="sswe",
    title="Sentiment-specific ranking",
    summary="Window ranking that also tells positive texts from negative, to separate “good” from “bad”.",
    settings=SsweSettings,
    train=_train_sswe,
    check=_check_labels,
    takes=(DataKind.LABELLED,),
)


@dataclass(frozen=True, kw_only=True)
class ReembedSettings(LabelSettings):
    lambda_: float = setting(10.0, "How firmly words are held in their old places.", minimum=0.001)
    mu: float = setting(
        30.0,
        "How small the classifier's weights are kept. More makes words move further.",
        minimum=0.001,
        advanced=True,
    )
    epochs: int = setting(200, "The most steps that L-BFGS takes.", minimum=1, maximum=10_000, advanced=True)


@dataclass(frozen=True)
class Problem:
    """Σ log(1 + exp(−y·(w·Σ new + b))) + λ‖new − old‖² + μ‖w‖², with `old` scaled to a mean length of 1.

    A word's gradient is a multiple of w, so at the minimum new = old + a·wᵀ, and only the number a is sought
    for each word. The unknowns are laid out as w, b, a.
    """

    counts: Sparse
    old: Floats
    polarities: Ints
    lambda_: float
    mu: float

    def split(self, unknowns: Floats) -> tuple[Floats, float, Floats]:
        dimensions = self.old.shape[1]
        return unknowns[:dimensions], float(unknowns[dimensions]), unknowns[dimensions + 1 :]

    def loss(self, unknowns: Floats) -> tuple[float, Floats]:
        """And its gradient."""
        from scipy.special import expit

        w, b, a = self.split(unknowns)
        margins = self.polarities * (self.counts @ (self.old @ w + a * (w @ w)) + b)
        penalty = self.lambda_ * (a @ a) + self.mu
        on_texts = -self.polarities * expit(-margins)
        on_words = on_texts @ self.counts
        on_w = on_words @ self.old + 2 * (on_words @ a + penalty) * w
        on_a = (on_words + 2 * self.lambda_ * a) * (w @ w)
        loss = np.logaddexp(0, -margins).sum() + penalty * (w @ w)
        return loss, np.concatenate([on_w, [on_texts.sum()], on_a])


def reembed(given: TrainingData, settings: ReembedSettings, progress: Progress) -> Space:
    """Words that no positive or negative text has, and phrases, stay where they are."""
    from scipy.optimize import minimize

    base, data = given.base, LabelledData(given.sources, settings, progress)
    assert base is not None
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

    unknowns = np.zeros(base.dimensions + 1 + len(rows))

    def space() -> Space:
        w, _, a = problem.split(unknowns)
        vectors = base.rows(np.arange(len(base)))
        vectors[rows] += np.outer(scale * a, w)
        return replace(moved(base, vectors), phrases=phrases, notes=text.notes)

    def report(intermediate_result: Any) -> None:
        nonlocal unknowns
        unknowns = intermediate_result.x.copy()
        run.record(intermediate_result.fun, len(polar))
        if not run.goes_on:
            raise StopIteration

    progress.stage("Training", settings.epochs)
    run = Run(settings.epochs, space, progress)
    best = minimize(
        problem.loss,
        unknowns,
        method="L-BFGS-B",
        jac=True,
        callback=report,
        options={"maxiter": settings.epochs},
    )
    facts = {"texts": len(polar), "words moved": len(rows), "loss": round(float(best.fun) / len(polar), 4)}
    return with_facts(space(), run.facts() | facts | text.facts)


def _word_counts(space: Space, text: ScannedText, progress: Progress) -> Sparse:
    """A row for each line, and a column for each of the space's words."""
    from scipy.sparse import vstack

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
        parts.append(csr(cells, (lines[-1], len(space))))
    return csr(vstack(parts))


REEMBED = Trainer(
    name="reembed",
    title="Re-embed for sentiment",
    summary="Moves a space's words as little as it can, so that a text's summed vectors show its label.",
    settings=ReembedSettings,
    train=reembed,
    check=_check_labels,
    takes=(DataKind.LABELLED,),
    needs_base=True,
)
