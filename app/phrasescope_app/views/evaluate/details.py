"""What lies behind one score: a plot, the cases that the model gets most wrong, and the unknown words."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Signal

from phrasescope.arrays import Floats
from phrasescope.composition.operators import OPERATORS
from phrasescope.evaluation.comparing import (
    Difference,
    difference,
    phrase_ranks,
    rated_cases,
    share_within,
    wrong_answers,
)
from phrasescope.evaluation.report import unknown_words
from phrasescope.reading.data_sets import Analogies, HeldOutPhrases, Phrase, Question, Rated, Ratings
from phrasescope.reading.source import Kind
from phrasescope.text.word_classes import RELATIONS
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ComposePhrase, ExploreQuery, Request
from phrasescope_app.state.operators import operator_series
from phrasescope_app.theme import TIGHT
from phrasescope_app.views.evaluate.grid import Spot
from phrasescope_app.views.evaluate.page import group_title, heading, method_title, row_title, sentence_case
from phrasescope_app.widgets.basics import STRETCH, DropDown, Segments, column, label, row, stack
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import export_button, name_origin
from phrasescope_app.widgets.painting import rounded
from phrasescope_app.widgets.plot import Curve, Plot
from phrasescope_app.widgets.point_map import Axes, Link, Mark, PointMap


class CasePlot(PointMap):
    case_chosen = Signal(int)

    def __init__(self, name: str, x: str, y: str, named: int = 0) -> None:
        super().__init__(name)
        self._named = named
        self._names: Sequence[str] = ()
        self.set_axes(Axes(x, y, ticks=True))
        self.set_label_size(0)
        self.point_clicked.connect(self.case_chosen)
        self.mark_clicked.connect(self.case_chosen)

    def show_cases(
        self, positions: Floats, names: Sequence[str], method: str, trend: Sequence[tuple[float, float]] = ()
    ) -> None:
        self._names = names
        series = operator_series(method)
        marks = [
            Mark((x, y), name, series)
            for (x, y), name in zip(positions[: self._named].tolist(), names, strict=False)
        ]
        self.show_points(positions, names)
        self.show_marks(marks, [Link(start, end, series, "trend") for start, end in pairwise(trend)])

    def point_out(self, case: int) -> None:
        if case < len(self._names):
            self.highlight(self._names[case])


class _Differing(DataTable):
    _found: Difference | None = None

    def show_difference(self, found: Difference | None) -> None:
        self._found = found
        self.set_lines(2)
        header, *cases = found.cases if found else [[]]
        rows = [[Cell(name, str(name).replace(" – ", "\n"), str(name)), *rest] for name, *rest in cases]
        # The last two name the rows, and a space's name is the user's.
        titles = [*map(heading, map(str, header[:-2])), *map(sentence_case, map(str, header[-2:]))]
        self.show_rows(titles, rows)

    def table(self) -> list[Sequence[object]]:
        return self._found.table() if self._found else []


class Details(Card):
    def __init__(self, state: AppState) -> None:
        self.points = CasePlot(tr("Model against people"), tr("People's mean rating"), tr("Cosine"))
        self.ranks = Plot(tr("Ranks of the observed phrases"))
        self.cases = DataTable(tr("Worst cases"))
        self.unknown = DataTable(tr("Unknown words"))
        self.lists = Segments({"cases": tr("Worst cases"), "unknown": tr("Unknown")})
        self.caption = label(role="caption", wrap=True)
        self.rivals, self.outcome = DropDown(tr("Test against")), label(wrap=True)
        self.differing = _Differing(tr("Where they differ most"))
        self._heading = label(role="caption")
        self._lists = (self.cases, self.unknown, self.differing)
        self._plots, self._tables = stack(self.points, self.ranks), stack(*self._lists)
        self._exports = {each: export_button(each) for each in (self.points, self.ranks, *self._lists)}
        tools = row(self.lists, self._heading, STRETCH, *map(self._exports.__getitem__, self._lists))
        content = column(
            self.caption, self.rivals, self.outcome, (self._plots, 6), tools, (self._tables, 5), gap=TIGHT
        )
        super().__init__("", content, self._exports[self.points], self._exports[self.ranks])
        self._state = state
        self.spot: Spot | None = None
        self._requests: list[Request] = []
        self.ranks.label_axes(tr("Rank of the observed phrase"), tr("Share within it"))
        self.ranks.set_ticks("bottom", {power: f"{10**power:,}" for power in range(9)})
        self.lists.chosen.connect(self._show_list)
        self.points.case_chosen.connect(self._open)
        self.cases.chosen.connect(self._open)
        self.differing.chosen.connect(self._open)
        self.rivals.activated.connect(lambda: self.spot and self.show_spot(self.spot))
        self.cases.setMouseTracking(True)
        self.cases.entered.connect(lambda index: self.points.point_out(index.row()))
        self._show_list("cases")

    def show_spot(self, spot: Spot) -> None:
        self.spot = spot
        report, data = spot.report, spot.report.data
        parts = [
            method_title(spot.row.method),
            group_title(spot.column) * (spot.column != report.summary),
            spot.row.space,
        ]
        self.title.setText(" · ".join(filter(None, parts)))
        self.caption.setText(_caption(spot))
        plot = (
            None if isinstance(data, Analogies) else self.points if isinstance(data, Ratings) else self.ranks
        )
        self._plots.setVisible(plot is not None)
        self._plots.setCurrentWidget(plot or self.points)
        for each in (self.points, self.ranks):
            self._exports[each].setVisible(each is plot)
        self.points.show_cases(np.zeros((0, 2)), [], "")
        self.cases.set_lines(2 if isinstance(data, Analogies) else 1)
        if isinstance(data, Ratings):
            self._show_ratings(spot, data)
        elif isinstance(data, Analogies):
            self._show_analogies(spot, data)
        else:
            self._show_ranks(spot, data)
        lacking = [
            (word, space, count) for space in report.unknown for word, count in unknown_words(report, space)
        ]
        self.unknown.show_rows([tr("Unknown"), tr("In space"), tr("Items lost")], lacking)
        self.lists.buttons["unknown"].setText(tr("Unknown ({:,})", len(lacking)))
        self.lists.buttons["unknown"].setEnabled(bool(lacking))
        if not lacking:
            self.lists.set_current("cases")
        name_origin(data.columns, report.command("--table=items"), self.points, self.ranks, self.cases)
        self._test(spot)

    def _test(self, spot: Spot) -> None:
        """Against the chosen rival, which stays as the selection moves."""
        report, jobs = spot.report, self._state.jobs
        others = [each for each in report.ranked(spot.column) if spot.column in each.scores]
        rivals = {f"{each.method} in {each.space}": each for each in others}
        self.rivals.offer(
            {"": tr("Test against…")}
            | {key: tr("Against {}", row_title(report, each)) for key, each in rivals.items()}
        )
        rival = rivals.get(self.rivals.currentData())
        is_testing = rival is not None and rival is not spot.row
        self.rivals.setVisible(len(rivals) > 1)
        self.lists.setVisible(not is_testing)
        for part in (self.outcome, self._heading):
            part.setVisible(is_testing)
        self._show_list("differing" if is_testing else self.lists.current)
        jobs.drop(self)
        if rival and is_testing:
            self._plots.hide()
            for each in (self.points, self.ranks):
                self._exports[each].hide()
            self.outcome.setText(tr("Testing…"))
            self.differing.show_difference(None)
            work = partial(difference, report, spot.row, rival, spot.column)
            jobs.query(
                self,
                work,
                partial(self._show_test, spot),
                lambda error: self.outcome.setText(tr_engine(str(error))),
            )

    def _show_test(self, spot: Spot, found: Difference) -> None:
        data = spot.report.data
        unit = (
            tr("percentile")
            if isinstance(data, Ratings)
            else tr("answer")
            if isinstance(data, Analogies)
            else tr("rank")
        )
        self.outcome.setText(tr_engine(repr(found)))
        self._heading.setText(tr("Where they differ most, by {}", unit))
        self.differing.show_difference(found)
        items = {" – ".join(item.texts): item for item in data.items}
        self._requests = [_request(spot, items[str(case[0])]) for case in found.cases[1:]]

    def _show_list(self, name: str) -> None:
        shown = {"cases": self.cases, "unknown": self.unknown, "differing": self.differing}[name]
        self._tables.setCurrentWidget(shown)
        for table in self._lists:
            self._exports[table].setVisible(table is shown)

    def _show_ratings(self, spot: Spot, data: Ratings) -> None:
        cases = rated_cases(data, spot.score)
        is_literalness = data.kind == "compound literalness"
        names = [case.item.first if is_literalness else " – ".join(case.item.texts) for case in cases]
        self._requests = [_request(spot, case.item) for case in cases]
        self.points.show_cases(
            np.array([(case.people, case.model) for case in cases]), names, spot.row.method
        )
        rows = [
            (
                Cell(name, tip=name),
                Cell(round(case.people, 3), f"{case.people:.1f}"),
                Cell(round(case.model, 4), rounded(case.model)),
            )
            for name, case in zip(names, cases, strict=True)
        ]
        self.cases.show_rows(
            [tr("Compound") if is_literalness else tr("Pair"), tr("People"), tr("Model")], rows
        )

    def _show_analogies(self, spot: Spot, data: Analogies) -> None:
        wrong = wrong_answers(data, spot.row, spot.score)
        self._requests = [_request(spot, q) for q, _ in wrong]
        asked = [f"{q.a} : {q.b} = {q.c} : ?" for q, _ in wrong]
        rows = [
            (Cell(text, text.replace(" = ", "\n"), text), q.answer, given)
            for text, (q, given) in zip(asked, wrong, strict=True)
        ]
        self.cases.show_rows([tr("Question"), tr("Expected"), tr("Given")], rows)

    def _show_ranks(self, spot: Spot, data: HeldOutPhrases) -> None:
        ranked = phrase_ranks(data, spot.score)
        self._requests = [_request(spot, phrase) for phrase, _ in ranked]
        self.cases.show_rows([tr("Phrase"), tr("Rank")], [(phrase.text, rank) for phrase, rank in ranked])
        curves = []
        for each in spot.report.rows:
            is_baseline = (each.space, each.method) == (spot.row.space, "additive")
            if (each is spot.row or is_baseline) and spot.column in each.scores:
                ranks, shares = share_within(each.scores[spot.column])
                series, name = operator_series(each.method), method_title(each.method)
                curves.append(Curve(np.log10(ranks).tolist(), shares, series, name))
        self.ranks.show_curves(curves)

    def _open(self, case: int) -> None:
        """In the space that the score came from."""
        assert self.spot
        for entry in self._state.library.entries(Kind.SPACE):
            if entry.name == self.spot.row.space and entry != self._state.space_entry:
                self._state.open_space(entry)
        self._state.request(self._requests[case])


def _request(spot: Spot, item: Rated | Question | Phrase) -> Request:
    if isinstance(item, Question):
        return ExploreQuery(f"{item.b} - {item.a} + {item.c}")
    if isinstance(item, Phrase):
        return _composing(spot, item.text, None, item.group)
    is_literalness = spot.report.data.kind == "compound literalness"
    if spot.report.data.kind == "word similarity":
        return ExploreQuery(item.first)
    return _composing(spot, item.first, None if is_literalness else item.second, item.group)


def _composing(spot: Spot, phrase: str, other: str | None, group: str) -> ComposePhrase:
    method = spot.row.method
    return ComposePhrase(
        phrase, other, group if group in RELATIONS else None, method if method in OPERATORS else None
    )


def _caption(spot: Spot) -> str:
    score, report = spot.score, spot.report
    text = tr("No score") if math.isnan(score.value) else f"{tr_engine(report.measure)} {score.value:.3f}"
    if math.isfinite(score.low):
        text += tr(" ({:.3f} to {:.3f})", score.low, score.high)
    text = tr(
        "{}{} on {:,} of {:,}.", text[0].upper(), text[1:], len(score.items), report.totals[spot.column]
    )
    if score.chosen and spot.row.cross_validated:
        text += tr(" The plot uses the setting that is best on all items: {}.", score.chosen)
    return (
        f"{tr_engine(OPERATORS[spot.row.method].summary)}\n{text}" if spot.row.method in OPERATORS else text
    )
