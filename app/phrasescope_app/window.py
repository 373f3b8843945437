"""The window's frame: the library, the tabs, the job strip, and the files that go in and out.

Dialogs are imported when wanted, so that the window opens before every reader and the downloads.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.library.workspace import ENDING, Workspace, read_workspace, write_workspace
from phrasescope.reading.source import Kind, Question
from phrasescope_app.language import LANGUAGE, LANGUAGES, SYSTEM, language_for, tr
from phrasescope_app.shortcut import add_shortcut
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.autosave import Autosave, Preferences
from phrasescope_app.theme import GAP, MARGIN, MODES, icon, theme
from phrasescope_app.views.job_strip import JobStrip
from phrasescope_app.views.library_panel import LibraryPanel
from phrasescope_app.views.recovery import RecoveryOffer
from phrasescope_app.views.tab import DAMAGED_STATE
from phrasescope_app.views.tab_stack import TAB_TITLES, TABS, TabStack
from phrasescope_app.widgets import dialogs
from phrasescope_app.widgets.basics import (
    STRETCH,
    ElidedLabel,
    add_tick,
    column,
    icon_button,
    literal,
    panel,
    row,
)
from phrasescope_app.widgets.exports import exportables
from phrasescope_app.widgets.message import Message
from phrasescope_resources import FOLDER

if TYPE_CHECKING:
    from phrasescope.library.preview import Reading

_INTERRUPTED = tr("A training run keeps its last snapshot, which is offered at the next start.")
_FIRST_SIZE = QSize(1360, 820)
# The system adds its title bar and borders only once the window is shown.
_FRAME = QSize(8, 40)


class MainWindow(QMainWindow):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.setWindowTitle("Phrasescope")
        self.setAcceptDrops(True)
        self.state = state
        #: Widgets, which know nothing of the state, hand their exports to this.
        self.jobs = state.jobs
        self.preferences = Preferences()
        theme.apply(self.preferences.theme)
        self.setWindowIcon(icon("phrasescope"))
        self.library = LibraryPanel(state)
        self.tabs = TabStack(state)
        self.job_strip = JobStrip(state.jobs)
        self.message = Message(closable=True)
        self.recovery = RecoveryOffer(state)
        self._space_name = ElidedLabel(role="muted")
        self._autosave = Autosave(self, self._workspace)
        self._may_close = self.wants_restart = False
        #: The entry of the last space that did not open, and what was said about it.
        self._failure = ("", "")
        self._lay_out()
        self._add_menus()

        for problems in (state.jobs.failed, self._autosave.problem):
            problems.connect(self.message.show_error)
        state.jobs.asked.connect(self._ask)
        state.noted.connect(self.message.show_note)
        self.tabs.bar.currentChanged.connect(self._close_help)
        state.space_changed.connect(self._show_space_name)
        state.library.changed.connect(self._show_space_name)
        state.space_changed.connect(self._close_failure)
        state.space_failed.connect(self._show_space_failure)
        state.files_wanted.connect(self._choose_files)
        state.downloads_wanted.connect(self._show_downloads)
        state.check_font(self.tabs.bar.tabText(0))
        self._restore(self._autosave.begin())

    def open_files(self, paths: Sequence[Path], kind: Kind | None = None) -> None:
        """Open workspaces, and add anything else to the library."""
        from phrasescope_app.views.open_options import add_file

        self.message.clear()
        for path in paths:
            if path.exists():
                self.preferences.remember_file(path)
            if path.suffix == ENDING:
                self._open_workspace(path)
            else:
                add_file(self, self.state, path, kind, partial(self._use_opened, paths))

    def choose_folder(self) -> None:
        dialogs.choose_folder(self, tr("Open a folder"), lambda path: self.open_files([path]))

    def save_workspace(self) -> None:
        def save(path: Path) -> None:
            write_workspace(self._workspace(), path)
            self.preferences.remember_file(path)

        dialogs.choose_output(
            self, tr("Save workspace"), "phrasescope", [(tr("Workspace"), ENDING[1:])], save
        )

    def add_to_menu(self) -> None:
        add_shortcut()
        self.message.show_note(tr("Phrasescope is now among the applications in the system's menu."))

    def set_theme(self, mode: str) -> None:
        self.preferences.theme = mode
        theme.apply(mode)

    def set_language(self, choice: str) -> None:
        def restart() -> None:
            self.wants_restart = True
            self.close_unasked()

        self.preferences.language = choice
        if language_for(choice) != LANGUAGE:
            consequence = tr("The language changes at the next start. Your queries and settings are kept.")
            dialogs.confirm(
                self, tr("Restart now?"), f"{consequence} {self._long_runs()}", tr("Restart"), restart
            )

    def focus_input(self) -> None:
        if tab := self.tabs.current:
            tab.focus_input()

    def toggle_library(self) -> None:
        self.library.setVisible(self.library.isHidden())

    def show_help(self) -> None:
        if tab := self.tabs.current:
            self.message.clear() if self.message.text == tab.HELP else self.message.show_note(tab.HELP)

    def show_about(self) -> None:
        from importlib.metadata import version

        dialogs.show_page(
            self, f"Phrasescope {version('phrasescope')}", (FOLDER / "CREDITS.md").read_text("utf-8")
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            # Another window may have changed the library meanwhile.
            self.state.library.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (runs := self._long_runs()) and not self._may_close:
            event.ignore()
            dialogs.confirm(self, tr("Quit now?"), runs, tr("Quit"), self.close_unasked)
            return
        self.preferences.geometry = self.saveGeometry()
        self._autosave.end()
        self.hide()
        self.state.jobs.close()

    def close_unasked(self) -> None:
        self._may_close = True
        self.close()

    def _lay_out(self) -> None:
        help_button = icon_button("help", tr("Help on this tab (F1)"), self.show_help)
        header = row(self.tabs.bar, STRETCH, self._space_name, help_button, margin=(MARGIN - 8, 0, GAP, 0))
        page = column(self.message, self.recovery, (self.tabs, 1), margin=(MARGIN, GAP, MARGIN, GAP))
        right = column(panel(header, "header"), (page, 1), self.job_strip, gap=0)
        self.setCentralWidget(panel(row(self.library, (right, 1), gap=0)))
        if not self.restoreGeometry(self.preferences.geometry):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))

    def _add_menus(self) -> None:
        file, view, help = (
            self.menuBar().addMenu(title) for title in (tr("&File"), tr("&View"), tr("&Help"))
        )
        _add_item(file, tr("&Open…"), partial(self._choose_files, None), "Ctrl+O")
        _add_item(file, tr("Open &folder…"), self.choose_folder, "Ctrl+Shift+O")
        _add_submenu(file, tr("Open &recent"), self._fill_recent)
        _add_item(file, tr("&Get data…"), partial(self.state.downloads_wanted.emit, None), "Ctrl+G")
        file.addSeparator()
        _add_item(file, tr("&Save workspace…"), self.save_workspace, "Ctrl+S")
        _add_submenu(file, tr("&Export"), self._fill_exports)
        file.addSeparator()
        _add_item(file, tr("Add to the system's &menu"), self.add_to_menu)
        _add_item(file, tr("&Quit"), self.close, "Ctrl+Q")
        for number, name in enumerate(TABS, 1):
            _add_item(view, TAB_TITLES[name], partial(self.tabs.go_to, name), f"Ctrl+{number}")
        view.addSeparator()
        _add_item(view, tr("Go to the &input"), self.focus_input, "Ctrl+L")
        _add_item(view, tr("Show or hide the &library"), self.toggle_library, "Ctrl+B")
        _add_submenu(view, tr("&Theme"), self._fill_themes)
        _add_submenu(view, tr("L&anguage"), self._fill_languages)
        _add_item(help, tr("&Help on this tab"), self.show_help, "F1")
        _add_item(help, tr("&About"), self.show_about)

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self.preferences.recent_files:
            _add_item(menu, literal(str(path)), partial(self.open_files, [path]))

    def _fill_exports(self, menu: QMenu) -> None:
        for widget in exportables(self.tabs):
            menu.addMenu(literal(widget.accessibleName())).addActions(widget.actions())

    def _fill_themes(self, menu: QMenu) -> None:
        for mode, title in zip(MODES, (tr("System"), tr("Light"), tr("Dark")), strict=True):
            add_tick(menu, title, mode == theme.mode, partial(self.set_theme, mode))

    def _fill_languages(self, menu: QMenu) -> None:
        for code, title in ({SYSTEM: tr("System")} | LANGUAGES).items():
            add_tick(menu, title, code == self.preferences.language, partial(self.set_language, code))

    def _close_help(self) -> None:
        if any(self.message.text == tab.HELP for tab in self.tabs.built.values()):
            self.message.clear()

    def _choose_files(self, kind: Kind | None) -> None:
        dialogs.choose_files(self, tr("Open {}", kind or "files"), lambda paths: self.open_files(paths, kind))

    def _show_downloads(self, kind: Kind | None) -> None:
        from phrasescope_app.views.downloads import show_downloads

        show_downloads(self, self.state, kind)

    def _ask(self, question: Question) -> None:
        from phrasescope_app.views.reading_dialog import ask

        ask(self, self.state, question)

    def _use_opened(self, together: Sequence[Path], entry: Entry, reading: "Reading") -> None:
        from phrasescope_app.views.reading_dialog import name_encoding

        self.state.use(entry, together)
        # A corpus has its encoding named beside its preview.
        if not (reading.is_utf8 or reading.source.encoding or entry.kind is Kind.CORPUS):
            name_encoding(self.message, self.state, [entry], reading.encoding)

    def _show_space_name(self) -> None:
        entry = self.state.space_entry
        self._space_name.setText(entry.name if entry else "")

    def _show_space_failure(self, entry: Entry, error: PhrasescopeError | None) -> None:
        from phrasescope_app.views.reading_dialog import HOW_IT_IS_READ, show_reading

        if error:
            find = {tr("Find the file…"): partial(self.library.locate, entry)}
            reread = {HOW_IT_IS_READ: partial(show_reading, self, self.state, entry)}
            self.message.show_error(error, reread if entry.path.exists() else find)
            self._failure = entry.id, self.message.text
        if self.state.space is None and entry != self.state.default(Kind.SPACE):
            self.state.open_default_space()

    def _close_failure(self) -> None:
        if self.state.space_entry and self._failure == (self.state.space_entry.id, self.message.text):
            self.message.clear()

    def _long_runs(self) -> str:
        """A warning that names them, or "" if there are none."""
        titles = ", ".join(job.title for job in self.state.jobs.jobs if job.is_precious)
        return titles and tr("This interrupts: {}. {}", titles, _INTERRUPTED)

    def _workspace(self) -> Workspace:
        frame = self.state.save() | {"tab": self.tabs.current_name}
        views = {"window": frame, "operators": self.state.operators.save(), **self.tabs.save()}
        return Workspace(tuple(self.state.library.entries()), views)

    def _open_workspace(self, path: Path) -> None:
        self.state.jobs.query("workspace", lambda _: read_workspace(path), self._offer_workspace)

    def _offer_workspace(self, workspace: Workspace) -> None:
        def take_up() -> None:
            self.tabs.discard_tabs()
            workspace.add_entries_to(self.state.library.store)
            self.state.library.refresh()
            self._restore(workspace)

        consequence = tr("It replaces your queries, settings and pins. Nothing is removed from the library.")
        dialogs.confirm(
            self, tr("Open this workspace?"), f"{consequence} {self._long_runs()}", tr("Open"), take_up
        )

    def _restore(self, workspace: Workspace) -> None:
        frame = workspace.views.get("window", {})
        self.state.restore(frame)
        try:
            self.state.operators.restore(workspace.views.get("operators", {}))
        except DAMAGED_STATE:
            self.state.operators.restore({})
            self.message.show_error(
                PhrasescopeError("The saved operator settings are damaged, and were reset.")
            )
        self.tabs.restore(workspace.views, frame.get("tab"))


def _add_item(menu: QMenu, text: str, run: Callable[[], object], shortcut: str = "") -> None:
    menu.addAction(text, QKeySequence(shortcut), lambda: run())


def _add_submenu(menu: QMenu, text: str, fill: Callable[[QMenu], None]) -> None:
    """It is filled anew each time that it opens."""

    def refill() -> None:
        submenu.clear()
        fill(submenu)
        if submenu.isEmpty():
            submenu.addAction(tr("Nothing yet")).setEnabled(False)

    submenu = menu.addMenu(text)
    submenu.aboutToShow.connect(refill)
