"""Reading a report: who leads, whether that may be chance, who agrees, and which items went wrong."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.predictions import BEST
from phrasescope.evaluation.report import Report, Row, Score, is_scored_by_mean
from phrasescope.evaluation.scoring import score as score_again
from phrasescope.evaluation.statistics import correlation, percentiles
from phrasescope.files import Aside, with_command
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.data_sets import Analogies, HeldOutPhrases, Phrase, Question, Rated, Ratings

BASELINE = "additive"


#: With fewer items than this, the bootstrap finds too many differences.
FEWEST_TESTED = 15


@dataclass(frozen=True)
class Lead:
    """How far one score lies above another. The interval and `p` allow for all the `comparisons`."""

    value: float
    low: float
    high: float
    p: float
    uncorrected_p: float
    comparisons: int

    @property
    def is_clear(self) -> bool:
        return self.p <= 0.05


class Comparisons:
    """Paired bootstrap tests of each two rows, which were scored on the same items and the same samples.

    A difference, in units of its standard error, is set against the largest such deviation that any two
    rows show in a sample. That is the max-t method: rows that move together cost less than Bonferroni's.
    """

    def __init__(self, rows: Sequence[Row], column: str) -> None:
        self._column, self._count = column, math.comb(len(rows), 2)
        samples = np.array([row.scores[column].resampled for row in rows])
        self._largest = np.zeros(samples.shape[1])
        for at in range(1, len(rows) if samples.size else 0):
            self._largest = np.maximum(self._largest, _deviations(samples[:at] - samples[at])[0].max(axis=0))

    def lead(self, row: Row, other: Row) -> Lead:
        score, rival = row.scores[self._column], other.scores[self._column]
        value, gaps = score.value - rival.value, score.resampled - rival.resampled
        if len(score.items) < FEWEST_TESTED or np.isfinite(gaps).sum() < 20:
            return Lead(value, math.nan, math.nan, math.nan, math.nan, self._count)
        (own,), (error,) = _deviations(gaps[None])
        margin = float(np.percentile(self._largest, 95, method="higher") * error)
        t = abs(value) / max(error, _NO_ERROR) * (abs(value) > _NO_ERROR)
        p, alone = (float(1 + (each >= t).sum()) / (1 + len(each)) for each in (self._largest, own))
        return Lead(value, value - margin, value + margin, p, alone, self._count)


_NO_ERROR = 1e-9


def _deviations(gaps: Floats) -> tuple[Floats, Floats]:
    """How far each sample lies from its row's mean, in standard errors; and those errors."""
    rows = np.ma.masked_invalid(gaps)
    errors = np.ma.filled(rows.std(axis=1), 0)
    deviations = np.ma.filled(abs(rows - rows.mean(axis=1, keepdims=True)), 0)
    return deviations / np.where(errors > _NO_ERROR, errors, np.inf)[:, None], errors


def comparable_rows(report: Report, column: str) -> list[Row]:
    """Those that were scored on all shared items, best first."""
    rows = [row for row in report.ranked(column) if report.is_comparable(row, column)]
    return [row for row in rows if np.isfinite(row.scores[column].value)]


def contenders(report: Report, column: str) -> list[Row]:
    """The single methods among them."""
    return [row for row in comparable_rows(report, column) if row.method != BEST]


def row_name(report: Report, row: Row) -> str:
    """As much of the method and the space as tells the row from the others."""
    if len({other.space for other in report.rows}) == 1:
        return row.method
    one_method = len({other.method for other in report.rows}) == 1
    return row.space if one_method else f"{row.method} in {row.space}"


