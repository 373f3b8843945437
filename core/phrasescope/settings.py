"""Methods and their settings, declared once. Forms, `--set` and the reference are made from these."""

import dataclasses
import math
import numbers
import typing
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast

from phrasescope.errors import PhrasescopeError, SettingError

Value: TypeAlias = bool | int | float | str | None
T = TypeVar("T")

AUTO = "auto"
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}


def setting(
    default: T,
    help: str,
    *,
    minimum: float | None = None,
    maximum: float | None = None,
    choices: tuple[str, ...] = (),
    examples: tuple[str, ...] = (),
    advanced: bool = False,
) -> T:
    """Declare a field of a `Settings` class. A type that admits None means "auto": chosen from the data."""
    details = {"help": help, "minimum": minimum, "maximum": maximum, "choices": choices, "advanced": advanced}
    return cast(T, dataclasses.field(default=cast(Any, default), metadata=details | {"examples": examples}))


@dataclass(frozen=True)
class SettingSpec:
    """One declared setting."""

    attribute: str
    kind: type
    optional: bool
    default: Value
    help: str
    minimum: float | None
    maximum: float | None
    choices: tuple[str, ...]
    advanced: bool
    #: Texts that a form offers, where any other may be typed.
    examples: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """As users spell it: the attribute `lambda_` is the setting `lambda`."""
        return self.attribute.rstrip("_")

    @property
    def expected(self) -> str:
        """The valid values, in words."""
        if self.choices:
            text = f"one of {', '.join(self.choices)}"
        else:
            text = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}[self.kind]
        if self.minimum is not None:
            text = f"{text} from {self.minimum:,.10g}"
        if self.maximum is not None:
            text = f"{text} up to {self.maximum:,.10g}"
        return f"{text}, or {AUTO}" if self.optional else text

    def read(self, given: object) -> Value:
        """The valid value that `given` is or spells."""
        if self.optional and given in (None, AUTO):
            return None
        try:
            value = self._convert(given)
        except (KeyError, ValueError):
            value = None
        if value is None or not self._allows(value):
            raise SettingError(self.name, f"{self.name} must be {self.expected}, not “{given}”.")
        return value

    def _convert(self, given: object) -> Value:
        if self.kind is bool:
            return _BOOLEANS[str(given).strip().lower()]
        accepted = {int: numbers.Integral, float: numbers.Real, str: str}[self.kind]
        return cast(Value, self.kind(given)) if isinstance(given, str | accepted) else None

    def _allows(self, value: bool | int | float | str) -> bool:
        if isinstance(value, str):
            return not self.choices or value in self.choices
        low = -math.inf if self.minimum is None else self.minimum
        high = math.inf if self.maximum is None else self.maximum
        return low <= value <= high and abs(value) != math.inf


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Base of every method's settings. An instance is always valid."""

    def __post_init__(self) -> None:
        for spec in self.specs():
            object.__setattr__(self, spec.attribute, spec.read(getattr(self, spec.attribute)))

    @classmethod
    def specs(cls) -> tuple[SettingSpec, ...]:
        return _specs(cast(type, cls))

    def updated(self, values: Mapping[str, object]) -> Self:
        """A copy with some settings changed, given by name, as values or as typed text."""
        attributes = {spec.name: spec.attribute for spec in self.specs()}
        for name in values:
            if name not in attributes:
                known = f"Choose from: {', '.join(attributes)}." if attributes else "This method has none."
                raise SettingError(name, f"There is no setting “{name}”. {known}")
        return dataclasses.replace(self, **{attributes[name]: value for name, value in values.items()})

    def values(self) -> dict[str, Value]:
        return {spec.name: getattr(self, spec.attribute) for spec in self.specs()}

    def changed(self) -> dict[str, Value]:
        """The settings that differ from their defaults."""
        values = self.values()
        return {spec.name: values[spec.name] for spec in self.specs() if values[spec.name] != spec.default}


def spell(value: Value) -> str:
    """A value as `--set` takes it."""
    if value is None:
        return AUTO
    return str(value).lower() if isinstance(value, bool) else str(value)


@cache
def _specs(settings: type) -> tuple[SettingSpec, ...]:
    hints = typing.get_type_hints(settings)
    specs = []
    for field in dataclasses.fields(settings):
        kinds = typing.get_args(hints[field.name]) or (hints[field.name],)
        default = cast(Value, field.default)
        specs.append(SettingSpec(field.name, kinds[0], type(None) in kinds, default, **field.metadata))
    return tuple(specs)


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, kw_only=True)
class Method(Generic[S]):
    """Each family of methods subclasses this and adds its function."""

    name: str
    title: str
    summary: str
    settings: type[S]


M = TypeVar("M", bound=Method[Any])


class MethodTable(Generic[M]):
    """The methods of one family, in the order in which users see them.

    One given as `module:ONE_HOT` is named `one-hot`, and is imported only when it is wanted.
    """

    def __init__(self, family: str, *methods: M | str) -> None:
        self.family = family
        self._methods = {
            each.partition(":")[2].lower().replace("_", "-") if isinstance(each, str) else each.name: each
            for each in methods
        }

    @property
    def names(self) -> list[str]:
        return list(self._methods)

    def __iter__(self) -> Iterator[M]:
        return map(self.__getitem__, self._methods)

    def __contains__(self, name: object) -> bool:
        return name in self._methods

    def __getitem__(self, name: str) -> M:
        if name not in self._methods:
            raise PhrasescopeError(
                f"There is no {self.family} “{name}”. Choose from: {', '.join(self.names)}."
            )
        method = self._methods[name]
        return cast(M, resolve_name(method)) if isinstance(method, str) else method
