"""Pair mode: two phrases in one space, or one phrase in two spaces, under every operator."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from phrasescope.composition.comparison import shared_neighbours, similarity
from phrasescope.composition.operators import OPERATORS
from phrasescope.composition.phrases import example_phrases
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope.spaces.expressions import bracketed, leaves
from phrasescope.spaces.space import Space
from phrasescope_app.language import listed, tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.operators import OperatorChoice, operator_colour, operator_series
from phrasescope_app.theme import GAP, TIGHT, blend, theme
from phrasescope_app.views.compose.phrases import (
    LEARNING,
    Choice,
    Fitter,
    Outcome,
    PhraseTaker,
    encoder_remedy,
)
from phrasescope_app.widgets.basics import STRETCH, ElidedLabel, button, column, label, panel, row, tooltip
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.neighbour_list import ROW_HEIGHT, NeighbourList
from phrasescope_app.widgets.painting import Canvas, draw_text, fill_rounded, rounded

_NEIGHBOURS = 10
_TITLE_WIDTH, _FORMULA_WIDTH, _FIGURE_WIDTH = 124, 136, 58
_ANOTHER_PHRASE = ""


@dataclass(frozen=True)
class Bar:
    """A `value` from -1 to 1 and its `text`; or no value, a short text, and the `reason` in full."""

    value: float | None
    text: str
    reason: str = ""


class OperatorChart(Canvas):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Operators compared"))
        self.bars: dict[str, Bar] = {}
        self.selected = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bars(self, bars: Mapping[str, Bar], selected: str) -> None:
        self.bars, self.selected = dict(bars), selected
        self.update()

    def row_area(self, name: str) -> QRectF:
        height = min(self.height() / len(self.bars), 40)
        return QRectF(0, list(self.bars).index(name) * height, self.width(), height)

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 17 * len(OPERATORS.names))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if name := self._name_at(event.position()):
            self.picked.emit(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        names = list(self.bars)
        if step and self.selected in names:
            self.picked.emit(names[(names.index(self.selected) + step) % len(names)])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (name := self._name_at(QPointF(event.pos()))):
            QToolTip.showText(
                event.globalPos(), tooltip(self.bars[name].reason or tr_engine(OPERATORS[name].summary))
            )
            return True
        return super().event(event)

    def paint(self, painter: QPainter) -> None:
        lowest = min([0.0, *(bar.value for bar in self.bars.values() if bar.value is not None)])
        for name in self.bars:
            self._paint_row(painter, name, lowest)

    def _name_at(self, position: QPointF) -> str | None:
        return next((name for name in self.bars if self.row_area(name).contains(position)), None)

    def _paint_row(self, painter: QPainter, name: str, lowest: float) -> None:
        colours, operator, bar, area = theme.colours, OPERATORS[name], self.bars[name], self.row_area(name)
        if name == self.selected:
            shade = colours.accent_soft if self.hasFocus() else blend(colours.surface, colours.hover, 0.6)
            fill_rounded(painter, area, shade, 6)
        area.adjust(8, 0, -8, 0)
        text, muted = (colours.faint,) * 2 if bar.value is None else (colours.text, colours.muted)
        draw_text(painter, area, tr_engine(operator.title), text, bold=name == self.selected)
        area.adjust(_TITLE_WIDTH, 0, 0, 0)
        if area.width() > 2 * _FORMULA_WIDTH:
            cell = QRectF(area.left(), area.top(), _FORMULA_WIDTH - TIGHT, area.height())
            draw_text(painter, cell, tr_engine(operator.formula), muted, size=12)
            area.adjust(_FORMULA_WIDTH, 0, 0, 0)
        if bar.value is None:
            draw_text(painter, area, bar.text, colours.faint, size=12)
            return
        draw_text(painter, area, bar.text, text, size=12, align=Qt.AlignmentFlag.AlignRight)
        track = QRectF(area.left(), area.center().y() - 5, area.width() - _FIGURE_WIDTH, 10)
        fill_rounded(painter, track, colours.hover, 3)
        unit = track.width() / (1 - lowest)
        filled = QRectF(track.left() - lowest * unit, track.top(), bar.value * unit, track.height())
        fill_rounded(painter, filled.normalized(), operator_colour(name), 3)


class PairMode(PhraseTaker):
    TITLE = tr("Pair")
    DOING = tr("Comparing")

    def __init__(self, state: AppState, fitter: Fitter) -> None:
        super().__init__(state, fitter, tr("Pair"), tr("A phrase"), tr("Another phrase"))
        self._sides: list[Outcome] = []
        # Of `_sides`, which stay on screen while the controls ask for something that fails.
        self._is_across_spaces = False
        self._selected = "additive"
        self.against = Choice(tr("Compare with another phrase, or across spaces"), self._rivals())
        self.tools = panel(row((self.edits[0], 1), self.against, (self.edits[1], 1), self.reading_tools))

        self.chart = OperatorChart()
        self.fit = button(tr("Fit the rest"), self._fit_all, "link")
        self.get_encoder = button("", self._get_encoder, "link")
        self._chart_card = Card("", self.chart, self.fit, self.get_encoder, exports=self.chart)
        self.get_encoder.hide()
        self.fit.hide()
        self.lists = [
            NeighbourList(tr("{} neighbours", side), scroll_bar=False) for side in (tr("First"), tr("Second"))
        ]
        self._names = [ElidedLabel(role="heading") for _ in self.lists]
        self._summary, self.remark = label(role="muted", wrap=True), label(role="muted", wrap=True)
        for name in self._names:
            name.setFixedHeight(20)
        sides = [
            (column(name, (each, 1), gap=TIGHT), 1)
            for name, each in zip(self._names, self.lists, strict=True)
        ]
        lists = panel(row(*sides, gap=GAP))
        lists.setMaximumHeight(20 + TIGHT + _NEIGHBOURS * ROW_HEIGHT)
        self._lists_card = Card("", column(self._summary, (lists, 100), self.remark, STRETCH))
        self.lay_out(row((self._chart_card, 4), (self._lists_card, 3), gap=GAP))

        for each, other in (self.lists, self.lists[::-1]):
            each.hovered.connect(other.highlight)
            each.chosen.connect(state.follow_link)
        self.against.changed.connect(self.take_phrases)
        self.chart.picked.connect(self._select)
        self.follow(state.library.changed)
        self.keep("phrases", lambda: [edit.asked for edit in self.edits], self._type)
        self.keep("space", lambda: self.against.value, self._set_rival)
        self.keep("selected", lambda: self._selected, lambda name: self._select(OPERATORS[name].name))

    def refresh(self) -> None:
        self.against.offer(self._rivals())
        space, library, reading = self.space, self.state.library, self.reading(OPERATORS.names)
        rival, asked = library.find(self.against.value), [edit.asked for edit in self.edits]
        self.edits[1].setVisible(rival is None)

        def work(progress: Progress) -> list[Outcome]:
            first, second = (
                example_phrases(space)[side] if typed is None else typed for side, typed in enumerate(asked)
            )
            other = (library.load_space(rival, progress), first) if rival else (space, second)
            return [
                reading.compose(*side, _NEIGHBOURS, "words", progress) for side in ((space, first), other)
            ]

        self.ask((asked, reading, self.against.value), work, partial(self._show, rival))

    def forget(self) -> None:
        self._sides = []

    def _type(self, phrases: list[str | None]) -> None:
        for edit, typed in zip(self.edits, phrases, strict=False):
            edit.ask(typed)

    def _set_rival(self, id: object) -> None:
        self.against.offer(self._rivals())
        self.against.set_value(id)

    def _rivals(self) -> dict[str, str]:
        spaces = self.state.library.entries(Kind.SPACE)
        return {_ANOTHER_PHRASE: tr("against a phrase")} | {
            entry.id: tr("against {}", entry.name) for entry in spaces
        }

    def _show(self, rival: Entry | None, sides: list[Outcome]) -> None:
        self._sides, self._is_across_spaces = sides, rival is not None
        home, phrases = self.space_name, [bracketed(side.written) for side in sides]
        if rival:
            self.heading = tr("“{}” in {} and in {}", phrases[0], home, rival.name)
            self._chart_card.title.setText(tr("Nearest neighbours that the two spaces share"))
        else:
            self.heading = tr("“{}” against “{}” in {}", phrases[0], phrases[1], home)
            one, other = (leaves(side.phrase) for side in sides)
            is_reordered = one != other and sorted(one) == sorted(other)
            meaning = (
                tr("Similarity: 1 is blind to word order")
                if is_reordered
                else tr("Similarity of the two phrases")
            )
            self._chart_card.title.setText(meaning)
            self.edits[1].show_example(phrases[1])
        remedy = encoder_remedy(self.state, self.space)
        self.get_encoder.setText(remedy[0] if remedy else "")
        self.get_encoder.setVisible(bool(remedy))
        self.edits[0].show_example(phrases[0])
        for title, name in zip(self._names, (home, rival.name) if rival else phrases, strict=True):
            title.setText(name)
        relations = {result.relation for side in sides for result in side.results.values()}
        self.show_reading(relations, any(side.can_fold for side in sides))
        for task in self._unfitted():
            if self.fitter.why_not_fitted(*task) is None:
                self.fitter.fit(*task)
        self._select(self._selected)

    def _select(self, name: str) -> None:
        self._selected = name
        if not self._sides:
            return
        bars = {each: self._bar(each) for each in OPERATORS.names}
        self.chart.show_bars(bars, name)
        self.fit.setVisible(any(self.fitter.why_not_fitted(*task) for task in self._unfitted()))
        self._lists_card.title.setText(tr("{}: nearest neighbours", OPERATORS[name].title))
        self._summary.setText(tr_engine(OPERATORS[name].summary))
        for side, shown in zip(self._sides, self.lists, strict=True):
            shown.series = operator_series(name)
            shown.show_neighbours(side.results[name].neighbours if name in side.results else [])
        shared = shared_neighbours(*(shown.neighbours for shown in self.lists))
        in_both = tr("all of them") if len(shared) == _NEIGHBOURS else listed(shared) or tr("none")
        self.remark.setText(bars[name].reason or tr("In both lists: {}.", in_both))

    def _bar(self, name: str) -> Bar:
        choice = self.state.operators.choice(name)
        for side in self._sides:
            if reason := tr_engine(side.unavailable.get(name, "")):
                if not choice.operator.takes(side.space):
                    return Bar(None, tr("too many dimensions"), reason)
                lacks_phrases = choice.operator.needs_phrases and not side.space.phrases
                lack = tr("not downloaded") if name == "encoder" else tr("not available")
                return Bar(None, tr("needs observed phrases") if lacks_phrases else lack, reason)
        for side in self._sides:
            if side.lacks_fit(name):
                why_not = self.fitter.why_not_fitted(side.space, choice)
                return (
                    Bar(None, tr("not fitted"), why_not) if why_not else Bar(None, tr("fitting…"), LEARNING)
                )
            if side.results[name].code is None:
                return Bar(None, tr("not observed"), tr_engine(side.results[name].remark))
        first, second = (side.results[name] for side in self._sides)
        if not self._is_across_spaces:
            value = similarity(first, second)
            assert value is not None
            return Bar(value, rounded(value, 3))
        count = len(shared_neighbours(first.neighbours, second.neighbours))
        return Bar(count / _NEIGHBOURS, tr("{} of {}", count, _NEIGHBOURS))

    def _unfitted(self) -> list[tuple[Space, OperatorChoice]]:
        return [
            (side.space, self.state.operators.choice(name))
            for name in OPERATORS.names
            for side in self._sides
            if side.lacks_fit(name) and not any(name in s.unavailable for s in self._sides)
        ]

    def _get_encoder(self) -> None:
        if remedy := encoder_remedy(self.state, self.space):
            remedy[1]()

    def _fit_all(self) -> None:
        for task in self._unfitted():
            self.fitter.fit(*task)
        self._select(self._selected)
