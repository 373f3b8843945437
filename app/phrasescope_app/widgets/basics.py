"""Labels, buttons and layouts in the theme's roles. Text given to these is never read as markup."""

import html
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from phrasescope.text.chinese import HAN_RUN
from phrasescope_app.theme import GAP, TIGHT, icon

LabelRole = Literal["", "title", "heading", "muted", "caption", "error"]
ButtonRole = Literal["", "primary", "quiet", "link", "segment"]
Box = TypeVar("Box", bound=QBoxLayout)

_WIDEST_POPUP = 480

#: In a `row` or `column`, the place that takes up spare room.
STRETCH = None
#: A widget or a layout, alone or with its share of the spare room.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
#: On all sides, or left, top, right and bottom.
Margin = int | tuple[int, int, int, int]


def label(text: str = "", role: LabelRole = "", wrap: bool = False, centred: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if centred:
        widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    widget.setProperty("role", role)
    return widget


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widen its layout."""

    def __init__(self, text: str = "", role: LabelRole = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width() + 1)
        self.setToolTip("" if shown == self.text() else tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def text_field(name: str, placeholder: str = "", width: int = 0, **properties: Any) -> QLineEdit:
    widget = QLineEdit(placeholderText=placeholder, **properties)
    widget.setAccessibleName(name)
    if width:
        widget.setFixedWidth(width)
    return widget


class ProgressBar(QProgressBar):
    def __init__(self, width: int) -> None:
        super().__init__(textVisible=False)
        self.setFixedWidth(width)

    def show_fraction(self, fraction: float | None) -> None:
        """None is work of unknown length."""
        self.setRange(0, 0 if fraction is None else 1000)
        self.setValue(round(1000 * (fraction or 0)))


def tooltip(text: str) -> str:
    """Text for `setToolTip`, which would otherwise read <b> as markup."""
    return f'<span style="white-space: pre-wrap">{html.escape(text)}</span>' if text else ""


def unbreakable(text: str) -> str:
    """Qt would wrap a line between any two characters of a Chinese word."""
    return HAN_RUN.sub(lambda word: "\N{WORD JOINER}".join(word[0]), text)


def literal(text: str) -> str:
    """Text for a button or a menu, which would otherwise read & as a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object] | None = None, role: ButtonRole = "", tip: str = ""
) -> QPushButton:
    widget = QPushButton(literal(text), autoDefault=False)
    widget.setProperty("role", role)
    widget.setToolTip(tooltip(tip))
    # Focus by keyboard only, so that a click leaves no ring behind and the caret stays where it was.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(text: str, role: ButtonRole = "") -> QPushButton:
    """A button whose empty `menu()` is ready to fill."""
    widget = button(f"{text}  ", role=role)
    widget.setMenu(QMenu(widget, toolTipsVisible=True))
    return widget


def icon_button(name: str, tip: str, on_click: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(name))
    widget.setToolTip(tooltip(tip))
    widget.setAccessibleName(tip)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def icon_menu_button(name: str, tip: str) -> QToolButton:
    """An icon whose empty `menu()` is ready to fill."""
    widget = icon_button(name, tip)
    widget.setMenu(QMenu(widget, toolTipsVisible=True))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


def empty_menu(menu: QMenu) -> QMenu:
    """PySide's `clear` would also destroy the actions that the menu has borrowed from a widget."""
    for action in menu.actions():
        menu.removeAction(action)
        if action.parent() is menu:
            action.deleteLater()
    return menu


def add_tick(menu: QMenu, text: str, ticked: bool, on_click: Callable[[], object]) -> QAction:
    """A menu item that shows whether it is in force."""
    action = menu.addAction(literal(text), lambda: on_click())
    action.setCheckable(True)
    action.setChecked(ticked)
    return action


class DropDown(QComboBox):
    """As wide as so many `letters`, however long its items are, or with None as wide as the longest."""

    def __init__(self, name: str, letters: int | None = 12) -> None:
        super().__init__(maxVisibleItems=30, minimumContentsLength=letters or 0)
        policy = QComboBox.SizeAdjustPolicy
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(
            policy.AdjustToContents if letters is None else policy.AdjustToMinimumContentsLengthWithIcon
        )

    def offer(self, items: Mapping[Any, str]) -> None:
        """Replace the items, given as data and text. The chosen one stays if it is among them."""
        chosen = self.currentData()
        self.clear()
        for data, text in items.items():
            self.addItem(text, data)
        self.choose(chosen)

    def choose(self, data: object) -> None:
        select_data(self, data)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long item off in the middle of a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self)
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room.width()
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 2 * GAP, _WIDEST_POPUP))
        super().showPopup()


def select_data(box: QComboBox, data: object) -> None:
    """Show the item that has this data or, failing that, the first."""
    box.setCurrentIndex(max(box.findData(data), 0))


def utf16_length(text: str) -> int:
    """A text field counts its positions so."""
    return len(text.encode("utf-16-le")) // 2


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def row(*items: Item, gap: int = TIGHT, margin: Margin = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: Margin = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def panel(layout: QLayout, role: str = "page") -> QFrame:
    """A layout as a widget, to hide, stack or scroll as one."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def stack(*pages: QWidget) -> QStackedWidget:
    """One of the pages at a time, the first to begin with."""
    stacked = QStackedWidget()
    for page in pages:
        stacked.addWidget(page)
    return stacked


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(layout))
    return area


def clear(layout: QLayout) -> None:
    """Delete all that a layout holds."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def keep_room(widget: QWidget) -> None:
    """Have a widget hold its place in the layout while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def _filled(box: Box, items: tuple[Item, ...], gap: int, margin: Margin) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    for item in items:
        content, share = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, QWidget):
            box.addWidget(content, share)
        else:
            box.addLayout(content, share)
    return box


class Segments(QFrame):
    """`options` maps each key to its label. `chosen` follows the user's clicks only, not `set_current`."""

    chosen = Signal(str)

    def __init__(self, options: Mapping[str, str]) -> None:
        super().__init__()
        self.setProperty("role", "segments")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {
            key: button(text, partial(self.chosen.emit, key), "segment") for key, text in options.items()
        }
        group = QButtonGroup(self)
        for segment in self.buttons.values():
            segment.setCheckable(True)
            group.addButton(segment)
        self.setLayout(row(*self.buttons.values(), gap=0, margin=2))
        self.set_current(next(iter(options)))

    @property
    def current(self) -> str:
        return next(key for key, segment in self.buttons.items() if segment.isChecked())

    def set_current(self, key: str) -> None:
        self.buttons[key].setChecked(True)
