"""What the tab's three modes have in common."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QPoint, QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QAbstractButton, QGraphicsOpacityEffect, QScrollBar, QWidget

from phrasescope.errors import PhrasescopeError
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP, theme
from phrasescope_app.widgets.basics import keep_room
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.painting import draw_text

_HEADING = 40


class Mode(QWidget):
    """The body of the tab in one mode. Its `tools` go in the tab's top row. It exports whole, for a slide."""

    #: A `PhrasescopeError`, or None once there is a result again.
    problem = Signal(object)
    #: The user asked about something else.
    moved_on = Signal()

    tools: QWidget

    def __init__(self, state: AppState, name: str) -> None:
        super().__init__()
        self.state = state
        self.heading = ""
        self._fading = QGraphicsOpacityEffect(self, opacity=0.3)
        self._fading.setEnabled(False)
        self.setGraphicsEffect(self._fading)
        make_exportable(self, name)
        state.space_changed.connect(self.let_go)

    def let_go(self) -> None:
        """Drop whatever holds on to the last space, which may be very large."""

    def refresh(self) -> None:
        """Compute again. Called only while the mode is in sight and there is a space."""

    def correct(self, unknown: str, suggestion: str) -> None:
        """Put a suggestion in an unknown word's place."""

    def focus_input(self) -> None:
        """Put the caret where the user would type first."""

    def save(self) -> dict[str, Any]:
        return {}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Take up what `save` gave, or any part of it."""

    def report(self, error: PhrasescopeError | None) -> None:
        """What is shown fades while it does not answer what was typed."""
        self._fading.setEnabled(error is not None)
        self.problem.emit(error)

    def figure_parts(self) -> list[QWidget]:
        """What the figure shows, from top to bottom."""
        return [self]

    def figure_size(self) -> QSize:
        parts = self.figure_parts()
        height = sum(part.height() + GAP for part in parts) - GAP
        return QSize(max(part.width() for part in parts), _HEADING + height)

    def paint_figure(self, painter: QPainter) -> None:
        area = QRectF(0, 0, self.figure_size().width(), _HEADING - GAP)
        draw_text(painter, area, self.heading, theme.colours.text, size=20, bold=True)
        top = _HEADING
        with self._without_controls():
            for part in self.figure_parts():
                part.render(painter, QPoint(0, top), QRegion(), QWidget.RenderFlag.DrawChildren)
                top += part.height() + GAP

    @contextmanager
    def _without_controls(self) -> Iterator[None]:
        controls = [*self.findChildren(QAbstractButton), *self.findChildren(QScrollBar)]
        shown = [(control, control.sizePolicy()) for control in controls if control.isVisible()]
        # Hiding a button would otherwise pass the focus on, and so select another column.
        focused = [control for control in controls if control.hasFocus()]
        for control in focused:
            control.clearFocus()
        for control, _ in shown:
            keep_room(control)
            control.hide()
        try:
            yield
        finally:
            for control, policy in shown:
                control.show()
                control.setSizePolicy(policy)
            for control in focused:
                control.setFocus()
