"""The calls that score spaces on a data set of any kind: once, or along a slider's range."""

import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np

from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.analogies import answer_analogies, knows_more
from phrasescope.evaluation.predictions import (
    Operators,
    predict_held_out,
    predict_literalness,
    predict_phrases,
    predict_words,
    with_best,
)
from phrasescope.evaluation.report import EvaluationSettings, Report, SpacePredictions
from phrasescope.evaluation.scoring import score
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.data_sets import Analogies, DataSet, HeldOutPhrases, Ratings
from phrasescope.reading.ratings import read_data_set
from phrasescope.reading.source import Source
from phrasescope.settings import Value
from phrasescope.spaces.space import Space
from phrasescope.spaces.unseen import with_encoded_words

_SECONDS_A_SNAPSHOT = 2


def evaluate(
    spaces: Space | Mapping[str, Space],
    data: DataSet | Source | str | PathLike[str],
    operators: Operators | Iterable[str] | str | None = None,
    settings: EvaluationSettings | None = None,
    progress: Progress = SILENT,
) -> Report:
    """Score one space, or several by name, on a data set or its file.

    `operators` matter for phrases only: names, or names with settings to keep fixed; by default, all.
    Fitting may take a minute, so reports on the operators that are ready come first, as snapshots.
    """
    named = {"This space": spaces} if isinstance(spaces, Space) else spaces
    if isinstance(data, str | PathLike):
        data = Source(Path(data))
    if isinstance(data, Source):
        data = read_data_set(data)
    chosen, settings = check_operators(operators), settings or EvaluationSettings()
    may_fit = takes_operators(data) and any(space.phrases for space in named.values())
    batches = _quickest_first(chosen) if progress.wants_snapshots and may_fit else [chosen]
    found = {name: SpacePredictions((), {}) for name in named}
    shown = -math.inf
    for batch in batches:
        for name, space in named.items():
            found[name] = found[name].joined(predict(space, data, batch, settings, progress))
        if batch is not batches[-1] and time.monotonic() - shown > _SECONDS_A_SNAPSHOT:
            progress.snapshot(score(data, found, settings, progress))
            shown = time.monotonic()
    # Ties go to the first operator, so the order must not depend on which was ready first.
    order = {name: at for at, name in enumerate(chosen)}
    for name, each in found.items():
        methods = sorted(each.methods, key=lambda method: order.get(method.method, len(order)))
        found[name] = replace(each, methods=tuple(methods))
    if data.kind == "phrase similarity":
        found = {name: with_best(each) for name, each in found.items()}
    report = score(data, found, settings, progress)
    if isinstance(data, Analogies) and any(
        found[name].unknown and knows_more(space, settings.vocabulary) for name, space in named.items()
    ):
        note = (
            f"Only a space's first {settings.vocabulary:,} stored words count, and none is made on demand: "
            "to add the expected word would give the answer away."
        )
        return replace(report, notes=(*report.notes, note))
    return report


def _quickest_first(operators: Operators) -> list[Operators]:
    """All that need no fit together, then the others one by one."""
    slow: list[Operators] = [{name: fixed} for name, fixed in operators.items() if OPERATORS[name].needs_fit]
    quick = {name: fixed for name, fixed in operators.items() if not OPERATORS[name].needs_fit}
    return [quick, *slow] if quick else slow


def check_operators(operators: Operators | Iterable[str] | str | None) -> Operators:
    if not isinstance(operators, Mapping):
        names = [operators] if isinstance(operators, str) else operators or OPERATORS.names
        operators = {name: {} for name in names}
    for name, fixed in operators.items():
        OPERATORS[name].settings().updated(fixed)
    return operators


def operators_with(
    operators: Operators | Iterable[str] | str | None, values: Mapping[str, object]
) -> Operators:
    """Names may stand between commas. A key of `values` is `operator.setting`, or the only one's setting."""
    if operators and not isinstance(operators, Mapping):
        typed = operators if isinstance(operators, str) else ",".join(operators)
        operators = [name.strip() for name in typed.split(",")]
    chosen = {name: dict(fixed) for name, fixed in check_operators(operators).items()}
    for key, value in values.items():
        name, _, setting = key.rpartition(".")
        if name not in chosen and (name or len(chosen) > 1):
            raise PhrasescopeError(
                f"There is no setting “{key}”. For an operator's, name one --operator, "
                "or write it with one of those chosen, as in weighted.alpha."
            )
        chosen[name or next(iter(chosen))][setting] = value
    return check_operators(chosen)


