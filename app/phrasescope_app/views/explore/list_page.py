"""A pasted list of words: what was understood, the odd one out, and the heat map."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from phrasescope.errors import PhrasescopeError
from phrasescope.reading.word_lists import MOST_CHARACTERS, word_list_text
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.explore.answers import MOST_IN_HEAT_MAP, ListAnswer, answer_list, heat_map_of
from phrasescope_app.views.explore.map_panel import SIDE_WIDTH, MapPanel
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.views.tab import show_only
from phrasescope_app.widgets import dialogs
from phrasescope_app.widgets.basics import Segments, button, column, label, panel, row, tooltip
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.exports import add_table_save
from phrasescope_app.widgets.heat_map import HeatMap
from phrasescope_app.widgets.neighbour_list import NeighbourList

_TYPING_PAUSE_MS = 300
_NAMED = 8


class ListPage(ExplorePage):
    DOING = tr("Reading the word list")
    SHARES_INPUT = False

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self._heated: object = None
        self.answer: ListAnswer | None = None
        self.editor = QPlainTextEdit(placeholderText=tr("Paste words or phrases, a line each or with commas"))
        self.editor.setTabChangesFocus(True)
        self.editor.setAccessibleName(tr("Word list"))
        self.field = self.editor
        self.summary = label(role="caption", wrap=True)
        self.fits = NeighbourList(tr("Odd one out"), measure="cosine with the mean")
        explanation = label(tr("Cosine with the list's mean, lowest first"), "caption")
        self._odd = Card(tr("Odd one out"), column(explanation, self.fits, gap=TIGHT), exports=self.fits)
        entry = column((self.editor, 1), self.summary, gap=TIGHT)
        opener = button(
            tr("Open…"), lambda: dialogs.choose_file(self, tr("Open a word list"), self._open), "link"
        )
        side = panel(column((Card(tr("Word list"), entry, opener), 1), (self._odd, 1)))
        side.setFixedWidth(SIDE_WIDTH)

        self.figures = Segments({"map": tr("Map"), "heat": tr("Heat map")})
        self.map = MapPanel(state, model, lambda: self.answer.listed.words if self.answer else None, False)
        self.heat_map, self.grouped = HeatMap(tr("Similarity heat map")), QCheckBox(tr("Group similar words"))
        matrix = panel(row(self.heat_map))
        self._heat = Card("", matrix, self.grouped, exports=self.heat_map)
        self._heat.title.setProperty("role", "caption")
        self._heat.hide()
        add_table_save(self.heat_map, self._cosines)
        self.lay_out(row(side, (self.map, 1), (self._heat, 1), gap=GAP), self._odd, self.summary, matrix)
        entry.insertWidget(1, self.message)
        self.include(self.map)

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._take_typing)
        self.editor.textChanged.connect(self._pause.start)
        self.figures.chosen.connect(lambda figure: model.change(list_figure=figure))
        self.grouped.clicked.connect(lambda checked: model.change(grouped=checked))
        self.fits.chosen.connect(model.chosen)
        self.heat_map.name_chosen.connect(model.chosen)
        self.fits.hovered.connect(self.map.canvas.highlight)
        self.map.canvas.hovered.connect(self.fits.highlight)

    def refresh(self) -> None:
        view, answer = self.model.view, self.answer
        asked = self.space, view.word_list, self.state.operators.chosen
        if self.ask(asked, partial(answer_list, *asked), self._show) and view.word_list:
            self._show_text(view.word_list)
        is_heat = view.list_figure == "heat"
        self.figures.set_current(view.list_figure)
        self.grouped.setChecked(view.grouped)
        if self.figures.parent() is not (card := self._heat if is_heat else self.map.card):
            card.header.insertWidget(0, self.figures)
        show_only({self._heat: is_heat, self.map: not is_heat})
        if is_heat and self._heated != (answer, view.grouped):
            self._heated, count = (answer, view.grouped), len(answer.listed.words) if answer else 0
            which = (
                tr("the first {} of {:,}", MOST_IN_HEAT_MAP, count)
                if count > MOST_IN_HEAT_MAP
                else tr("the words")
            )
            self._heat.title.setText(tr("Cosines between {}", which))
            self.query(
                "heat",
                lambda _: heat_map_of(answer, view.grouped),
                lambda made: self.heat_map.show_matrix(*made),
            )

    def forget(self) -> None:
        self.answer = self._heated = None

    def _take_typing(self) -> None:
        # An emptied editor must stay empty, and not mean the example.
        self.model.change(word_list=self.editor.toPlainText()[: MOST_CHARACTERS + 1] or " ")

    def _show_text(self, text: str) -> None:
        if not self._pause.isActive() and text.strip() != self.editor.toPlainText().strip():
            # Unlike setPlainText, this leaves the earlier list within reach of Undo.
            self.editor.selectAll()
            self.editor.insertPlainText(text)
            self.editor.moveCursor(QTextCursor.MoveOperation.Start)
            self._pause.stop()

    def _open(self, path: Path) -> None:
        self.query(
            "file", lambda _: word_list_text(path), lambda text: self.model.change(word_list=text or " ")
        )

    def _show(self, answer: ListAnswer) -> None:
        self.answer, listed = answer, answer.listed
        self._show_text(answer.text)
        if listed.unknown:
            offer = {} if len(listed.words) else self.starter_offer(" ".join(listed.unknown))
            self.message.show_error(PhrasescopeError(f"Not in this space: {_some(listed.unknown)}"), offer)
        self.message.setToolTip(tooltip(", ".join(listed.unknown[:300])))
        composed = tr(" · composed: {}", _some(listed.composed)) if listed.composed else ""
        self.summary.setText(tr("{:,} found{}", len(listed.words), composed))
        odd = answer.by_fit
        self._odd.title.setText(
            tr("Odd one out: {}", odd[0].word) if odd else tr("Odd one out needs three words")
        )
        self.fits.show_neighbours(odd)
        self.invalidate()

    def _cosines(self) -> list[list[object]]:
        words, cosines = self.heat_map.names, self.heat_map.values.astype(float).round(5).tolist()
        return [["word", *words], *([word, *line] for word, line in zip(words, cosines, strict=True))]


def _some(words: tuple[str, ...]) -> str:
    more = tr(" and {:,} more", len(words) - _NAMED) if len(words) > _NAMED else ""
    return ", ".join(word[:30] for word in words[:_NAMED]) + more