def verdict(report: Report, column: str | None = None, name: Callable[[Report, Row], str] = row_name) -> str:
    """Which row leads, and whether its lead over plain addition, or else the runner-up, may be chance."""
    column = column or report.summary
    ranked = contenders(report, column)
    if len(ranked) < 2:
        return ""
    winner, *others = ranked
    plain = (row for row in others if (row.space, row.method) == (winner.space, BASELINE))
    elsewhere = (row for row in others if row.space != winner.space)
    rivals = list(filter(None, [next(plain, None), next(elsewhere, None)])) or others[:1]
    sentences = [f"Highest: {name(report, winner)}, {winner.scores[column].value:.3f}."]
    tests = Comparisons(comparable_rows(report, column), column)
    sentences += [_lead_sentence(tests.lead(winner, rival), name(report, rival)) for rival in rivals]
    return " ".join(sentences)


def _lead_sentence(gap: Lead, rival: str) -> str:
    if not round(gap.value, 3):
        return f"It ties with {rival}."
    if np.isnan(gap.low):
        return f"It leads {rival} by {gap.value:.3f}."
    low, high = _signed(gap.low), _signed(gap.high)
    if gap.is_clear:
        return f"Its lead of {gap.value:.3f} over {rival} is clear ({low} to {high})."
    return f"Its lead of {gap.value:.3f} over {rival} may be chance ({low} to {high})."


def p_text(p: float) -> str:
    return "" if math.isnan(p) else "< 0.001" if p < 0.001 else f"= {p:.3f}"


def _signed(value: float) -> str:
    return f"{value:+.3f}".replace("-", "−")


@dataclass(frozen=True, repr=False)
class Difference(Lead):
    """Two rows on the same `items`. `cases` is a header, then the items on which they differ most first."""

    names: tuple[str, str]
    items: int
    cases: list[Sequence[object]]
    command: str

    def table(self) -> list[Sequence[object]]:
        notes = [Aside("test"), repr(self), *[""] * len(self.cases)]
        return list(with_command(([*a, b] for a, b in zip(self.cases, notes, strict=False)), self.command))

    def __repr__(self) -> str:
        text = f"{self.names[0]} − {self.names[1]} = {_signed(self.value)} on {self.items:,} items."
        if math.isnan(self.p):
            return f"{text} A test needs {FEWEST_TESTED} items, and bootstrap samples."
        judgement, p = "is clear" if self.is_clear else "may be chance", p_text(self.p)
        if self.comparisons > 1:
            p = f"{p}, corrected for {self.comparisons:,} comparisons (alone, p {p_text(self.uncorrected_p)})"
        return f"{text} This {judgement}: {_signed(self.low)} to {_signed(self.high)}, p {p}."


def difference(report: Report, row: Row, other: Row, column: str, progress: Progress = SILENT) -> Difference:
    """If either row covers fewer items than the rest, every row is scored again on those."""
    pair, names = [row, other], (row_name(report, row), row_name(report, other))
    spelled = [
        each.method + f" in {report.spelled.get(each.space)}" * (len(report.spelled) > 1) for each in pair
    ]
    command = report.command("--between", *spelled, *[f"--group={column}"] * (column != report.summary))
    if all(column in each.scores for each in pair) and not all(
        report.is_comparable(each, column) for each in pair
    ):
        common = np.intersect1d(row.scores[column].items, other.scores[column].items)
        lost = dict.fromkeys(np.setdiff1d(range(len(report.data.items)), common).tolist(), ())
        narrowed = {name: replace(each, unknown=lost) for name, each in report.predictions.items()}
        report = score_again(report.data, narrowed, report.settings, progress)
    rows = comparable_rows(report, column)
    found = [new for old in pair for new in rows if (new.space, new.method) == (old.space, old.method)]
    if len(set(found)) < 2:
        raise PhrasescopeError(f"A test needs two different rows that both have a score under “{column}”.")
    lead, cases = Comparisons(rows, column).lead(*found), _differing(report, found, column)
    header = ["item", *["people"] * isinstance(report.data, Ratings), *names]
    return Difference(
        **vars(lead), names=names, items=report.shared[column], cases=[header, *cases], command=command
    )


