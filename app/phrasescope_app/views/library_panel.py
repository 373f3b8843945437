"""The library down the left side, a drop-down of its entries, and what can be done to an entry."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from phrasescope.errors import FileError
from phrasescope.library.entries import Entry, Origin
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope.reading.vectors import WRITABLE, output_files, save
from phrasescope.spaces.space import Space
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, TrainAgain
from phrasescope_app.state.library import LibraryState
from phrasescope_app.theme import GAP, TIGHT, icon, theme
from phrasescope_app.widgets import dialogs
from phrasescope_app.widgets.basics import (
    STRETCH,
    DropDown,
    button,
    column,
    icon_button,
    is_enter,
    label,
    row,
    tooltip,
)
from phrasescope_app.widgets.data_table import Index
from phrasescope_app.widgets.dialogs import choose_files
from phrasescope_app.widgets.painting import draw_text, fill_rounded

_ICONS = {Kind.SPACE: "space", Kind.PARSER: "parser"}


class EntryList(QListWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Library"))
        #: For each row, its entry or its heading.
        self.rows: list[Entry | str] = []
        self.in_use: Collection[str] = ()
        self.setItemDelegate(_RowPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self._choose)

    @property
    def current_entry(self) -> Entry | None:
        found = self.rows[self.currentRow()] if self.currentRow() >= 0 else None
        return found if isinstance(found, Entry) else None

    def show_entries(self, groups: Mapping[str, Sequence[Entry]], in_use: Collection[str]) -> None:
        taken_up, self.in_use = set(in_use) - set(self.in_use), in_use
        rows: list[Entry | str] = []
        for heading, entries in groups.items():
            if entries:
                rows += [heading, *entries]
        if rows != self.rows:
            current = self.current_entry
            self.clear()
            self.rows = rows
            for each in rows:
                item = QListWidgetItem(each if isinstance(each, str) else each.name, self)
                if isinstance(each, str):
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                else:
                    item.setToolTip(tooltip("\n".join([str(each.path), *map(tr_engine, each.notes)])))
                    if current and each.id == current.id:
                        self.setCurrentItem(item)
        for place, each in enumerate(rows):
            if isinstance(each, Entry) and each.id in taken_up:
                # The row above may be its heading.
                for shown in (place - 1, place):
                    self.scrollToItem(self.item(shown))
                break
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        if entry := self.current_entry:
            self.chosen.emit(entry)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, owner: EntryList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 32 if isinstance(self._owner.rows[index.row()], str) else 44)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, area, colours = self._owner.rows[index.row()], option.rect, theme.colours
        painter.save()
        if isinstance(entry, str):
            draw_text(painter, QRectF(area).adjusted(8, 12, 0, 0), entry, colours.muted, size=11, bold=True)
        else:
            self._paint_background(painter, option, entry)
            icon(_ICONS.get(entry.kind, "data")).paint(painter, area.x() + 8, area.y() + 14, 16, 16)
            text = QRectF(area).adjusted(32, 5, -24 if entry.notes else -6, -21)
            summary = tr_engine(entry.summary) or tr_engine(entry.kind).capitalize()
            draw_text(painter, text, entry.name, colours.text, weight=QFont.Weight.Medium)
            draw_text(painter, text.translated(0, 16), summary, colours.muted, size=11)
            if entry.notes:
                icon("note").paint(painter, area.right() - 21, area.y() + 14, 15, 15)
        painter.restore()

    def _paint_background(self, painter: QPainter, option: QStyleOptionViewItem, entry: Entry) -> None:
        marked = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        in_use = entry.id in self._owner.in_use
        if marked or in_use:
            colour = theme.colours.accent_soft if in_use else theme.colours.hover
            fill_rounded(painter, QRectF(option.rect).adjusted(0, 1, 0, -1), colour, 7)


_PANEL_WIDTH = 208


class LibraryPanel(QFrame):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.setProperty("role", "sidebar")
        self.setFixedWidth(_PANEL_WIDTH)
        self.list = EntryList()
        self.list.chosen.connect(self._use)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.open_button = button(
            tr("Open…"), partial(state.files_wanted.emit, None), tip=tr("Or drop files on the window")
        )
        self.download_button = button(tr("Get data…"), partial(state.downloads_wanted.emit, None))
        self.more_button = icon_button(
            "more", tr("Rename, save or remove the selected entry"), self._open_menu
        )
        logo = QLabel()
        logo.setPixmap(icon("phrasescope").pixmap(22, 22))
        brand = row(
            logo, label("Phrasescope", "heading"), STRETCH, self.more_button, gap=8, margin=(TIGHT, 2, 0, 0)
        )
        buttons = row(self.open_button, self.download_button)
        self.setLayout(column(brand, (self.list, 1), buttons, gap=TIGHT, margin=(8, TIGHT, 9, GAP)))
        for signal in (state.library.changed, state.space_changed, state.parser_changed):
            signal.connect(self._refresh)
        self._refresh()

    def locate(self, entry: Entry) -> None:
        """Point an entry to where its file now is."""

        def moved(path: Path) -> None:
            self._state.library.update(entry, path=path, origin=Origin.LINKED)
            self._state.use(self._state.library.find(entry.id) or entry)

        dialogs.choose_file(self, tr("Find {}", entry.path.name), moved)

    def _refresh(self) -> None:
        state, library = self._state, self._state.library
        groups = {
            tr("Spaces"): library.entries(Kind.SPACE),
            tr("Parsers"): library.entries(Kind.PARSER),
            tr("Encoders"): library.entries(Kind.ENCODER),
            tr("Data sets"): library.entries(*(set(Kind) - {Kind.SPACE, Kind.PARSER, Kind.ENCODER})),
        }
        self.list.show_entries(
            groups, {entry.id for entry in (state.space_entry, state.parser_entry) if entry}
        )

    def _use(self, entry: Entry) -> None:
        if entry.notes:
            self._state.noted.emit(f"{entry.name}: {' '.join(map(tr_engine, entry.notes))}")
        self._state.use(entry)

    def _open_menu(self, at: QPoint | None = None) -> None:
        entry = self.list.current_entry or self._state.space_entry
        if entry is None:
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for text, act in self._actions(entry).items():
            menu.addAction(text, partial(act, entry))
        anchor = self.more_button.mapToGlobal(self.more_button.rect().bottomLeft())
        menu.popup(anchor if at is None else self.list.mapToGlobal(at))

    def _actions(self, entry: Entry) -> dict[str, Callable[[Entry], object]]:
        actions: dict[str, Callable[[Entry], object]] = {}
        if entry.kind is Kind.SPACE:
            actions[tr("How it was made")] = lambda entry: self._state.request(TrainAgain(entry))
            actions[tr("Save a copy…")] = partial(save_copy, self, self._state)
        if entry.origin is not Origin.BUNDLED:
            actions[tr("Rename…")] = self._rename
            if not entry.path.exists():
                actions[tr("Find the file…")] = self.locate
            elif entry.path.suffix not in (".space", ".parser") and entry.kind is not Kind.ENCODER:
                # Here, so that the window opens before every reader is imported.
                from phrasescope_app.views.reading_dialog import HOW_IT_IS_READ, show_reading

                actions[HOW_IT_IS_READ] = partial(show_reading, self, self._state)
            actions[tr("Delete…") if entry.origin is Origin.OWNED else tr("Remove from the library")] = (
                self._remove
            )
        return actions

    def _rename(self, entry: Entry) -> None:
        def rename(name: str) -> None:
            self._state.library.update(entry, name=name.strip() or entry.name)

        dialogs.ask_line(self, tr("Rename {}", entry.name), entry.name, tr("Rename"), rename)

    def _remove(self, entry: Entry) -> None:
        def remove() -> None:
            self._state.library.store.remove(entry)
            self._state.library.refresh()

        if entry.origin is Origin.OWNED:
            dialogs.confirm(
                self,
                tr("Delete {}?", entry.name),
                tr("The library's copy is deleted for good."),
                tr("Delete"),
                remove,
            )
        else:
            remove()


class EntryBox(DropDown):
    """With `none`, a first item of that text stands for no entry."""

    def __init__(self, library: LibraryState, kind: Kind, name: str, none: str = "") -> None:
        super().__init__(name)
        self._library, self._kind, self._none = library, kind, none
        library.changed.connect(self._fill)
        self._fill()

    @property
    def entry(self) -> Entry | None:
        return self._library.find(self.currentData())

    def _fill(self) -> None:
        first: dict[str | None, str] = {None: self._none} if self._none else {}
        self.offer(first | {entry.id: entry.name for entry in self._library.entries(self._kind)})


def save_copy(parent: QWidget, state: AppState, entry: Entry) -> None:
    def write(path: Path, progress: Progress) -> None:
        save(state.library.load_space(entry, progress), path, progress)

    def start(path: Path) -> None:
        job = state.jobs.save(
            ("save", path), partial(write, path), lambda _: None, title=tr("Saving {}", path.name)
        )
        job.noted.connect(state.noted)

    def check(path: Path) -> None:
        existing = [each for each in output_files(path) if each.exists()]
        for each in existing:
            if any(other.path.exists() and each.samefile(other.path) for other in state.library.entries()):
                raise FileError(
                    each, "this file is in your library, so it cannot be overwritten. Choose another name."
                )
        # The file dialog has asked about `path`, but knows nothing of a format's second file.
        if companions := [each.name for each in existing if each != path]:
            consequence = tr("This format keeps its words in a second file, which has that name.")
            dialogs.confirm(
                parent, tr("Replace {}?", companions[0]), consequence, tr("Replace"), partial(start, path)
            )
        else:
            start(path)

    kinds = [(tr_engine(format.title), format.endings[0].lstrip(".")) for format in WRITABLE.values()]
    dialogs.choose_output(parent, tr("Save a copy"), entry.name, kinds, check)


def find_phrases(state: AppState, parent: QWidget) -> None:
    """Ask for a corpus, then add a copy of the current space with that corpus's phrases, and open it."""
    if state.space is not None and state.space_entry is not None:
        start = partial(_add_phrases, state, state.space, state.space_entry.name)
        choose_files(parent, tr("Choose a corpus to take phrases from"), start)


def _add_phrases(state: AppState, space: Space, name: str, corpus: list[Path]) -> None:
    def work(progress: Progress) -> Entry:
        from phrasescope.training.a_la_carte import add_phrases

        with_phrases = add_phrases(space, corpus, progress=progress)
        return state.library.keep_space(with_phrases, f"{name} with phrases", progress)

    state.jobs.run(tr("Finding phrases for {}", name), work, state.use)
