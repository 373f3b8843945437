"""After a run: how a space was made, how to make it again, and the tree of a hierarchical model."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.settings import Value, spell
from phrasescope.spaces.lookup import require_word
from phrasescope.spaces.space import Space
from phrasescope.training.preview import suggested_probes
from phrasescope.training.provenance import RECIPE_FACT, name_of
from phrasescope.training.recipe import Recipe, recipe_of
from phrasescope.training.word2vec.model import Fork, huffman_path, is_hierarchical
from phrasescope_app.language import listed, tr, tr_engine
from phrasescope_app.state.app_state import AppState, version_of
from phrasescope_app.state.library import sizes_of
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import (
    ElidedLabel,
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
from phrasescope_app.widgets.message import Message
from phrasescope_app.widgets.settings_form import setting_title

_COMMAND_HEIGHT = 104


class ProvenancePage(Page):
    TITLE = tr("Provenance")
    DOING = tr("Opening the space")
    NEEDS_SPACE = False
    SHARES_INPUT = False

    #: The `Recipe` to put in the form.
    again = Signal(object)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._entry: Entry | None = None
        self._space: Space | None = None
        self._recipe: Recipe | None = None
        self.title = ElidedLabel(role="title")
        self.train_again = button(
            tr("Train again with these settings"), lambda: self.again.emit(self._recipe)
        )
        self.facts, self.settings = (
            DataTable(tr("How it was made"), stretch=1),
            DataTable(tr("Settings"), stretch=1),
        )
        self.command = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.command.setAccessibleName(tr("Command"))
        self.command.setFixedHeight(_COMMAND_HEIGHT)
        self.caveats = label(role="caption", wrap=True)
        self.word = text_field(tr("Word whose path to show"), tr("A word"), 180)
        self.path = DataTable(tr("Huffman path"), stretch=3)
        self.code = label(role="caption")
        self.path_message = Message()
        self.views = Segments({"record": tr("Record"), "path": tr("Huffman path")})
        self._lay_out()
        self.views.chosen.connect(self._show_view)
        self.word.returnPressed.connect(self._find_path)
        self.path_message.corrected.connect(self._correct)

    def show_entry(self, entry: Entry | None) -> None:
        """None is the current space."""
        self._entry = entry
        self.invalidate()

    def forget(self) -> None:
        self._entry = self._space = None
        self.drop()

    def refresh(self) -> None:
        entry, library = self._entry or self.state.space_entry, self.state.library
        if entry is None:
            self.show_notice(tr("No space is open"), tr("Choose one in the library to see how it was made."))
            return

        def work(progress: Progress) -> tuple[Space, Recipe | None]:
            space = library.load_space(entry, progress)
            return space, recipe_of(space.provenance)

        self.ask((entry, version_of(entry)), work, lambda found: self._show(entry, *found))

    def show_error(self, error: PhrasescopeError) -> None:
        self.show_notice(tr("This space cannot be opened"), tr_engine(str(error)))

    def _lay_out(self) -> None:
        copy = button(
            tr("Copy"), lambda: QApplication.clipboard().setText(self.command.toPlainText()), "link"
        )
        self._settings_card = Card(tr("Settings"), self.settings, exports=self.settings)
        self._command_card = Card(
            tr("The same from a terminal"), column(self.command, self.caveats, gap=TIGHT), copy
        )
        path = column(self.path_message, (self.path, 1))
        self._path_card = Card(tr("From the root to a word"), path, self.code, self.word, exports=self.path)
        tables = row(
            (Card(tr("Facts"), self.facts, exports=self.facts), 1), (self._settings_card, 1), gap=GAP
        )
        self._record = panel(column((tables, 1), self._command_card))
        header = row((self.title, 1), self.views, self.train_again, gap=GAP)
        self.lay_out(column(header, (self._record, 1), (self._path_card, 1)))
        self.body.hide()

    def _show(self, entry: Entry, space: Space, recipe: Recipe | None) -> None:
        self._space, self._recipe, provenance = space, recipe, space.provenance
        facts: list[tuple[str, object]] = [
            (tr("Method"), tr_engine(recipe.trainer.title) if recipe else tr("Made elsewhere"))
        ]
        facts += [(tr("Data"), name_of(source)) for source in provenance.sources]
        facts += [
            (setting_title(tr_engine(name)), _written(value))
            for name, value in {**sizes_of(space), **provenance.facts}.items()
            if name != RECIPE_FACT
        ]
        self.title.setText(entry.name)
        self.facts.show_rows([tr("Fact"), tr("Value")], facts)
        for widget in (self.train_again, self._settings_card, self._command_card):
            widget.setVisible(recipe is not None)
        if recipe:
            changed = recipe.settings.changed()
            values = sorted(recipe.settings.values().items(), key=lambda item: item[0] not in changed)
            used = {name: f"{spell(value)} (auto)" for name, value in recipe.automatic.items()}
            self.settings.show_rows(
                [tr("Setting"), tr("Value")],
                [
                    (
                        Cell(name, setting_title(name), name),
                        Cell(used.get(name, spell(value)), bold=name in changed),
                    )
                    for name, value in values
                ],
            )
            self.command.setPlainText(recipe.command())
            self.caveats.setText(" ".join(map(tr_engine, recipe.caveats)))
            self.caveats.setVisible(bool(recipe.caveats))
        self.views.setVisible(is_hierarchical(space))
        self._show_view("record")
        if is_hierarchical(space):
            self.word.clear()
            self._find_path()

    def _show_view(self, view: str) -> None:
        self.views.set_current(view)
        self._record.setVisible(view == "record")
        self._path_card.setVisible(view == "path")

    def _find_path(self) -> None:
        space, typed = self._space, self.word.text().strip()
        if space is None:
            return

        def work(progress: Progress) -> tuple[str, list[Fork]]:
            row = require_word(space, typed or suggested_probes(space)[0])
            return space.words[row], huffman_path(space, row)

        self.state.jobs.query("huffman path", work, self._show_path, self.path_message.show_error)

    def _show_path(self, found: tuple[str, list[Fork]]) -> None:
        word, forks = found
        self.path_message.clear()
        self.word.setText(word)
        self.code.setText(tr("Code ") + "".join(str(fork.turn) for fork in forks))
        rows = [
            (
                tr("{}.  right", step) if fork.turn else tr("{}.  left", step),
                Cell(fork.share, f"{fork.share:.0%}"),
                fork.other_count,
                listed(fork.other_words),
            )
            for step, fork in enumerate(forks, 1)
        ]
        self.path.show_rows(
            [tr("Turn"), tr("Text going this way"), tr("Words ruled out"), tr("Such as")], rows
        )

    def _correct(self, wrong: str, right: str) -> None:
        self.word.setText(right)
        self._find_path()


def _written(value: Value) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return f"{value:,}" if isinstance(value, int) else spell(value)
