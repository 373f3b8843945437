"""A card for each operator, with its formula, sliders and neighbours, and the board that holds them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QSizePolicy, QSlider, QWidget

from phrasescope.composition.comparison import Composed, Survivors
from phrasescope.composition.operator import Operator
from phrasescope.composition.operators import OPERATORS
from phrasescope.settings import Settings
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.operators import operator_colour, operator_series
from phrasescope_app.theme import GAP, MARGIN, TIGHT, theme
from phrasescope_app.widgets.basics import (
    STRETCH,
    ElidedLabel,
    add_tick,
    button,
    clear,
    column,
    empty_menu,
    icon_menu_button,
    label,
    menu_button,
    panel,
    restyle,
    row,
    tooltip,
)
from phrasescope_app.widgets.dialogs import open_dialog
from phrasescope_app.widgets.neighbour_list import NeighbourList
from phrasescope_app.widgets.painting import Canvas, fill_rounded, rounded
from phrasescope_app.widgets.settings_form import SettingsForm

# Not `multiplicative`: in a learned space, such as the starter, its neighbours are noise.
FIRST_COLUMNS = ("additive", "weighted", "dilation", "observed")


_SETTINGS_HEIGHT = 46
_CONTEXTS_NAMED = 4


class _Dot(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.setFixedSize(10, 10)

    def paint(self, painter: QPainter) -> None:
        colour = operator_colour(self._name) if self.isEnabled() else theme.colours.faint
        fill_rounded(painter, QRectF(self.rect()), colour, 5)


class Sliders(QWidget):
    #: A setting's name and its new value.
    moved = Signal(str, object)

    def __init__(self, operator: Operator[Any]) -> None:
        super().__init__()
        self.sliders: dict[str, QSlider] = {}
        self._steps: dict[str, int] = {}
        self._figures = {name: label(role="caption") for name in operator.sliders}
        specs = {spec.name: spec for spec in operator.settings.specs()}
        rows = []
        for name, declared in operator.sliders.items():
            steps = self._steps[name] = 1 if specs[name].kind is int else 100 if declared.high <= 1 else 10
            slider = self.sliders[name] = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(round(declared.low * steps), round(declared.high * steps))
            slider.setAccessibleName(name)
            slider.setToolTip(tooltip(tr_engine(specs[name].help)))
            slider.valueChanged.connect(lambda position, name=name: self._move(name, position))
            symbol, figure = label(declared.symbol, "muted"), self._figures[name]
            symbol.setFixedWidth(14)
            figure.setMinimumWidth(26)
            figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            rows.append(row(symbol, (slider, 1), figure))
        self.setLayout(column(*rows, STRETCH, gap=2))

    def show_settings(self, settings: Settings) -> None:
        """A slider that is being dragged is left in the user's hand."""
        for name, slider in self.sliders.items():
            value = settings.values()[name]
            if isinstance(value, int | float) and not slider.isSliderDown():
                with QSignalBlocker(slider):
                    slider.setValue(round(value * self._steps[name]))
                self._show_figure(name, value)

    def _move(self, name: str, position: int) -> None:
        value = position if self._steps[name] == 1 else position / self._steps[name]
        self._show_figure(name, value)
        self.moved.emit(name, value)

    def _show_figure(self, name: str, value: float) -> None:
        self._figures[name].setText(f"{value:.{len(str(self._steps[name])) - 1}f}")