def _differing(report: Report, rows: Sequence[Row], column: str) -> list[Sequence[object]]:
    """Ratings are told by percentile, since operators' cosines lie on different scales."""
    data, scores = report.data, [row.scores[column] for row in rows]
    items, values = scores[0].items, [score.predictions for score in scores]
    shown: list[Sequence[object]]
    if isinstance(data, Ratings):
        people = _percentiles(data, items, _mean_ratings(data, items))
        values = [_percentiles(data, items, each) for each in values]
        shown = [np.rint(100 * each).astype(int).tolist() for each in (people, *values)]
    elif isinstance(data, Analogies):
        shown = [[row.answers[item] for item in items] for row in rows]
    else:
        shown = [np.rint(1 / each).astype(int).tolist() for each in values]
    gaps = abs(values[0] - values[1])
    order = [at for at in np.argsort(-gaps, kind="stable").tolist() if gaps[at]]
    return [[" – ".join(data.items[items[at]].texts), *(each[at] for each in shown)] for at in order]


@dataclass(frozen=True)
class Agreement:
    """Spearman's ρ between each two methods' values for the same items. The most unusual come last."""

    methods: list[str]
    matrix: Floats

    def pairs(self) -> list[tuple[str, str, float]]:
        """Each two methods, the most alike first."""
        places = combinations(range(len(self.methods)), 2)
        pairs = [
            (self.methods[one], self.methods[other], float(self.matrix[one, other])) for one, other in places
        ]
        return sorted(pairs, key=lambda pair: -pair[2])


def agreement(report: Report, space: str) -> Agreement:
    rows = [row for row in contenders(report, report.summary) if row.space == space]
    values = [row.scores[report.summary].predictions for row in rows]
    matrix = np.zeros((len(rows), len(rows)))
    for cells, ones in zip(matrix, values, strict=True):
        correlate = correlation(np.round(ones, 6)[:, None].tolist(), np.ones((1, len(ones))))
        cells[:] = [correlate(others)[0] for others in values]
    order = np.argsort(-np.nansum(matrix, axis=1), kind="stable")
    return Agreement([rows[at].method for at in order], matrix[np.ix_(order, order)])


class RatedCase(NamedTuple):
    """`gap` is the model's percentile less people's: above 0, the model finds the two too alike."""

    item: Rated
    people: float
    model: float
    gap: float


def rated_cases(data: Ratings, score: Score) -> list[RatedCase]:
    items, people = [data.items[item] for item in score.items], _mean_ratings(data, score.items)
    gaps = _percentiles(data, score.items, score.predictions) - _percentiles(data, score.items, people)
    cases = map(RatedCase, items, people.tolist(), score.predictions.tolist(), gaps.tolist())
    return sorted(cases, key=lambda case: -abs(case.gap))


def _mean_ratings(data: Ratings, items: Ints) -> Floats:
    return np.array([sum(data.items[at].ratings) / len(data.items[at].ratings) for at in items])


def _percentiles(data: Ratings, items: Ints, values: Floats) -> Floats:
    """Taken as the score was: over all its pairs or, for a mean, within each group."""
    by_group = is_scored_by_mean(data)
    groups, shares = np.array([data.items[at].group * by_group for at in items]), np.zeros(len(items))
    for group in np.unique(groups):
        shares[groups == group] = percentiles(values[groups == group])
    return shares


def wrong_answers(data: Analogies, row: Row, score: Score) -> list[tuple[Question, str]]:
    return [(data.items[item], row.answers[item]) for item in score.items[score.predictions == 0]]


def phrase_ranks(data: HeldOutPhrases, score: Score) -> list[tuple[Phrase, int]]:
    order = np.argsort(score.predictions, kind="stable")
    return [(data.items[score.items[at]], round(1 / score.predictions[at])) for at in order]


def share_within(score: Score) -> tuple[list[int], list[float]]:
    """For held-out phrases: each rank that occurs, and the share of phrases ranked at least that well."""
    ranks, counts = np.unique(np.rint(1 / score.predictions).astype(int), return_counts=True)
    return ranks.tolist(), (np.cumsum(counts) / counts.sum()).tolist()
