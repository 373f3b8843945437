"""Every operator's settings, and the chosen operator: the one that composes phrases in every tab."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from phrasescope.composition.composer import Composer, make_composer
from phrasescope.composition.operator import Operator
from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import SILENT, Progress
from phrasescope.settings import Settings
from phrasescope.spaces.space import Space
from phrasescope_app.theme import theme

DEFAULT = "additive"


@dataclass(frozen=True)
class OperatorChoice:
    """An operator with its settings. Immutable, so it can be handed to a worker."""

    operator: Operator[Any]
    settings: Settings

    def composer(self, space: Space, progress: Progress = SILENT) -> Composer:
        """For a worker: the first call on a space may have to fit the operator."""
        return make_composer(space, self.operator.name, self.settings.values(), progress=progress)


class OperatorState(QObject):
    #: Another operator was chosen, or the chosen one's settings changed.
    changed = Signal()
    #: The settings of the operator with this name changed.
    settings_changed = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._chosen = DEFAULT
        self._settings: dict[str, Settings] = {operator.name: operator.settings() for operator in OPERATORS}

    @property
    def chosen(self) -> OperatorChoice:
        """Its results always lie in the word space."""
        return self.choice(self._chosen)

    def choice(self, name: str) -> OperatorChoice:
        return OperatorChoice(OPERATORS[name], self._settings[name])

    def choose(self, name: str) -> None:
        operator = OPERATORS[name]
        if not operator.in_word_space:
            raise PhrasescopeError(f"{operator.title} gives vectors that cannot be compared with words.")
        if name != self._chosen:
            self._chosen = name
            self.changed.emit()

    def update(self, name: str, values: Mapping[str, object]) -> None:
        """Change some settings of an operator."""
        settings = self.choice(name).settings.updated(values)
        if settings != self._settings[name]:
            self._settings[name] = settings
            self.settings_changed.emit(name)
            if name == self._chosen:
                self.changed.emit()

    def save(self) -> dict[str, Any]:
        changed = {name: settings.changed() for name, settings in self._settings.items()}
        return {"chosen": self._chosen, "settings": {name: each for name, each in changed.items() if each}}

    def restore(self, saved: Mapping[str, Any]) -> None:
        for operator in OPERATORS:
            defaults = operator.settings().values()
            self.update(operator.name, defaults | saved.get("settings", {}).get(operator.name, {}))
        self.choose(saved.get("chosen", DEFAULT))


def operator_series(name: str) -> int | None:
    """None for a method that is no operator."""
    # In its turn dilation would be blue, like additive, beside which it is first seen.
    name = {"dilation": "head", "head": "dilation"}.get(name, name)
    return OPERATORS.names.index(name) if name in OPERATORS else None


def operator_colour(name: str) -> str:
    return theme.series(operator_series(name))
