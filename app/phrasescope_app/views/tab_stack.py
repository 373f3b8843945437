"""The tabs. Each is imported on a worker and built when first wanted, so the window opens before them."""

import importlib
from collections.abc import Mapping
from typing import Any

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, Request
from phrasescope_app.views.tab import Tab, restored

#: The tab `explore` is the class `ExploreTab` in `views/explore/tab.py`.
TAB_TITLES = {
    "explore": tr("Explore"),
    "compose": tr("Compose"),
    "parse": tr("Parse"),
    "train": tr("Train"),
    "evaluate": tr("Evaluate"),
}
TABS = tuple(TAB_TITLES)


class TabStack(QStackedWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.built: dict[str, Tab] = {}
        self._saved: dict[str, Mapping[str, Any]] = {}
        self._requests: list[Request] = []
        self._blank = QWidget()
        self.addWidget(self._blank)
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name in TABS:
            self.bar.addTab(TAB_TITLES[name])
        self.bar.currentChanged.connect(self._show_current)
        state.requested.connect(self._route)

    @property
    def current_name(self) -> str:
        return TABS[self.bar.currentIndex()]

    @property
    def current(self) -> Tab | None:
        return self.built.get(self.current_name)

    def go_to(self, name: str) -> None:
        self.bar.setCurrentIndex(TABS.index(name))
        if self.current is None:
            self._show_current()

    def save(self) -> dict[str, Mapping[str, Any]]:
        return self._saved | {name: tab.save() for name, tab in self.built.items()}

    def discard_tabs(self) -> None:
        """Delete the tabs, and drop every job, since jobs call back into their tabs."""
        self.setCurrentWidget(self._blank)
        for tab in self.built.values():
            # At once: a tab that lingered would answer the next change of state with new jobs.
            shiboken6.delete(tab)
        self.built.clear()
        self._state.jobs.drop_all()

    def restore(self, saved: Mapping[str, Mapping[str, Any]], current: object) -> None:
        """Give tabs that are not yet built their saved state."""
        self._saved = {name: saved[name] for name in TABS if name in saved}
        self.go_to(current if isinstance(current, str) and current in TABS else TABS[0])

    def _route(self, request: Request) -> None:
        self._requests.append(request)
        self.go_to(request.tab)
        self._deliver()

    def _deliver(self) -> None:
        if tab := self.current:
            requests, self._requests = self._requests, []
            for request in requests:
                if request.tab == self.current_name:
                    tab.receive(request)

    def _show_current(self) -> None:
        name = self.current_name
        self.setCurrentWidget(self.current or self._blank)
        if self.current is None:
            self._state.jobs.query(
                ("import tab", name), lambda _: _tab_class(name), lambda kind: self._build(name, kind)
            )
        elif not self.bar.hasFocus():
            self.current.focus_input()

    def _build(self, name: str, kind: type[Tab]) -> None:
        tab = restored(lambda: kind(self._state), self._saved.get(name, {}), TAB_TITLES[name])
        self.built[name] = tab
        self.addWidget(tab)
        if name == self.current_name:
            self._show_current()
            self._deliver()


def _tab_class(name: str) -> type[Tab]:
    module = importlib.import_module(f"{__package__}.{name}.tab")
    kind: type[Tab] = getattr(module, f"{name.capitalize()}Tab")
    return kind
