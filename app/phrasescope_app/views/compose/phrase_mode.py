"""Phrase mode: one phrase, a column for each operator, and all of them in one plot."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtWidgets import QWidget

from phrasescope.composition.comparison import (
    Composed,
    Inspection,
    Plane,
    Survivors,
    closeness,
    compose,
    halves,
    inspect,
    surviving_contexts,
    swapped,
)
from phrasescope.composition.operators import OPERATORS
from phrasescope.composition.phrases import Phrase, example_phrases, relation_of
from phrasescope.progress import Progress
from phrasescope.spaces.expressions import bracketed
from phrasescope.spaces.search import Among
from phrasescope_app.language import listed, tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.operators import OperatorChoice, operator_series
from phrasescope_app.theme import GAP, MARGIN, TIGHT
from phrasescope_app.views.compose.column_board import ColumnBoard, OperatorColumn
from phrasescope_app.views.compose.phrases import (
    LEARNING,
    Choice,
    Fitter,
    Outcome,
    PhraseTaker,
    encoder_remedy,
)
from phrasescope_app.views.compose.plane_plot import PlanePlot, Point
from phrasescope_app.views.library_panel import find_phrases
from phrasescope_app.widgets.basics import STRETCH, button, column, label, panel, row, tooltip
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.heat_map import ValueGrid
from phrasescope_app.widgets.neighbour_list import ROW_HEIGHT, NeighbourList

_NEIGHBOURS = 20
_UNCHANGED = 0.9995
_LISTS = {
    "words": tr("Words"),
    "phrases": tr("Phrases"),
    "both": tr("Words and phrases"),
    "contexts": tr("Contexts"),
}
_ABOUT_THE_PLOT = tr(
    "Each unit vector, projected onto the plane of u and v. A weighted sum of the two lies on the "
    "arc; the nearer a point is to the origin, the more of it lies outside the plane."
)


class Inspector(Card):
    def __init__(self, state: AppState) -> None:
        self.use = button(
            tr("Use in Explore"), role="link", tip=tr("Compose phrases this way in Explore and Parse.")
        )
        self.likeness = NeighbourList(tr("Likeness"), scroll_bar=False)
        self.likeness.setFixedHeight(4 * ROW_HEIGHT)
        self.strips = ValueGrid("uvp")
        self.strips.setMinimumSize(120, 3 * ROW_HEIGHT)
        make_exportable(self.strips, tr("Values"))
        self._values_title = label(tr("Values"), "caption")
        self.rank, self.order = label(wrap=True), label(wrap=True)
        likeness = column(label(tr("Likeness of p to"), "caption"), self.likeness, gap=2)
        values = column(self._values_title, self.strips, STRETCH, gap=2)
        figures = row((likeness, 1), (values, 1), gap=MARGIN)
        self._content = panel(column(figures, column(self.rank, self.order, gap=2), STRETCH, gap=TIGHT))
        super().__init__("", self._content, self.use)
        self.body.setContentsMargins(GAP, TIGHT, GAP, TIGHT)
        self.body.setSpacing(0)
        self.header.addStrut(28)
        self._targets: dict[str, str] = {}
        self.likeness.chosen.connect(lambda text: state.follow_link(self._targets[text]))

    def show_nothing(self, title: str) -> None:
        self.title.setText(title)
        self.likeness.show_neighbours([])
        self.strips.show_rows(())
        self.rank.setText(tr("This operator has no result for this phrase."))
        self.order.clear()

    def show_inspection(self, result: Composed, written: Phrase, found: Inspection) -> None:
        operator, space = result.composer.operator, result.composer.space
        whole, mirrored = bracketed(written), bracketed(swapped(written))
        u, v = map(bracketed, halves(written))
        rows = [
            (f"u = {u}", u, found.to_u),
            (f"v = {v}", v, found.to_v),
            (tr("observed {}", whole), whole, found.to_observed),
            (tr("swapped: {}", mirrored), mirrored, found.to_swapped),
        ]
        self._targets = {text: target for text, target, _ in rows}
        self.title.setText(tr("{}: {}", tr_engine(operator.title), whole))
        self.likeness.series = operator_series(operator.name)
        self.likeness.show_neighbours([(text, value) for text, _, value in rows if value is not None])
        self.strips.show_rows(found.strips)
        self._values_title.setText(tr_engine(operator.codes.caption))
        self.rank.setText(_rank_sentence(found, len(space.phrases or ())))
        self.rank.setVisible(bool(self.rank.text()))
        self.order.setText(_order_sentence(found))


def _rank_sentence(found: Inspection, count: int) -> str:
    if found.observed_rank is None and found.occurrences:
        return tr("The corpus has this phrase {:,} times.", found.occurrences)
    if found.observed_rank is None:
        return (
            tr("The phrase is not observed, so p cannot be checked against it.")
            if found.occurrences == 0
            else ""
        )
    caution = tr(" (it was in the fit)") if found.was_learned_from else ""
    return tr("Seen from p, the observed phrase ranks {:,} of {:,}{}.", found.observed_rank, count, caution)


def _order_sentence(found: Inspection) -> str:
    if found.to_swapped is None:
        return tr("With its words swapped, the phrase is not observed.")
    if found.to_swapped > _UNCHANGED:
        return tr("Swapping the words changes nothing.")
    if not found.gained_by_swapping:
        return tr("Swapping the words moves p, but its ten nearest stay the same.")
    return tr("Swapping the words brings in {}.", listed(found.gained_by_swapping[:3]))


class _Board(NamedTuple):
    outcome: Outcome
    relation: str
    survivors: dict[str, Survivors | None]
    plane: Plane


class PhraseMode(PhraseTaker):
    TITLE = tr("Phrase")
    DOING = tr("Composing")

    def __init__(self, state: AppState, fitter: Fitter) -> None:
        super().__init__(
            state,
            fitter,
            tr("Operators side by side"),
            tr("A phrase, such as black hair or (red wine) glass"),
        )
        self._board: _Board | None = None
        self.edit = self.edits[0]
        self.listing = Choice(tr("What the columns list"), _LISTS)
        self.board = ColumnBoard(state)
        self.tools = panel(
            row(
                (self.edit, 1),
                row(self.reading_tools, self.listing, self.board.chooser, gap=0),
            )
        )

        self.plot, self.inspector = PlanePlot(), Inspector(state)
        self.plot.setToolTip(tooltip(_ABOUT_THE_PLOT))
        plot_card = Card(tr("The plane of u and v"), self.plot, exports=self.plot)
        plot_card.body.setContentsMargins(GAP, 6, GAP, 4)
        plot_card.body.setSpacing(0)
        self._lower = panel(row((plot_card, 1), (self.inspector, 1), gap=GAP))
        self.lay_out(column((self.board, 11), (self._lower, 8)))

        self.keep("phrase", lambda: self.edit.asked, self.edit.ask)
        self.keep_menu("list", self.listing)
        self.keep("columns", lambda: list(self.board.columns), self.board.show_columns)
        self.keep("selected", lambda: self.board.selected, self.board.add)
        self.follow(self.board.columns_changed)
        self.board.selection_changed.connect(self._inspect)
        self.inspector.use.clicked.connect(lambda: state.operators.choose(self.board.selected))
        self.plot.picked.connect(self.board.select)
        state.operators.settings_changed.connect(self._follow_settings)
        state.operators.changed.connect(self._show_use)

    def refresh(self) -> None:
        space, typed, reading = self.space, self.edit.asked, self.reading(self.board.columns)
        needs = {"phrases": space.phrases, "both": space.phrases, "contexts": space.contexts}
        self.listing.offer(_LISTS, [key for key, needed in needs.items() if not needed])
        among = self._among()

        def work(progress: Progress) -> _Board:
            text = example_phrases(space)[0] if typed is None else typed
            found = reading.compose(space, text, _NEIGHBOURS, among, progress)
            survivors = {name: surviving_contexts(each, _NEIGHBOURS) for name, each in found.results.items()}
            relation = reading.relation or relation_of(found.vocabulary, found.phrase)
            return _Board(found, relation, survivors, Plane(found.vocabulary, found.phrase))

        if self.ask((typed, reading, self.listing.value), work, self._show):
            self.drop("inspect")

    def forget(self) -> None:
        self._board = None

    def figure_parts(self) -> list[QWidget]:
        """Columns that are scrolled out of sight too."""
        return [self.board.page, self._lower]

    def _among(self) -> Among:
        return "words" if self.listing.value == "contexts" else cast(Among, self.listing.value)

    def _show(self, board: _Board) -> None:
        self._board, outcome = board, board.outcome
        self.heading = tr("“{}” in {}", bracketed(outcome.written), self.space_name)
        self.edit.show_example(bracketed(outcome.phrase))
        self.show_reading({board.relation}, outcome.can_fold)
        for name, shown in self.board.columns.items():
            self._show_column(name, shown, board)
        places = {
            name: board.plane.place(each) for name, each in outcome.results.items() if each.code is not None
        }
        ends = zip(map(bracketed, halves(outcome.written)), (board.plane.u, board.plane.v), strict=True)
        self.plot.show_points(list(ends), places)
        self._inspect()

    def _show_column(self, name: str, shown: OperatorColumn, board: _Board) -> None:
        space, choice = self.space, self.state.operators.choice(name)
        result = board.outcome.results.get(name)
        origin = (
            tr("fitted")
            if result and result.composer.fit
            else tr("default")
            if choice.operator.sliders
            else ""
        )
        shown.show_settings(choice.settings, origin)
        shown.show_closeness(closeness(result, board.outcome.results.get("encoder")) if result else None)
        if result:
            shown.show_result(result, board.survivors[name], self.listing.value == "contexts")
        elif choice.operator.takes(space) and choice.operator.needs_phrases and not space.phrases:
            reason = tr(
                "This needs observed phrases, and the space has none. They can be taken from any corpus."
            )
            shown.show_notice(reason, (tr("Choose a corpus…"), partial(find_phrases, self.state, self)))
        elif (
            name == "encoder" and choice.operator.takes(space) and (get := encoder_remedy(self.state, space))
        ):
            shown.show_notice(
                tr("The encoder is not on this computer yet."),
                (get[0].replace(tr(" the encoder"), ""), get[1]),
            )
        elif name in board.outcome.unavailable:
            shown.show_notice(tr_engine(board.outcome.unavailable[name]))
        elif why_not := self.fitter.why_not_fitted(space, choice):
            shown.show_notice(why_not, (tr("Fit now"), partial(self._fit_again, choice)))
        else:
            shown.show_notice(LEARNING)
            self.fitter.fit(space, choice)

    def _fit_again(self, choice: OperatorChoice) -> None:
        self.fitter.fit(self.space, choice)
        self.retry()

    def _inspect(self) -> None:
        name = self.board.selected
        self.plot.select(name)
        self._show_use()
        result = self._board.outcome.results.get(name) if self._board else None
        if self._board is None or result is None or result.code is None:
            self.drop("inspect")
            self.inspector.show_nothing(tr_engine(OPERATORS[name].title))
            return
        among = self._among()
        show = partial(self.inspector.show_inspection, result, self._board.outcome.written)
        self.query("inspect", lambda _: inspect(result, among), show)

    def _show_use(self) -> None:
        name = self.board.selected
        is_chosen = name == self.state.operators.chosen.operator.name
        self.inspector.use.setText(tr("Used in Explore") if is_chosen else tr("Use in Explore"))
        self.inspector.use.setEnabled(
            not is_chosen and self._board is not None and name in self._board.outcome.results
        )
        self.inspector.use.setVisible(OPERATORS[name].in_word_space)

    def _follow_settings(self, name: str) -> None:
        """The point moves by a job of its own, so that it keeps up with a slider even in a huge space."""
        if name not in self.board.columns or not self.isVisible():
            return
        board, choice = self._board, self.state.operators.choice(name)
        if board and name in self.plot.points and choice.operator.sliders:

            def place(progress: Progress) -> Point | None:
                found = board.outcome
                composer = replace(choice.composer(found.space, progress), space=found.vocabulary)
                return board.plane.place(compose(composer, found.phrase, board.relation))

            self.query("point", place, partial(self._move_point, board, name))
        self.invalidate()

    def _move_point(self, board: _Board, name: str, point: Point | None) -> None:
        if point and board is self._board:
            self.plot.move_point(name, point)