def predict(
    space: Space,
    data: DataSet,
    operators: Operators,
    settings: EvaluationSettings,
    progress: Progress,
) -> SpacePredictions:
    """What a space makes of each item, before any scoring."""
    if isinstance(data, Ratings):
        texts = dict.fromkeys(text for item in data.items for text in (item.first, item.second))
        space = with_encoded_words(space, texts, whole=data.kind == "word similarity")
    if isinstance(data, Analogies):
        return answer_analogies(space, data, settings.vocabulary, progress)
    if isinstance(data, HeldOutPhrases):
        return predict_held_out(space, data, operators, progress)
    if data.kind == "word similarity":
        return predict_words(space, data, progress)
    if data.kind == "compound literalness":
        return predict_literalness(space, data, operators, progress)
    return predict_phrases(space, data, operators, progress)


def takes_operators(data: DataSet) -> bool:
    return data.kind not in ("word similarity", "analogies")


def require_operators(data: DataSet) -> None:
    if not takes_operators(data):
        raise PhrasescopeError(f"No operator is involved in {data.kind}. Choose a data set of phrases.")


_STEPS = 21


@dataclass(frozen=True)
class Axis:
    """A setting to sweep, with the value of any other setting that stays fixed."""

    title: str
    operator: str
    setting: str
    fixed: tuple[tuple[str, Value], ...] = ()

    @property
    def symbol(self) -> str:
        return OPERATORS[self.operator].sliders[self.setting].symbol

    def settings_at(self, value: float) -> dict[str, Value]:
        # A cosine sees only the ratio of the two weights.
        partner = {"beta": 1 - value} if self.setting == "alpha" else {}
        return {self.setting: value, **partner, **dict(self.fixed)}


AXES = {
    "alpha": Axis("α of weighted, with β = 1 − α", "weighted", "alpha"),
    "lambda": Axis("λ of dilation, v along u", "dilation", "lambda", (("direction", "v-along-u"),)),
    "lambda-reversed": Axis("λ of dilation, u along v", "dilation", "lambda", (("direction", "u-along-v"),)),
}


@dataclass(frozen=True)
class Sweep:
    """`report` has a row for each of `values`. Nothing is cross-validated, so a peak flatters."""

    axis: Axis
    values: tuple[float, ...]
    report: Report

    def curve(self, column: str) -> tuple[list[float], list[float], list[float]]:
        """A column's score at each value, and the two ends of its interval."""
        scores = [row.scores[column] for row in self.report.rows]
        return [s.value for s in scores], [s.low for s in scores], [s.high for s in scores]

    @property
    def columns(self) -> list[str]:
        return [column for column in self.report.columns if column in self.report.rows[0].scores]

    def peak(self, column: str) -> tuple[float, float]:
        """The value with the highest score, and that score."""
        scores = self.curve(column)[0]
        best = int(np.nan_to_num(scores, nan=-2).argmax())
        return self.values[best], scores[best]


def sweep(
    space: Space, data: DataSet, axis: Axis, progress: Progress = SILENT, measure: str = "spearman"
) -> Sweep:
    require_operators(data)
    slider = OPERATORS[axis.operator].sliders[axis.setting]
    values = np.linspace(slider.low, slider.high, _STEPS).round(6).tolist()
    settings = EvaluationSettings(measure=measure)
    progress.stage(f"Sweeping {axis.symbol}", len(values))
    methods = []
    for value in values:
        found = predict(space, data, {axis.operator: axis.settings_at(value)}, settings, SILENT)
        methods += [method for method in found.methods if method.method == axis.operator]
        progress.advance()
    report = score(data, {"This space": replace(found, methods=tuple(methods))}, settings, progress)
    return Sweep(axis, tuple(values), report)
