"""List mode: many phrases under chosen operators, for export."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit

import phrasescope as ps
from phrasescope.composition.operators import OPERATORS
from phrasescope.composition.phrases import example_phrases
from phrasescope.errors import PhrasescopeError
from phrasescope.files import stamp
from phrasescope.library.entries import Origin
from phrasescope.progress import Progress
from phrasescope.reading.source import Question, Source
from phrasescope.reading.word_lists import phrase_lines
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ComposePhrase
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.compose.phrases import FOLDINGS, RELATION_CHOICES, Choice, encoder_remedy, folder
from phrasescope_app.views.operator_chooser import choose_operators
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import STRETCH, Segments, button, column, label, panel, row, unbreakable
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.dialogs import choose_file

_SHOWN, _SHOWN_COLUMNS, _TYPING_MS = 1000, 40, 500
_TABLES = {"neighbours": tr("Neighbours"), "similarities": tr("Similarities"), "vectors": tr("Vectors")}


class _Preview(DataTable):
    """Shows the start of a table, and exports all of it."""

    whole: Callable[[], Iterable[Sequence[object]]] = list

    def table(self) -> Iterable[Sequence[object]]:
        return self.whole()


class ListMode(Page):
    TITLE = tr("List")
    DOING = tr("Composing the list")

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._names = ["additive", "weighted", "dilation"]
        self._file: Source | None = None
        self._links: list[tuple[str, str | None]] = []
        self.field = self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName(tr("Phrases"))
        self.origin = label(role="caption", wrap=True)
        self.tables, self.preview = Segments(_TABLES), _Preview(tr("Phrase list"), stretch=_SHOWN_COLUMNS)
        self.relation = Choice(tr("The relation between each phrase's two halves"), RELATION_CHOICES)
        self.folding = Choice(tr("How to group words that are not in brackets"), FOLDINGS)
        operators = button(
            tr("Operators…"), lambda: choose_operators(self, self._names, self._choose), "quiet"
        )
        self.tools = panel(row(STRETCH, self.folding, self.relation, operators, gap=0))
        self.footnote = label(role="caption", wrap=True)
        opener = button(tr("Open a file…"), lambda: choose_file(self, tr("Phrases"), self._open), "link")
        listed = Card(tr("Phrases"), column((self.editor, 1), self.origin, gap=TIGHT), opener, width=250)
        results = column((self.preview, 1), self.footnote, gap=TIGHT)
        self.card = Card("", results, self.tables, exports=self.preview)
        self.lay_out(row(listed, (self.card, 1), gap=GAP), self.card)

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self.editor.textChanged.connect(self._type)
        self.preview.chosen.connect(lambda at: state.request(ComposePhrase(*self._links[at])))
        self.follow(self._typing.timeout, self.tables.chosen, self.relation.changed, self.folding.changed)
        self.follow(state.library.changed, state.parser_changed)
        self.keep("text", self.editor.toPlainText, self.editor.setPlainText)
        self.keep("file", lambda: self._file and [str(self._file.path), self._file.options], self._reopen)
        self.keep("operators", lambda: self._names, self._choose)
        self.keep("table", lambda: self.tables.current, self.tables.set_current)
        self.keep("relation", lambda: self.relation.value, self.relation.set_value)
        self.keep("folding", lambda: self.folding.value, self.folding.set_value)

    @property
    def is_stale(self) -> bool:
        return super().is_stale or self._typing.isActive()

    def refresh(self) -> None:
        space, file, text, table = self.space, self._file, self.editor.toPlainText(), self.tables.current
        operators = {name: self.state.operators.choice(name).settings.changed() for name in self._names}
        relation = None if self.relation.value == "guess" else self.relation.value
        folding, parser = self.folding.value, self.state.parser_entry
        self.origin.setText(
            tr("From {}. Type to replace it.", file.name) if file else tr("Paste one phrase on each line.")
        )

        def work(progress: Progress) -> tuple[ps.Compositions, list[Sequence[object]]]:
            phrases = file or (phrase_lines(text.splitlines()) if text.strip() else example_phrases(space))
            fold = folder(folding, parser)
            found = ps.compose_all(space, phrases, operators, relation=relation, fold=fold, progress=progress)
            if parser:
                found.parser = parser.path.stem if parser.origin is Origin.BUNDLED else parser.name
            rows = (
                found.overview(5, progress)
                if table == "neighbours"
                else found.rows(table, 1, "words", progress)
            )
            return found, [cells[:_SHOWN_COLUMNS] for cells in islice(rows, 1 + _SHOWN)]

        read = file and (file.path, file.options, stamp(file.path))
        question = (
            text,
            read,
            table,
            operators,
            relation,
            folding,
            parser,
            len(self.state.library.entries()),
        )
        self.ask(question, work, lambda result: self._show(table, *result))

    def forget(self) -> None:
        self.preview.whole = list
        self.preview.show_rows([], [])

    def show_error(self, error: PhrasescopeError) -> None:
        self.forget()
        if isinstance(error, Question):
            answers = {text: partial(self._answer, error, value) for text, value in error.choices.items()}
            self.message.show_note(f"{error.source.name}: {tr_engine(error.doubt)}", answers)
        else:
            remedy = "encoder" in self._names and encoder_remedy(self.state, self.space)
            self.message.show_error(error, dict([remedy]) if remedy else None)

    def _show(self, table: str, found: ps.Compositions, rows: list[Sequence[object]]) -> None:
        header, *body = rows
        self._links = [(str(each[0]), str(each[1]) if table == "similarities" else None) for each in body]
        titles = [
            tr_engine(OPERATORS[name].title if name in OPERATORS else name) for name in map(str, header)
        ]
        cells = [
            [Cell(cell, unbreakable(cell), cell) if isinstance(cell, str) else cell for cell in each]
            for each in body
        ]
        self.preview.show_rows([title[:1].upper() + title[1:] for title in titles], cells)
        if table != "vectors" and len(titles) < 7:
            self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.preview.setWordWrap(table == "neighbours")
        self.preview.verticalHeader().setDefaultSectionSize(44 if table == "neighbours" else 27)
        self.preview.whole = partial(found.table, table)
        self.preview.setAccessibleName(_TABLES[table])
        self.editor.setPlaceholderText("\n".join(found.phrases[:40]))
        self.card.title.setText(tr("{:,} phrase{}", len(found.phrases), "s" * (len(found.phrases) > 1)))
        notes = [
            tr("Skipped {:,}, first “{}”: {}", len(found.skipped), a, b)
            for a, b in islice(found.skipped.items(), 1)
        ]
        self.footnote.setText(
            "\n".join([*notes, tr("An export has every value, and the command that makes it.")])
        )

    def _choose(self, names: list[str]) -> None:
        self._names = [OPERATORS[name].name for name in names]
        self.invalidate()

    def _type(self) -> None:
        self._file = None
        self._typing.start()
        self._dim()

    def _open(self, path: Path) -> None:
        self._reopen([path, {}])

    def _reopen(self, saved: list[Any] | None) -> None:
        if saved:
            self.editor.clear()
            self._file = Source.of(Path(saved[0]), saved[1])
            self.invalidate()

    def _answer(self, question: Question, value: object) -> None:
        option = "column.phrase" if question.option == "columns" else question.option
        self._reopen([question.source.path, {**question.source.options, option: value}])
