"""Three looks at the operators: a score against α or λ, their agreement, and the idioms that defeat them."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit

from phrasescope.api.scores import idiom_command, named_sweep
from phrasescope.composition.composer import make_composer
from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.comparing import Agreement, agreement
from phrasescope.evaluation.idioms import Idioms, find_idioms
from phrasescope.evaluation.predictions import NoPhrasesError, rebuilding_operators
from phrasescope.evaluation.report import Report
from phrasescope.evaluation.tasks import AXES, Sweep, require_operators
from phrasescope.progress import Progress
from phrasescope.reading.data_sets import DataSet
from phrasescope.spaces.space import Space
from phrasescope.text.chinese import has_chinese, plain_characters
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ComposePhrase
from phrasescope_app.views.evaluate.details import CasePlot
from phrasescope_app.views.evaluate.page import (
    Scorer,
    ScoringPage,
    group_title,
    heading,
    method_title,
    with_columns,
)
from phrasescope_app.widgets.basics import DropDown
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import name_origin
from phrasescope_app.widgets.heat_map import HeatMap
from phrasescope_app.widgets.plot import Curve, Plot

_BAND = tr(
    "The band is a 95% interval. Peaks, in brackets, are chosen on these items, so they are optimistic."
)
_AGREEMENT = tr("Spearman ρ between two operators' values for the same items.")
_LIKENESS = tr(
    "Likeness is the cosine of the observed vector and the composed one. Surprise is how far it "
    "falls below what is usual for a phrase and words that frequent, in typical deviations."
)
_WIDEST_VALUES, _SCROLL_BAR_ROOM = 440, 40
_IdiomRows = list[tuple[object, ...]]


class SweepPage(ScoringPage):
    TITLE = tr("Sweep")
    DOING = tr("Sweeping")

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.tools = self.axes = DropDown(tr("Setting to sweep"), None)
        self.axes.offer({key: tr_engine(axis.title) for key, axis in AXES.items()})
        self.keep_choice("axis", self.axes)
        self.plot, self.table = Plot(tr("Sweep")), DataTable(tr("Sweep"))
        self.lay_out_cards(
            "", self.plot, Card(tr("Values"), self.table, exports=self.table), self.measure_box()
        )

    def refresh(self) -> None:
        space, axis = self.space, AXES[self.axes.currentData()]
        measure = self.scorer.measure

        def run(_: object, data: DataSet, progress: Progress) -> Sweep:
            return named_sweep(space, data, axis, progress, measure)

        self.score(run, self._show, axis)

    def _show(self, result: Sweep) -> None:
        symbol, measure = result.axis.symbol, heading(result.report.measure)
        self.card.title.setText(tr("{} against {}", measure, result.axis.title))
        self.plot.label_axes(symbol, measure)
        self.footnote.setText(with_columns(_BAND, result.report.data))
        name_origin(result.report.data.columns, result.report.command(), self.plot, self.table)
        curves, columns = [], [[Cell(value, f"{value:g}") for value in result.values]]
        for number, name in enumerate(result.columns):
            (scores, low, high), peak = result.curve(name), result.peak(name)
            title = f"{group_title(name)} ({peak[0]:g})"
            # A small group's band would hide every curve, so the headline alone has one.
            width, band = (1.25, None) if number else (3.5, (low, high))
            curves.append(Curve(result.values, scores, number, title, width, band=band, peak=peak))
            columns.append([Cell(y, bold=x == peak[0]) for x, y in zip(result.values, scores, strict=True)])
        self.plot.show_curves(curves)
        self.table.show_rows([symbol, *map(group_title, result.columns)], list(zip(*columns, strict=True)))
        whole = sum(map(self.table.horizontalHeader().sectionSizeHint, range(len(columns))))
        self.table.setMinimumWidth(min(whole + _SCROLL_BAR_ROOM, _WIDEST_VALUES))


class AgreementPage(ScoringPage):
    TITLE = tr("Agreement")
    DOING = tr("Comparing the operators")

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.matrix = HeatMap(tr("Agreement between operators"))
        self.table = DataTable(tr("Agreement between operators"))
        pairs = Card(tr("Most alike first"), self.table, exports=self.table)
        self.lay_out_cards(tr("How far the operators agree"), self.matrix, pairs)

    def refresh(self) -> None:
        self.score(partial(self._compare, self.scorer.reporter()), self._show, self.scorer.operators)

    def _compare(
        self, score: Callable[..., Report], spaces: dict[str, Space], data: DataSet, progress: Progress
    ) -> tuple[Agreement, Report]:
        require_operators(data)
        report = score(spaces, data, progress)
        found = agreement(report, next(iter(spaces)))
        if len(found.methods) < 2:
            raise PhrasescopeError(
                "Fewer than two operators give these items different values in this space."
            )
        return found, report

    def _show(self, result: tuple[Agreement, Report]) -> None:
        found, report = result
        self.footnote.setText(with_columns(_AGREEMENT, report.data))
        name_origin(report.data.columns, report.command("--table=agreement"), self.matrix, self.table)
        self.matrix.show_matrix(list(map(method_title, found.methods)), found.matrix)
        rows = [(method_title(one), method_title(other), rho) for one, other, rho in found.pairs()]
        self.table.show_rows([tr("Operator"), tr("With"), "ρ"], rows)


class IdiomsPage(ScoringPage):
    TITLE = tr("Idioms")
    DOING = tr("Looking for idioms")
    CHOOSES_DATA = False

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.tools = self.operators = DropDown(tr("Operator"), None)
        for name in rebuilding_operators({name: {} for name in OPERATORS.names})[0]:
            self.operators.addItem(tr("Composed by: {}", OPERATORS[name].title), name)
        self.keep_choice("operator", self.operators)
        self.field = self.search = QLineEdit(placeholderText=tr("Find a word"), clearButtonEnabled=True)
        self.search.setMaximumWidth(170)
        self.search.textChanged.connect(self._filter)
        self.keep("search", self.search.text, self.search.setText)
        self.table = DataTable(tr("Idioms"))
        self.plot = CasePlot(
            tr("Likeness against frequency"), tr("log₁₀ of the count"), tr("Likeness"), named=6
        )
        self._rows: _IdiomRows = []
        self._shown: list[int] = []
        self.footnote.setText(_LIKENESS)
        self._plot_card = Card(tr("Likeness against frequency"), self.plot, exports=self.plot)
        self.lay_out_cards(tr("Phrases least like their words"), self.table, self._plot_card, self.search)
        self.plot.case_chosen.connect(self._open)
        self.table.chosen.connect(lambda at: self._open(self._shown[at]))
        self.table.setMouseTracking(True)
        self.table.entered.connect(lambda index: self.plot.point_out(self._shown[index.row()]))

    def refresh(self) -> None:
        space, operator = self.space, self.operators.currentData()

        def run(progress: Progress) -> tuple[Idioms, _IdiomRows, str]:
            if not space.phrases:
                raise NoPhrasesError
            composer = make_composer(space, operator, progress=progress)
            idioms = find_idioms(composer, progress)
            return idioms, idioms.rows(), idiom_command(composer)

        self.ask(operator, run, self._show)

    def _show(self, result: tuple[Idioms, _IdiomRows, str]) -> None:
        idioms, self._rows, command = result
        name_origin("", command, self.table, self.plot)
        self._filter()
        self._plot_card.setVisible(idioms.counts is not None)
        if idioms.counts is not None:
            self.plot.show_cases(
                idioms.positions(), idioms.phrases, self.operators.currentData(), idioms.trend()
            )

    def _filter(self) -> None:
        wanted = self.search.text().strip().lower()
        # Chinese is typed without spaces, and in either script.
        gap, forms = "" if has_chinese(wanted) else " ", {wanted, plain_characters(wanted)}
        matches = re.compile("|".join(re.escape(form.replace(" ", gap)) for form in forms)).search
        self._shown = [
            at for at, row in enumerate(self._rows) if matches(str(row[0]).lower().replace(" ", gap))
        ]
        header = [tr("Phrase"), tr("Rank"), tr("Count"), tr("Likeness"), tr("Usual"), tr("Surprise")]
        self.table.show_rows(header, [self._rows[at] for at in self._shown])

    def _open(self, at: int) -> None:
        self.state.request(ComposePhrase(str(self._rows[at][0]), operator=self.operators.currentData()))
