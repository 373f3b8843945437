"""The protocol of every page in the window: the current space, busy, stale, error, save and restore."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGraphicsOpacityEffect,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QWidget,
)

from phrasescope.errors import PhrasescopeError, UnknownWordError
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.spaces.space import Space
from phrasescope_app.jobs import Job
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, Request
from phrasescope_app.widgets.basics import Segments, button, clear, column, panel, row, select_data
from phrasescope_app.widgets.card import EmptyState
from phrasescope_app.widgets.message import Actions, Message

T = TypeVar("T")
P = TypeVar("P", bound="Page")

#: What restoring JSON of the wrong shape raises.
DAMAGED_STATE = (PhrasescopeError, LookupError, TypeError, ValueError, AttributeError)

# A quicker answer replaces the last with no dimming, so that a dragged slider causes no flicker.
_PATIENCE_MS = 250
_DIMMED = 0.4
_NOTHING = object()


class Page(QWidget):
    """A page builds its widgets, calls `lay_out`, and in `refresh` reads its controls and calls `ask`."""

    #: On the button that shows the page.
    TITLE = ""
    #: What the job strip says while `ask` works.
    DOING: ClassVar[str] = ""
    #: Without a space the page says so and is not refreshed, and a new space drops its jobs.
    NEEDS_SPACE: ClassVar[bool] = True
    #: Its results are stale whenever its tab's are, as when the tab's field is being edited.
    SHARES_INPUT: ClassVar[bool] = True

    # An exception in a slot is reported, where one in `showEvent` can crash PySide.
    _appeared = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.message = Message()
        #: Where Ctrl+L goes.
        self.field: QWidget | None = None
        #: The page's controls in its tab's top row.
        self.tools: QWidget | None = None
        self.error: PhrasescopeError | None = None
        self._owner: Page | None = None
        self._parts: list[Page] = []
        self._followed = state.space
        self._question: object = _NOTHING
        self._is_overdue = False
        self._channels: set[str] = set()
        self._submitted: dict[QLineEdit, str] = {}
        self._dimmers: list[QGraphicsOpacityEffect] = []
        self._kept: dict[str, tuple[Callable[[], object], Callable[[Any], object]]] = {}
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_busy)
        self.follow(state.space_changed, self._appeared)

    # What a page declares as it is built.

    def lay_out(self, content: QLayout, *results: QWidget) -> None:
        """`results` are dimmed while stale. By default: all of `content`, which may place `message`."""
        self.body, self._remedies = panel(content), row()
        self.notice = EmptyState("", "", panel(self._remedies))
        self.notice.hide()
        above = [] if self.message.parent() else [self.message]
        self.setLayout(column(*above, (self.body, 1), (self.notice, 1)))
        for result in results or (self.body,):
            self._dimmers.append(QGraphicsOpacityEffect(result, opacity=_DIMMED))
            self._dimmers[-1].setEnabled(False)
            result.setGraphicsEffect(self._dimmers[-1])

    def include(self, *parts: "Page") -> None:
        """Pages inside this one, which are refreshed after it and are stale when it is."""
        self._parts += parts
        for part in parts:
            part._owner = self

    def follow(self, *signals: SignalInstance) -> None:
        """Refresh after each of these."""
        for signal in signals:
            signal.connect(self.invalidate)

    def watch(self, *fields: QLineEdit) -> None:
        """Results are stale from an edit until it is submitted, which must clear `isModified`."""
        self.field = self.field or fields[0]
        for field in fields:
            self._submitted[field] = field.text().strip()
            field.textChanged.connect(self._dim)
            field.textChanged.connect(self.state.check_font)

    def keep(self, key: str, get: Callable[[], object], put: Callable[[Any], object]) -> None:
        """Make a JSON value part of the workspace. Name library entries by id; they may be gone."""
        self._kept[key] = get, put

    def keep_choice(self, key: str, box: QComboBox) -> None:
        """Keep a drop-down's data, and refresh when the user changes it."""
        self.keep(key, box.currentData, partial(select_data, box))
        self.follow(box.activated)

    # What a page overrides.

    def refresh(self) -> None:
        """Bring the page up to date. Called only while it is in sight, and often: `ask` skips repeats."""

    def forget(self) -> None:
        """The space has changed. Let go of whatever holds the last, which may be very large."""

    def show_error(self, error: PhrasescopeError) -> None:
        offer: Actions = {}
        if isinstance(error, UnknownWordError):
            # The Python of Python语言 is no reason to leave a Chinese space.
            typed = (text for text in self._submitted.values() if error.word.lower() in text.lower())
            offer = self.starter_offer(next(typed, error.word))
            error = UnknownWordError(error.word) if offer else error
        self.message.show_error(error, offer)

    def use_starter(self, entry: Entry) -> None:
        """The user took a `starter_offer`. What they typed must be asked again in that space."""
        self.state.open_space(entry)

    def show_cancelled(self) -> None:
        self.message.show_note(tr("Cancelled."), {tr("Try again"): self.retry})

    def save(self) -> dict[str, Any]:
        """Called every few seconds, so keep it quick."""
        return {key: get() for key, (get, _) in self._kept.items()}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Take up what `save` gave, or any part of it."""
        for key, (_, put) in self._kept.items():
            if key in saved:
                put(saved[key])

    # What a page calls.

    @property
    def space(self) -> Space:
        assert self.state.space is not None
        return self.state.space

    @property
    def has_asked(self) -> bool:
        return self._question is not _NOTHING

    @property
    def is_busy(self) -> bool:
        return any(job.channel == (self, "") for job in self.state.jobs.jobs)

    @property
    def is_stale(self) -> bool:
        """Whether what is shown is not the answer to what the controls say."""
        is_edited = any(field.text().strip() != text for field, text in self._submitted.items())
        is_inherited = self.SHARES_INPUT and self._owner is not None and self._owner.is_stale
        return is_edited or is_inherited or self._is_overdue or self.error is not None

    def ask(self, question: object, work: Callable[[Progress], T], show: Callable[[T], object]) -> Job | None:
        """Have a worker answer, unless this was the last question. It holds all that `work` depends on."""
        self._dim()
        if question == self._question:
            return None
        self._question = question
        self._patience.start()
        job = self.query("", work, partial(self.deliver, show), self.DOING)
        job.cancelled.connect(self._give_up)
        return job

    def query(
        self, channel: str, work: Callable[[Progress], T], show: Callable[[T], object], title: str = ""
    ) -> Job:
        """A job beside `ask`'s, such as the details of a selection."""
        self._channels.add(channel)
        return self.state.jobs.query((self, channel), work, show, self.fail, title=title)

    def deliver(self, show: Callable[[T], object], result: T) -> None:
        """Show a result, or a partial one, as the answer to the last question."""
        self._settle(None)
        self.message.clear()
        self.show_body()
        show(result)
        self._dim()

    def fail(self, error: PhrasescopeError) -> None:
        self._settle(error)
        self.show_error(error)

    def starter_offer(self, text: str) -> Actions:
        """A link to the starter space of the text's language, if the current space has the other."""
        entry = self.state.better_space(text)
        return {tr("Use {}", entry.name): partial(self.use_starter, entry)} if entry else {}

    def retry(self) -> None:
        """Refresh, and ask even if the question is the same."""
        self._question = _NOTHING
        self.invalidate()

    def drop(self, *channels: str) -> None:
        """Withdraw the jobs of these channels or, with none named, every job and the question."""
        for channel in channels or self._channels:
            self.state.jobs.drop((self, channel))
        if not channels:
            self._question = _NOTHING
            self._patience.stop()

    def reset(self) -> None:
        """Start afresh, as for a new space."""
        self.drop()
        self.message.clear()
        self.show_body()
        self.forget()
        for part in self._parts:
            part.reset()

    def show_notice(self, title: str, explanation: str = "", remedies: Actions | None = None) -> None:
        """Say, in the body's place and until the next result, why there is nothing to show."""
        self.notice.title.setText(title)
        self.notice.explanation.setText(explanation)
        clear(self._remedies)
        for place, (text, act) in enumerate((remedies or {}).items()):
            self._remedies.addWidget(remedy := button(text, act, "" if place else "primary"))
            remedy.show()
        self.body.hide()
        self.notice.show()

    def show_body(self) -> None:
        if self._dimmers:
            self.notice.hide()
            self.body.show()

    def invalidate(self) -> None:
        """Have `refresh` run: now if the page is in sight, or else when it next is."""
        if self.state.space is not self._followed:
            self._followed = self.state.space
            self.reset() if self.NEEDS_SPACE else self.forget()
        if not self.isVisible():
            return
        if self.state.space is not None or not self.NEEDS_SPACE:
            self.refresh()
            for part in self._parts:
                part.invalidate()
        elif self.state.is_opening_space:
            self.show_notice("")
        else:
            opener = {tr("Open a vector file…"): partial(self.state.files_wanted.emit, None)}
            self.show_notice(tr("No space is open"), tr("This view needs a space of word vectors."), opener)

    def focus_input(self) -> None:
        """Put the caret in the main field, with its text selected."""
        if self.field is not None:
            self.field.setFocus()
        if isinstance(self.field, QLineEdit | QPlainTextEdit):
            self.field.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._appeared.emit()

    def _show_busy(self) -> None:
        self._is_overdue = True
        self._dim()
        if self._dimmers and not self.notice.isHidden():
            self.show_notice(f"{self.DOING}…", tr("You can work in another tab meanwhile."))

    def _give_up(self) -> None:
        self._settle(PhrasescopeError("Cancelled."))
        self.show_cancelled()

    def _settle(self, error: PhrasescopeError | None) -> None:
        self._patience.stop()
        self.error, self._is_overdue = error, False
        self._dim()

    def _dim(self) -> None:
        self._submitted |= {each: each.text().strip() for each in self._submitted if not each.isModified()}
        for dimmer in self._dimmers:
            dimmer.setEnabled(self.is_stale)
        for part in self._parts:
            part._dim()