class OperatorColumn(QFrame):
    """Shows a result, or the reason why there is none. Its owner fills `menu` as it opens."""

    picked = Signal()

    def __init__(self, operator: Operator[Any]) -> None:
        super().__init__()
        self.operator = operator
        self.setProperty("role", "card")
        self.setMinimumWidth(184)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        title = ElidedLabel(tr_engine(operator.title), "heading")
        self._name = panel(row(_Dot(operator.name), (title, 1)))
        self.more = icon_menu_button("more", tr("More for {}", operator.title))
        self.menu = self.more.menu()
        self.formula = ElidedLabel(tr_engine(operator.formula))
        self.reset = button(tr("Reset"), role="link", tip=tr("Back to the fitted or default values."))
        self.origin = label(role="caption")
        formula_line = panel(row((self.formula, 1), self.origin, self.reset))
        formula_line.setFixedHeight(22)
        self.reset.hide()

        self.sliders = Sliders(operator)
        summary = label(tr_engine(operator.summary), "caption", wrap=True)
        summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        for part, shown in ((self.sliders, bool(operator.sliders)), (summary, not operator.sliders)):
            part.setParent(self)
            part.setFixedHeight(_SETTINGS_HEIGHT)
            part.setVisible(shown)
        self.setToolTip(tooltip(tr_engine(operator.summary)))

        self.neighbours = NeighbourList(
            tr("{} neighbours", operator.title), operator_series(operator.name), scroll_bar=False
        )
        self.footnote = label(role="caption", wrap=True)
        self.closeness = label(role="caption")
        self.closeness.setToolTip(tooltip(tr("The cosine of this operator's vector and the encoder's.")))
        self.reason = label(role="muted", wrap=True, centred=True)
        self._remedy = row()
        self._notice = panel(column(STRETCH, self.reason, row(STRETCH, self._remedy, STRETCH), STRETCH))
        self._notice.hide()
        self.closeness.hide()

        header = row((self._name, 1), self.more)
        body = (self.neighbours, 1), (self._notice, 1), self.footnote, self.closeness
        margin = GAP, TIGHT, GAP, GAP - 2
        self.setLayout(column(header, formula_line, self.sliders, summary, *body, gap=2, margin=margin))
        for focusable in (self.more, self.neighbours, *self.sliders.sliders.values()):
            focusable.installEventFilter(self)

    def select(self, selected: bool) -> None:
        if bool(self.property("selected")) != selected:
            restyle(self, "selected", selected)

    def show_result(self, result: Composed, survivors: Survivors | None, list_contexts: bool) -> None:
        """`list_contexts` puts the surviving contexts where the neighbours would be."""
        listed = survivors.strongest if survivors and list_contexts else result.neighbours
        self.sliders.show_settings(result.settings)
        if not any(value for _, value in listed):
            self.show_notice(
                tr_engine(result.remark) or tr("Its similarity to everything else in this space is zero.")
            )
            return
        self._show_list(True)
        self.neighbours.show_neighbours(listed)
        footnote = tr_engine(result.remark)
        if survivors:
            footnote = tr("{:,} of {:,} contexts survive", survivors.count, survivors.total)
            named = " · ".join(name for name, _ in survivors.strongest[:_CONTEXTS_NAMED])
            footnote = footnote + tr(".") if list_contexts or not named else tr("{}: {}", footnote, named)
        elif not self.operator.in_word_space:
            footnote = tr("It cannot be compared with words, so these are other phrases.")
        self.footnote.setText(footnote)
        self.footnote.setVisible(bool(footnote))

    def show_closeness(self, cosine: float | None) -> None:
        self.closeness.setText("" if cosine is None else tr("Cosine to the encoder: {}", rounded(cosine, 3)))
        self.closeness.setVisible(cosine is not None)

    def show_settings(self, settings: Settings, origin: str) -> None:
        """Settings come from the user, who can then reset them, or else from `origin`."""
        is_changed = bool(settings.changed())
        self.formula.setText(tr_engine(self.operator.formula_with(settings)))
        self.reset.setVisible(is_changed)
        self.origin.setText("" if is_changed else origin)

    def show_notice(self, text: str, remedy: tuple[str, Callable[[], object]] | None = None) -> None:
        self._show_list(False)
        self.neighbours.show_neighbours([])
        self.footnote.hide()
        self.reason.setText(text)
        clear(self._remedy)
        if remedy:
            self._remedy.addWidget(button(*remedy))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picked.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.picked.emit()
        return False

    def _show_list(self, shown: bool) -> None:
        self.neighbours.setVisible(shown)
        self._notice.setVisible(not shown)
        for part in (self._name, self.formula, self.sliders):
            part.setEnabled(shown or bool(self.operator.sliders))


