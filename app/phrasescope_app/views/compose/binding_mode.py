"""Binding mode: a sentence of roles and fillers held in one memory, and questions put to it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from math import log2

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from phrasescope.composition.binding import (
    BINDING_OPERATORS,
    CLEAN_UP_WORDS,
    MOST_PAIRS,
    PAIR_COUNTS,
    Recall,
    example_pairs,
    made_up_pairs,
    recall,
    recall_curve,
)
from phrasescope.composition.operators import OPERATORS
from phrasescope.progress import Progress
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.operators import operator_series
from phrasescope_app.theme import GAP, theme
from phrasescope_app.views.compose.mode import Mode
from phrasescope_app.widgets.basics import STRETCH, ElidedLabel, Segments, button, column, label, panel, row
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.neighbour_list import ROW_HEIGHT, NeighbourList
from phrasescope_app.widgets.plot import Curve, Plot

_SIGNS = {"tensor": "⊗", "convolution": "⊛", "spatter": "⊕"}
_CROWD = 8


_HEADER = (tr("Role"), tr("Filler"), tr("Comes back as"))
_ROLE, _FILLER, _ANSWER = range(3)


class RoleTable(QTableWidget):
    #: The user changed, added or removed a pair.
    edited = Signal()

    def __init__(self) -> None:
        super().__init__(0, len(_HEADER))
        self.recalls: Mapping[int, Recall] = {}
        self.setHorizontalHeaderLabels(_HEADER)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setEditTriggers(self.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self.itemDelegate().commitData.connect(self.edited)
        theme.changed.connect(self._write_answers)
        make_exportable(self, tr("Roles and fillers"))

    def pairs(self) -> list[tuple[str, str]]:
        return [(self._text(line, _ROLE), self._text(line, _FILLER)) for line in range(self.rowCount())]

    def table(self) -> Sequence[Sequence[object]]:
        return [_HEADER, *((*pair, self._text(line, _ANSWER)) for line, pair in enumerate(self.pairs()))]

    def show_pairs(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.setRowCount(len(pairs))
        for line, pair in enumerate(pairs):
            for cell, text in enumerate(pair):
                self.setItem(line, cell, QTableWidgetItem(text))
        if pairs and self.currentRow() < 0:
            self.setCurrentCell(0, _FILLER)

    def show_recalls(self, recalls: Mapping[int, Recall]) -> None:
        """By row; a row that is not filled in has none."""
        self.recalls = recalls
        self._write_answers()

    def next_number(self) -> int:
        """For a role called "role 4": one that no row has, even after some were removed."""
        taken = [role.rpartition(" ")[2] for role, _ in self.pairs()]
        return 1 + max(
            [self.rowCount(), *(int(number) for number in taken if re.fullmatch(r"\d{1,6}", number))]
        )

    def add_blank(self) -> None:
        line = self.rowCount()
        self.show_pairs([*self.pairs(), (tr_engine(f"role {self.next_number()}"), "")])
        self.setCurrentCell(line, _FILLER)
        self.edit(self.currentIndex())
        self.edited.emit()

    def remove_current(self) -> None:
        if self.rowCount() > 1:
            self.removeRow(self.currentRow())
            self.edited.emit()

    def _text(self, line: int, cell: int) -> str:
        item = self.item(line, cell)
        return item.text().strip() if item else ""

    def _write_answers(self) -> None:
        for line in range(self.rowCount()):
            item, found = QTableWidgetItem(), self.recalls.get(line)
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            if found:
                word = found.answers[0].word if found.answers else ""
                item.setText(f"{'✓' if found.is_right else '✗'}  {word}")
                item.setForeground(QColor(theme.colours.text if found.is_right else theme.colours.error))
            self.setItem(line, _ANSWER, item)


class RecallPlot(Plot):
    """The counts of pairs double along the axis."""

    def __init__(self) -> None:
        super().__init__(tr("Recall"), tr("Measuring…"))
        self.recalls: Mapping[str, Sequence[float]] = {}
        self._selected, self._pairs = "", 0
        self.label_axes(tr("Pairs in the sentence"), tr("Fillers recalled"))
        self.set_ticks("bottom", {power: str(2**power) for power in range(PAIR_COUNTS[-1].bit_length())})
        self.set_ticks("left", {quarter / 4: f"{quarter / 4:.0%}" for quarter in range(5)})
        self.plotItem.setRange(xRange=(0, log2(PAIR_COUNTS[-1])), yRange=(0, 1), padding=0.04)

    def show_recalls(self, recalls: Mapping[str, Sequence[float]]) -> None:
        self.recalls = recalls
        self.mark(self._selected, self._pairs)

    def mark(self, operator: str, pairs: int) -> None:
        """Bring out the operator in use, and the length of the user's own sentence."""
        self._selected, self._pairs = operator, pairs
        x = list(map(log2, PAIR_COUNTS))
        curves = [
            Curve(
                x,
                shares,
                operator_series(name),
                tr_engine(OPERATORS[name].title),
                3 if name == operator else 1.5,
            )
            for name, shares in self.recalls.items()
        ]
        if curves and pairs:
            curves.insert(0, Curve([log2(pairs)] * 2, [0, 1], width=1, plain=True, dashed=True))
        self.show_curves(curves)


