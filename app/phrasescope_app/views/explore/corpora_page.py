"""Corpora: the words whose use differs between groups of texts, and each group's use of the chosen one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from phrasescope.errors import PhrasescopeError
from phrasescope.evidence.comparison import COMMON_WORDS, Difference, Differences, compare_groups
from phrasescope.evidence.corpus import CORPUS, FILE, FOLDER, PLACES, Corpus, open_corpus
from phrasescope.evidence.groups import MOST_GROUPS, splits
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind, Source
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.data_picker import DataPicker
from phrasescope_app.views.explore.passages import counted
from phrasescope_app.views.explore.sides import SidesView
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.widgets import dialogs
from phrasescope_app.widgets.basics import (
    STRETCH,
    DropDown,
    Segments,
    button,
    column,
    label,
    panel,
    row,
    text_field,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.message import Actions

_TABLE_WIDTH, _WIDEST_COUNT = 400, 84
_MOST_OFFERED = 4


class _DifferenceTable(DataTable):
    #: Exported in place of the rows, with each side's nearest words and a quotation.
    quoted: Callable[[], Iterable[Sequence[object]]] | None = None

    def table(self) -> Iterable[Sequence[object]]:
        return (self.quoted or super().table)()


class DifferencesView(ExplorePage):
    DOING = tr("Comparing the texts")
    NEEDS_SPACE = False

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self.table, self.sides = _DifferenceTable(tr("Differences")), SidesView(state, model)
        self._listed: Sequence[Difference] = ()
        self._word = ""
        self._wanted: tuple[Corpus, str, tuple[str, ...]] | None = None
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.scope = Segments({"changed": tr("Different"), "words": tr("All tested")})
        self.summary = label(role="caption", wrap=True)
        self.common_last = QCheckBox(tr("List the {} commonest words last", COMMON_WORDS))
        content = column((self.table, 1), self.common_last, self.summary, gap=TIGHT)
        self.card = Card("", content, self.scope, exports=self.table, width=_TABLE_WIDTH)
        self.lay_out(row(self.card, (self.sides, 1), gap=GAP), self.card)
        self.include(self.sides)
        self.scope.chosen.connect(self._list)
        self.common_last.clicked.connect(self._list)
        self.table.row_selected.connect(self._choose)

    def compare(self, corpus: Corpus, by: str, only: tuple[str, ...]) -> None:
        self._wanted = corpus, by, only
        self.invalidate()

    def wait_for(self, title: str, explanation: str = "", remedies: Actions | None = None) -> None:
        """Compare nothing, and say what is needed."""
        self._wanted = self.sides.found = None
        self.reset()
        self.show_notice(title, explanation, remedies)

    def refresh(self) -> None:
        if wanted := self._wanted:
            self.ask(wanted, lambda progress: compare_groups(*wanted, progress=progress), self._show)
        # A word that is typed above is shown here.
        if self.model.word not in ("", self._word):
            self._word = self.sides.word = self.model.word
            if not self._select(self._word):
                self.table.selectionModel().clear()

    def show_error(self, error: PhrasescopeError) -> None:
        self.show_cannot_tell(error)

    def show_cancelled(self) -> None:
        self.show_notice(tr("Cancelled"), "", {tr("Try again"): self.retry})

    def _show(self, found: Differences) -> None:
        self.sides.found = found
        self.sides.word, self._word = "", self.model.word
        self.card.title.setText(tr("{:,} of {}", len(found.changed), counted(found.tested, "word")))
        self.summary.setText(" ".join(map(tr_engine, [found.summary, *found.notes])))
        self.scope.set_current("changed")
        self.common_last.setVisible(len(found.changed) > COMMON_WORDS)
        self.common_last.setChecked(len(found.changed) > max(COMMON_WORDS, found.tested / 2))
        self._list()
        if not self._select(self.model.view.query):
            self.table.selectRow(0)
        self.sides.invalidate()

    def _list(self) -> None:
        if found := self.sides.found:
            words, common_last = getattr(found, self.scope.current), self.common_last.isChecked()
            self._listed = found.common_last(words) if common_last else words
            is_pair = len(found.groups) == 2
            self.table.quoted = (
                partial(found.table, common_last=common_last) if words is found.changed else None
            )
            rows = [
                [each.word, Cell(each.effect, f"{each.effect:.2f}"), _q(each.q)]
                + (list(each.counts) if is_pair else [sum(each.counts)])
                for each in self._listed
            ]
            self.table.show_rows(
                [tr("Word"), tr("Effect"), "q", *(found.groups if is_pair else [tr("Uses")])], rows
            )
            for at in (3, 4):
                self.table.setColumnWidth(at, min(self.table.columnWidth(at), _WIDEST_COUNT))

    def _select(self, word: str) -> bool:
        words = [each.word for each in self._listed]
        if word in words:
            self.table.selectRow(words.index(word))
        return word in words

    def _choose(self, at: int) -> None:
        self.sides.word = word = self._listed[at].word
        self.sides.invalidate()
        if word != self.model.word:
            self.model.chosen.emit(word)


class CorporaPage(ExplorePage):
    DOING = tr("Reading the texts")
    NEEDS_SPACE = SHARES_INPUT = False

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self._corpus: Corpus | None = None
        self._splits: dict[str, list[str]] = {}
        #: The column and the groups that the user chose, and the entries that count as one corpus.
        self._choice: dict[str, Any] = {"by": "", "only": [], "sides": {}}
        self.picker, self.results = DataPicker(state, in_a_row=True), DifferencesView(state, model)
        self.by, self.groups = DropDown(tr("Split by"), 10), button("", self._ask_groups, "quiet")
        self._split = panel(row(label(tr("Split by")), self.by, self.groups))
        top = row(label(tr("Texts"), "heading"), self.picker, STRETCH, self._split, gap=GAP)
        self.lay_out(column(top, self.message, (self.results, 1), gap=TIGHT + 2), self._split)
        self.include(self.results)
        self._open(None)
        self.keep("texts", lambda: [entry.id for entry in self._entries()], self._restore_texts)
        self.keep("choice", lambda: self._choice, self._restore_choice)
        self.follow(self.picker.changed)
        self.picker.changed.connect(self._forget_groups)
        self.picker.failed.connect(self.message.show_error)
        self.by.activated.connect(lambda: self._choose(by=self.by.currentData(), only=[]))

    def compare(self, sides: Mapping[str, Sequence[Source]]) -> None:
        """Set these named lists of files against each other."""
        store = self.state.library.store

        def link(progress: Progress) -> list[list[Entry]]:
            return [
                [store.link(each.path, Kind.CORPUS, each.options) for each in side] for side in sides.values()
            ]

        def show(linked: list[list[Entry]]) -> None:
            self.state.library.refresh()
            ids = {name: [entry.id for entry in side] for name, side in zip(sides, linked, strict=True)}
            self._choice = {"by": CORPUS, "only": [], "sides": ids}
            self.picker.set_paths([entry.path for side in linked for entry in side])

        self.query("link", link, show)

    def showEvent(self, event: QShowEvent) -> None:
        # The files may have changed since it was last in sight.
        if not self.is_busy:
            self.drop()
        super().showEvent(event)

    def refresh(self) -> None:
        entries = {entry.id: entry for entry in self._entries()}
        sides = self._choice["sides"]
        if {id for side in sides.values() for id in side} != entries.keys():
            sides = {entry.name: [id] for id, entry in entries.items()}
        sources = [[entries[id].source for id in side] for side in sides.values()]
        if not sources:
            if self.has_asked:
                self.drop()
                self.deliver(self._open, None)
            why = tr(
                "Find the words that two authors, periods or parties use differently. Bring a "
                "folder with a folder for each, two corpora, or a table with a column such as "
                "year."
            )
            self.show_notice(tr("Compare corpora"), why, self.picker.ways_to_add())
            return

        def work(progress: Progress) -> tuple[Corpus, dict[str, list[str]]]:
            corpus = open_corpus(sources, progress=progress, names=[*sides])
            return corpus, splits(corpus)

        self.show_body()
        self.ask((sources, [*sides]), work, self._open)

    def show_error(self, error: PhrasescopeError) -> None:
        self._open(None)
        self.results.wait_for(
            tr("The texts could not be read"), tr_engine(str(error)), {tr("Try again"): self.retry}
        )

    def show_cancelled(self) -> None:
        self.show_error(PhrasescopeError("Cancelled."))

    def _open(self, opened: tuple[Corpus, dict[str, list[str]]] | None) -> None:
        corpus, self._splits = opened or (None, {})
        if not (corpus and self._corpus and corpus.version == self._corpus.version):
            self._corpus = corpus
            self.results.wait_for("")
        self._choose()

    def _choose(self, **changes: Any) -> None:
        self._choice = self._choice | changes
        by = self._choice["by"] if self._choice["by"] in self._splits else _evident_split(self._splits)
        names = self._splits.get(by, [])
        only = tuple(self._choice["only"]) if by == self._choice["by"] else ()
        self._split.setVisible(bool(self._splits))
        self.by.offer(
            {name: _split_title(name) or tr("Choose…") for name in dict.fromkeys([by, *self._splits])}
        )
        self.by.choose(by)
        self.groups.setVisible(len(names) > 2)
        self.groups.setText(tr("{} groups…", len(only)) if only else tr("All {} groups…", len(names)))
        if self._corpus is None:
            return
        if by and len(only or names) <= MOST_GROUPS:
            self.results.compare(self._corpus, by, only)
            return
        if by:
            why = tr(
                "“{}” has {} values, and at most {} can be compared at once.", by, len(names), MOST_GROUPS
            )
            self.results.wait_for(tr("Which groups?"), why, {tr("Choose groups…"): self._ask_groups})
        elif self._splits:
            ways = {
                _split_title(name)[:24]: partial(self._choose, by=name)
                for name in list(self._splits)[:_MOST_OFFERED]
            }
            why = tr(
                "Its values are the groups. To compare sets of files, put each set in a folder of its own."
            )
            self.results.wait_for(tr("Split by which column?"), why, ways)
        else:
            why = tr("{} has no folders or columns to split it by.", self._corpus.name)
            self.results.wait_for(tr("Add a second corpus"), why, self.picker.ways_to_add())

    def _forget_groups(self) -> None:
        if not self.picker.paths:
            self._choice = {"by": "", "only": [], "sides": {}}

    def _ask_groups(self) -> None:
        names, boxes, states = self._splits[self.by.currentData()], QListWidget(), Qt.CheckState
        boxes.setAccessibleName(tr("Groups"))
        items = {name: QListWidgetItem(name, boxes) for name in names}
        for name, item in items.items():
            item.setCheckState(states.Checked if name in self._choice["only"] else states.Unchecked)

        periods = text_field(tr("Periods"), tr("Or type periods, such as 1800-1849, 1850-1899"))
        periods.setText(", ".join(name for name in self._choice["only"] if name not in names))
        content = panel(column(boxes, periods, gap=TIGHT))
        periods.setVisible(all(name[:1].isdigit() for name in names))
        boxes.itemChanged.connect(periods.clear)

        def take() -> None:
            typed = re.findall(r"[^\s,;，；、][^,;，；、]*", periods.text())
            ticked = [name for name, item in items.items() if item.checkState() == states.Checked]
            only = [name.strip() for name in typed] or ticked
            if len(only) == 1 or len(only) > MOST_GROUPS:
                raise PhrasescopeError(f"Choose 2 to {MOST_GROUPS} groups, or none to compare them all.")
            self._choose(by=self.by.currentData(), only=only)

        dialogs.open_dialog(dialogs.Question(self, tr("Which groups?"), content, tr("Compare"), take))

    def _entries(self) -> list[Entry]:
        return [entry for path in self.picker.paths if (entry := self.picker.entry_of(path))]

    def _restore_choice(self, saved: Mapping[str, Any]) -> None:
        sides = {name: [*map(str, ids)] for name, ids in dict(saved["sides"]).items()}
        self._choice = {"by": str(saved["by"]), "only": [*map(str, saved["only"])], "sides": sides}

    def _restore_texts(self, ids: Iterable[str]) -> None:
        self.picker.set_paths([entry.path for id in ids if (entry := self.state.library.find(id))])


def _evident_split(found: dict[str, list[str]]) -> str:
    """How the user arranged the files, or a table's only column that splits it. Otherwise they are asked."""
    columns = [name for name in found if name not in PLACES]
    if arranged := [name for name in (CORPUS, FOLDER) if name in found]:
        return arranged[0]
    if len(found.get(FILE, ())) == 2 and not columns:
        return FILE
    return columns[0] if len(columns) == 1 else ""


def _split_title(name: str) -> str:
    return tr_engine(name) if name in PLACES else name


def _q(value: float) -> Cell:
    """The test stops shuffling below 0.005, so a smaller value is only a bound."""
    return Cell(value, "<0.005" if value < 0.005 else None)