class ColumnBoard(QScrollArea):
    """`chooser` is the button that lists every operator."""

    columns_changed = Signal()
    selection_changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(widgetResizable=True)
        self._state = state
        self.columns: dict[str, OperatorColumn] = {}
        self.selected = ""
        self._row = row(gap=GAP)
        self.page = panel(self._row)
        self.setWidget(self.page)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.chooser = menu_button(tr("Operators"), "quiet")
        self.chooser.menu().aboutToShow.connect(self._fill_chooser)
        tip = tr("Add a pretrained transformer's vector, and see how close each operator comes to it.")
        self.encoder = button("+\n" + tr("Encoder"), partial(self._toggle, "encoder"), "quiet", tip)
        self.encoder.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._row.addWidget(self.encoder)
        self.show_columns(FIRST_COLUMNS)

    def show_columns(self, names: Iterable[str]) -> None:
        wanted = [OPERATORS[name].name for name in dict.fromkeys(names)]
        before = self.columns
        for shown in before.values():
            self._row.removeWidget(shown)
        self.columns = {name: before.pop(name) if name in before else self._column(name) for name in wanted}
        for dropped in before.values():
            dropped.hide()
            dropped.deleteLater()
        for shown in self.columns.values():
            self._row.insertWidget(self._row.count() - 1, shown, 1)
        self.encoder.setVisible("encoder" not in self.columns)
        self._mark(self.selected if self.selected in self.columns else wanted[0])

    def add(self, name: str) -> None:
        """Select an operator's column, which is added if need be."""
        self.selected = name
        self.show_columns([*self.columns, name])

    def select(self, name: str) -> None:
        if name != self.selected and name in self.columns:
            self._mark(name)
            self.selection_changed.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            # Wrapped labels would otherwise make the page as tall as they like.
            self.page.setFixedHeight(event.size().height())
        return super().viewportEvent(event)

    def _mark(self, name: str) -> None:
        self.selected = name
        for other, shown in self.columns.items():
            shown.select(other == name)
        # Once the columns have been laid out.
        QTimer.singleShot(0, self, self._reveal_selected)

    def _reveal_selected(self) -> None:
        self.ensureWidgetVisible(self.columns[self.selected], 0, 0)

    def _column(self, name: str) -> OperatorColumn:
        made, operators = OperatorColumn(OPERATORS[name]), self._state.operators
        made.picked.connect(partial(self.select, name))
        made.menu.aboutToShow.connect(partial(self._fill_menu, name))
        made.sliders.moved.connect(lambda setting, value: operators.update(name, {setting: value}))
        made.reset.clicked.connect(lambda: operators.update(name, OPERATORS[name].settings().values()))
        made.neighbours.hovered.connect(self._light)
        made.neighbours.chosen.connect(self._state.follow_link)
        return made

    def _light(self, word: str) -> None:
        for shown in self.columns.values():
            shown.neighbours.highlight(word)

    def _fill_chooser(self) -> None:
        menu, space = self.chooser.menu(), self._state.space
        menu.clear()
        for operator in OPERATORS:
            shown = operator.name in self.columns
            text = f"{tr_engine(operator.title)}\t{tr_engine(operator.formula)}"
            action = add_tick(menu, text, shown, partial(self._toggle, operator.name))
            action.setToolTip(tooltip(tr_engine((space and operator.unavailable(space)) or operator.summary)))
            # One that only lacks phrases stays open, since its column offers to get them.
            action.setEnabled(len(self.columns) > 1 if shown else space is None or operator.takes(space))

    def _fill_menu(self, name: str) -> None:
        shown, position = self.columns[name], list(self.columns).index(name)
        menu = empty_menu(shown.menu)
        if shown.operator.settings.specs():
            menu.addAction(tr("Settings…"), partial(self._edit_settings, name))
        menu.addAction(tr("Move left"), partial(self._move, name, -1)).setEnabled(position > 0)
        menu.addAction(tr("Move right"), partial(self._move, name, 1)).setEnabled(
            position < len(self.columns) - 1
        )
        menu.addAction(tr("Hide"), partial(self._toggle, name)).setEnabled(len(self.columns) > 1)
        menu.addSeparator()
        menu.addActions(shown.neighbours.actions())

    def _toggle(self, name: str) -> None:
        if name in self.columns:
            self.show_columns(other for other in self.columns if other != name)
        else:
            self.add(name)
        self.columns_changed.emit()

    def _move(self, name: str, step: int) -> None:
        names = list(self.columns)
        position = names.index(name)
        names.insert(position + step, names.pop(position))
        self.show_columns(names)

    def _edit_settings(self, name: str) -> None:
        choice = self._state.operators.choice(name)
        form = SettingsForm(choice.settings)
        form.changed.connect(lambda: self._state.operators.update(name, form.settings().values()))
        dialog = QDialog(self)
        dialog.setWindowTitle(tr_engine(choice.operator.title))
        summary = label(tr_engine(choice.operator.summary), "muted", wrap=True)
        dialog.setLayout(
            column(summary, form, row(STRETCH, button(tr("Done"), dialog.accept)), margin=MARGIN)
        )
        dialog.setMinimumWidth(340)
        open_dialog(dialog)