class BindingMode(Mode):
    TITLE = tr("Binding")
    DOING = tr("Binding")

    def __init__(self, state: AppState) -> None:
        super().__init__(state, tr("Binding"))
        self._is_example = True
        self.operator = Segments({name: tr_engine(OPERATORS[name].title) for name in BINDING_OPERATORS})
        self.operator.set_current("spatter")
        self.formula = ElidedLabel(role="muted")
        self.tools = panel(row(self.operator, (self.formula, 1), gap=GAP))

        self.field = self.table = RoleTable()
        self.score = label(role="muted", wrap=True)
        self.table.setToolTip(tr("Select a row to ask about its role. Click it again to edit."))
        add = button(tr("Add a pair"), self.table.add_blank)
        crowd = button(tr("Add {} at random", _CROWD), self._crowd)
        again = button(tr("Start again"), partial(self._set_pairs, None), "link")
        remove = button(tr("Remove"), self.table.remove_current, "link", tr("Remove the selected pair"))
        editing = column((self.table, 1), self.score, row(add, crowd, STRETCH, again))
        self.answers = NeighbourList(tr("Answers"))
        self.answers.setFixedHeight(5 * ROW_HEIGHT)
        self.question = Card("", self.answers, exports=self.answers)
        self.plot = RecallPlot()
        about = tr("Random sentences; each answer is the nearest of {:,} words.", CLEAN_UP_WORDS)
        curves = column((self.plot, 1), label(about, "caption", wrap=True), gap=2)
        right = column(self.question, (Card(tr("Recall as the memory fills"), curves, exports=self.plot), 1))
        self.lay_out(
            row((Card(tr("The sentence"), editing, remove), 4), (right, 5), gap=GAP),
            self.question,
            self.score,
        )

        self.follow(self.operator.chosen)
        self.keep("operator", lambda: self.operator.current, self.operator.set_current)
        self.keep(
            "pairs",
            lambda: None if self._is_example else list(map(list, self.table.pairs())),
            self._set_pairs,
        )
        self.message.corrected.connect(self._correct)
        self.table.edited.connect(self._take_pairs)
        self.table.currentCellChanged.connect(self._answer)
        self.answers.chosen.connect(state.follow_link)

    def refresh(self) -> None:
        space, operator = self.space, self.operator.current
        if self._is_example:
            self.table.show_pairs(_translated(example_pairs(space)))
        complete = {position: pair for position, pair in enumerate(self.table.pairs()) if all(pair)}
        bound = [f"{role} {_SIGNS[operator]} {filler}" for role, filler in complete.values()]
        self.formula.setText(" + ".join(bound))
        self.plot.mark(operator, len(complete))

        def work(progress: Progress) -> dict[int, Recall]:
            return dict(zip(complete, recall(space, operator, list(complete.values())), strict=True))

        def measure(progress: Progress) -> dict[str, list[float]]:
            return {name: recall_curve(space, name, progress=progress) for name in _SIGNS}

        self.ask((operator, complete), work, self._show)
        if not self.plot.recalls:
            self.query("curves", measure, self.plot.show_recalls, tr("Measuring recall"))

    def forget(self) -> None:
        self.plot.show_recalls({})

    def _set_pairs(self, pairs: Sequence[Sequence[str]] | None) -> None:
        """None stands for the space's own example."""
        self._is_example = pairs is None
        self.table.show_pairs([(str(role), str(filler)) for role, filler in pairs or ()])
        self.retry()

    def _take_pairs(self) -> None:
        self._is_example = False
        self.retry()

    def _correct(self, unknown: str, suggestion: str) -> None:
        self._set_pairs(
            [(role, suggestion if word == unknown else word) for role, word in self.table.pairs()]
        )

    def _crowd(self) -> None:
        pairs = self.table.pairs()
        count = min(_CROWD, max(MOST_PAIRS - len(pairs), 0))
        self._set_pairs(pairs + _translated(made_up_pairs(self.space, self.table.next_number(), count)))

    def _show(self, recalls: dict[int, Recall]) -> None:
        right = sum(each.is_right for each in recalls.values())
        self.heading = tr(
            "Roles and fillers bound by {}", tr_engine(OPERATORS[self.operator.current].title).lower()
        )
        self.score.setText(tr("{} of {} fillers are recalled correctly.", right, len(recalls)))
        self.table.show_recalls(recalls)
        self._answer()

    def _answer(self) -> None:
        asked = self.table.recalls.get(self.table.currentRow())
        self.question.title.setText(_question(asked.role) if asked else tr("Fill in a role and a word"))
        self.answers.series = operator_series(self.operator.current)
        self.answers.show_neighbours(asked.answers if asked else [])


def _translated(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(tr_engine(role), word) for role, word in pairs]


def _question(role: str) -> str:
    return tr("Who is the {}?", role) if role.isascii() and role.isalpha() else tr("What fills “{}”?", role)