class Unbuilt(Page):
    """Holds a page's place in its tab, and what was saved of it, until the page is first shown."""

    def __init__(self, state: AppState, title: str, build: Callable[[], Page]) -> None:
        super().__init__(state)
        self.TITLE, self.build = title, build
        self._saved: dict[str, Any] = {}

    def save(self) -> dict[str, Any]:
        return self._saved

    def restore(self, saved: Mapping[str, Any]) -> None:
        self._saved = {**self._saved, **saved}


class Tab(Page):
    """A page of pages, built when first wanted. Then come `restore`, `refresh`, and any `receive`."""

    #: A few plain sentences, shown by the Help button.
    HELP: ClassVar[str]
    NEEDS_SPACE = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.pages: dict[str, Page] = {}

    def add_pages(self, pages: Mapping[str, Page]) -> None:
        """Makes `modes`, `page_tools` and `stack` for the tab to lay out. A page is saved under its key."""
        self.modes = Segments({name: page.TITLE for name, page in pages.items()})
        self.page_tools, self.stack = row(), QStackedWidget()
        self.keep("mode", lambda: self.modes.current, self.show_page)
        for name, page in pages.items():
            self._add_page(name, page)
        self.modes.chosen.connect(self.show_page)

    @property
    def page(self) -> Page:
        return self.pages[self.modes.current]

    def show_page(self, name: str) -> None:
        if isinstance(page := self.pages[name], Unbuilt):
            self._build_page(name, page)
        self.modes.set_current(name)
        self.invalidate()

    def offers(self, name: str) -> bool:
        """Whether this page is any use with the current space."""
        return True

    def receive(self, request: Request) -> None:
        """Act on another view's request. The tab is already in sight."""

    def invalidate(self) -> None:
        if self.pages:
            for name, segment in self.modes.buttons.items():
                segment.setVisible(self.offers(name))
            if self.state.space is not None and not self.offers(self.modes.current):
                self.show_page(next(iter(self.pages)))
            # The last page's tools go before any others come, or the window would widen to hold both.
            show_only(
                {page.tools: False for page in self.pages.values() if page.tools and page is not self.page}
            )
            self.stack.setCurrentWidget(self.page)
        super().invalidate()
        if self.pages and self.page.tools:
            self.page.tools.show()

    def focus_input(self) -> None:
        if self.pages and self.page.field is not None:
            self.page.focus_input()
        else:
            super().focus_input()

    def _add_page(self, name: str, page: Page) -> None:
        self.pages[name] = page
        self.include(page)
        self.keep(name, page.save, page.restore)
        self.stack.addWidget(page)
        if page.tools is not None:
            self.page_tools.addWidget(page.tools)

    def _build_page(self, name: str, unbuilt: Unbuilt) -> None:
        page = restored(unbuilt.build, unbuilt.save(), unbuilt.TITLE)
        page.TITLE = unbuilt.TITLE
        # A field that it shares with the tab may be in the middle of an edit.
        page._submitted |= {
            field: text for field, text in self._submitted.items() if field in page._submitted
        }
        self._parts.remove(unbuilt)
        unbuilt.deleteLater()
        self._add_page(name, page)


def restored(build: Callable[[], P], saved: Mapping[str, Any], title: str) -> P:
    """A new page with its saved state, or a fresh one if that is damaged."""
    page = build()
    try:
        if saved:
            page.restore(saved)
    except DAMAGED_STATE:
        page.deleteLater()
        page = build()
        page.state.jobs.failed.emit(
            PhrasescopeError(f"What was saved of {title} is damaged. It starts afresh.")
        )
    return page


def show_only(widgets: Mapping[QWidget, object]) -> None:
    """Show those with a true value. Hiding comes first, or the window would widen to hold them all."""
    for widget in sorted(widgets, key=lambda widget: bool(widgets[widget])):
        widget.setVisible(bool(widgets[widget]))
