"""A form made from a method's declared settings."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QLineEdit, QWidget

from phrasescope.errors import SettingError
from phrasescope.settings import AUTO, Method, MethodTable, Settings, SettingSpec, Value, spell
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.widgets.basics import (
    STRETCH,
    DropDown,
    button,
    clear,
    column,
    label,
    panel,
    restyle,
    row,
    tooltip,
)

S = TypeVar("S", bound=Settings)
M = TypeVar("M", bound=Method[Any])
Editor = QCheckBox | QComboBox | QLineEdit


class SettingsForm(QWidget, Generic[S]):
    """The plain settings in front and the advanced ones folded. A bad value is marked where it was typed."""

    #: The user changed a value, and all are valid.
    changed = Signal()

    def __init__(self, initial: S) -> None:
        super().__init__()
        #: What the form said when it was last valid.
        self.last_valid = initial
        self._specs = initial.specs()
        self.editors = {spec.name: self._editor(spec) for spec in self._specs}
        self._problems = {spec.name: label(role="error", wrap=True) for spec in self._specs}
        self._advanced = panel(self._form(advanced=True))
        self.more = button(tr("More settings"), self._toggle_advanced, "link")
        self.setLayout(column(self._form(advanced=False), row(self.more, STRETCH), self._advanced, gap=TIGHT))
        self._advanced.hide()
        if len({spec.advanced for spec in self._specs}) < 2:
            # With settings of one kind only, there is nothing to fold them behind.
            self.more.hide()
            self._advanced.setVisible(any(spec.advanced for spec in self._specs))
        self.show_settings(initial)

    def settings(self) -> S:
        """What the form now says. Raises `SettingError`, after marking the field, if that is not valid."""
        self._mark(None)
        try:
            typed = {name: _typed(editor) for name, editor in self.editors.items()}
            self.last_valid = self.last_valid.updated(typed)
        except SettingError as error:
            self.show_problem(error)
            raise
        return self.last_valid

    def show_settings(self, settings: S) -> None:
        self.last_valid, values = settings, settings.values()
        for name, editor in self.editors.items():
            if isinstance(editor, QCheckBox):
                editor.setChecked(bool(values[name]))
            elif isinstance(editor, QComboBox):
                editor.setCurrentText(spell(values[name]))
            else:
                editor.setText("" if values[name] is None else spell(values[name]))
        self._mark(None)

    def show_automatic(self, values: Mapping[str, Value]) -> None:
        """Say what the settings that were left on auto come to for the present data."""
        for spec in self._specs:
            editor = self.editors[spec.name]
            if spec.optional and isinstance(editor, QLineEdit):
                value = values.get(spec.name)
                editor.setPlaceholderText(AUTO if value is None else f"{AUTO} ({spell(value)})")

    def show_problem(self, error: SettingError) -> None:
        self._mark(error)
        if self._advanced.isHidden() and any(s.name == error.name and s.advanced for s in self._specs):
            self._toggle_advanced()

    def _mark(self, error: SettingError | None) -> None:
        for name, problem in self._problems.items():
            invalid = error is not None and error.name == name
            problem.setText(tr_engine(str(error)) if invalid else "")
            problem.setVisible(invalid)
            if bool(self.editors[name].property("invalid")) != invalid:
                restyle(self.editors[name], "invalid", invalid)

    def _editor(self, spec: SettingSpec) -> Editor:
        editor: Editor
        if spec.kind is bool and not spec.optional:
            editor = QCheckBox()
            editor.clicked.connect(self._edited)
        elif spec.examples:
            editor = QComboBox(editable=True, minimumContentsLength=8)
            editor.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            editor.addItems([AUTO] * spec.optional + list(spec.examples))
            editor.view().setMinimumWidth(editor.view().sizeHintForColumn(0) + 2 * GAP)
            editor.activated.connect(self._edited)
            cast(QLineEdit, editor.lineEdit()).editingFinished.connect(self._edited)
        elif spec.choices or spec.kind is bool:
            editor = QComboBox()
            editor.addItems([AUTO] * spec.optional + list(spec.choices or ("true", "false")))
            editor.activated.connect(self._edited)
        else:
            editor = QLineEdit(placeholderText=AUTO if spec.optional else "")
            editor.editingFinished.connect(self._edited)
        editor.setAccessibleName(spec.name)
        editor.setToolTip(tooltip(f"{tr_engine(spec.help)}\n{tr('Takes {}.', spec.expected)}"))
        return editor

    def _form(self, advanced: bool) -> QFormLayout:
        form = form_layout()
        for spec in self._specs:
            if spec.advanced == advanced:
                editor = self.editors[spec.name]
                name = field_name(setting_title(spec.name))
                name.setToolTip(editor.toolTip())
                editor.setMinimumHeight(30)
                form.addRow(name, column(editor, self._problems[spec.name], gap=2))
        return form

    def _toggle_advanced(self) -> None:
        self._advanced.setVisible(self._advanced.isHidden())
        self.more.setText(tr("More settings") if self._advanced.isHidden() else tr("Fewer settings"))

    def _edited(self) -> None:
        try:
            self.settings()
        except SettingError:
            return
        self.changed.emit()


class MethodChoice(QObject, Generic[M]):
    """A drop-down of a table's methods, and the chosen one's summary and form, for the owner to lay out.

    Each method keeps its own settings.
    """

    #: Another method was chosen, or its settings were edited.
    changed = Signal()
    method: M
    form: SettingsForm[Any]

    def __init__(self, parent: QWidget, methods: MethodTable[M], with_names: bool = False) -> None:
        super().__init__(parent)
        self._methods = methods
        self._changes: dict[str, Mapping[str, Value]] = {}
        self.box = DropDown(tr("Method"), 8)
        self.box.offer(
            {each.name: tr_engine(each.title) + f" ({each.name})" * with_names for each in methods}
        )
        for place, each in enumerate(methods):
            self.box.setItemData(place, tooltip(tr_engine(each.summary)), Qt.ItemDataRole.ToolTipRole)
        self.summary = label(role="caption", wrap=True)
        self.form_slot = column()
        self._show(methods.names[0])
        self.box.activated.connect(lambda: self.choose(self.box.currentData()))

    def choose(self, name: str, settings: Settings | None = None) -> None:
        with suppress(SettingError):
            self._changes[self.method.name] = self.form.settings().changed()
        if settings is not None:
            self._changes[name] = settings.changed()
        self._show(name)
        self.changed.emit()

    def update(self, values: Mapping[str, Value]) -> None:
        self.form.show_settings(self.form.settings().updated(values))
        self._edited()

    def save(self) -> dict[str, Any]:
        return {
            "method": self.method.name,
            "settings": {name: dict(each) for name, each in self._changes.items()},
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        methods = self._methods
        self._changes = {
            name: dict(each) for name, each in saved.get("settings", {}).items() if name in methods
        }
        for name, changes in self._changes.items():
            methods[name].settings().updated(changes)  # Raises if they are damaged.
        self._show(saved.get("method", self.method.name))
        self.changed.emit()

    def _show(self, name: str) -> None:
        # A field that loses the focus as it is hidden would report the old method's settings.
        if self.form_slot.count():
            self.form.blockSignals(True)
        clear(self.form_slot)
        self.method = self._methods[name]
        self.box.choose(name)
        self.summary.setText(tr_engine(self.method.summary))
        self.form = SettingsForm(self.method.settings().updated(self._changes.get(name, {})))
        self.form.changed.connect(self._edited)
        self.form_slot.addWidget(self.form)

    def _edited(self) -> None:
        self._changes[self.method.name] = self.form.last_valid.changed()
        self.changed.emit()


def setting_title(name: str) -> str:
    return tr_engine(name.replace("_", " ").capitalize())


def form_layout() -> QFormLayout:
    form = QFormLayout(horizontalSpacing=GAP, verticalSpacing=TIGHT)
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


def field_name(text: str) -> QLabel:
    name = label(text, "muted")
    name.setMinimumSize(104, 30)
    return name


def _typed(editor: Editor) -> object:
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    if isinstance(editor, QComboBox):
        return editor.currentText().strip() or None
    return editor.text().strip() or (None if editor.placeholderText() else "")
