"""The only place where views meet: the current space and parser, and what one view may ask of another."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFontDatabase

from phrasescope.errors import PhrasescopeError
from phrasescope.files import stamp
from phrasescope.library.entries import Entry, Library
from phrasescope.reading.source import Kind
from phrasescope.spaces.space import Space
from phrasescope.text.chinese import has_chinese, is_chinese_vocabulary
from phrasescope_app import language
from phrasescope_app.jobs import JobRunner
from phrasescope_app.language import tr
from phrasescope_app.state.library import LibraryState, space_summary
from phrasescope_app.state.operators import OperatorState

_NO_CHINESE_FONT = (
    "No Chinese font is installed, so Chinese shows as boxes. Install Noto Sans CJK SC, and start "
    "Phrasescope again. On Debian or Ubuntu: sudo apt install fonts-noto-cjk"
)


@dataclass(frozen=True)
class Request:
    """`tab` is the tab that is brought forward and given the request."""

    tab: ClassVar[str]


@dataclass(frozen=True)
class ExploreQuery(Request):
    tab = "explore"
    query: str
    #: The page to show, if not the present one, and the other space for Two spaces.
    page: str = ""
    rival: Entry | None = None


@dataclass(frozen=True)
class ComposePhrase(Request):
    """With `other`, the two phrases are compared."""

    tab = "compose"
    phrase: str
    other: str | None = None
    relation: str | None = None
    #: The operator that the user was looking at.
    operator: str | None = None


@dataclass(frozen=True)
class ParseWith(Request):
    """A parser or a treebank was chosen in the library."""

    tab = "parse"
    entry: Entry


@dataclass(frozen=True)
class ParseText(Request):
    tab = "parse"
    text: str


@dataclass(frozen=True)
class TrainOn(Request):
    """Training data was chosen in the library, or opened. Files `opened_together` are all learned from."""

    tab = "train"
    entry: Entry
    opened_together: Sequence[Path] = ()


@dataclass(frozen=True)
class TrainAgain(Request):
    """Show how a space was made, with its settings in the form."""

    tab = "train"
    entry: Entry


@dataclass(frozen=True)
class TryMethod(Request):
    """Show the trial of a trainer or a parser."""

    tab = "train"
    method: str


@dataclass(frozen=True)
class EvaluateOn(Request):
    """Ratings to score on, with any spaces that are to be `compared`; or a treebank, for the parsers."""

    tab = "evaluate"
    entry: Entry
    compared: Sequence[Entry] = ()


def version_of(entry: Entry | None) -> Hashable:
    """What a view compares to tell whether its result for an entry still holds."""
    return entry and (entry.id, entry.path, stamp(entry.path), *entry.options.items())


class AppState(QObject):
    #: `space` and `space_entry` change together, once the new space has been read.
    space_changed = Signal()
    #: An entry, and the error that kept it from opening, or None if that was cancelled.
    space_failed = Signal(object, object)
    parser_changed = Signal()
    requested = Signal(object)
    #: Something for the window to say above the tabs.
    noted = Signal(str)
    #: The name of a trainer that the user may be about to run.
    method_considered = Signal(str)
    #: A view wants the user to pick files for the library, or to download some: a `Kind`, or None for any.
    files_wanted = Signal(object)
    downloads_wanted = Signal(object)

    def __init__(self, store: Library | None = None) -> None:
        super().__init__()
        self.jobs = JobRunner()
        self.library = LibraryState(store or Library())
        self.operators = OperatorState(self)
        self.space: Space | None = None
        self.space_entry: Entry | None = None
        self.parser_entry: Entry | None = None
        self._parser_version: Hashable = None
        self._opening: Entry | None = None
        self._has_checked_font = False
        self.library.changed.connect(self._follow_library)

    def request(self, request: Request) -> None:
        self.requested.emit(request)

    def follow_link(self, text: str) -> None:
        """Any word is a link to Explore, and any phrase to Compose."""
        is_word = " " not in text or (self.space is not None and text in self.space)
        self.request(ExploreQuery(text) if is_word else ComposePhrase(text))

    def use(self, entry: Entry, opened_together: Sequence[Path] = ()) -> None:
        """Do with an entry what a click on it in the library does."""
        self.library.refresh()
        if entry.kind is Kind.SPACE:
            self.open_space(entry)
        elif entry.kind is Kind.PARSER:
            self.set_parser(entry)
            self.request(ParseWith(entry))
        elif entry.kind is Kind.TREEBANK:
            self.request(ParseWith(entry))
        else:
            self.request(EvaluateOn(entry) if entry.kind is Kind.RATINGS else TrainOn(entry, opened_together))

    def open_space(self, entry: Entry, then: Callable[[Space], object] | None = None) -> None:
        """`then` is called once it is the current space, unless another is asked for first."""

        def opened(space: Space) -> None:
            self._opening = None
            # It may have been renamed or removed while it was being read.
            present = self.library.find(entry.id)
            if present is None:
                failed()
                return
            self.set_space(space, present)
            self.library.update(present, summary=space_summary(space), notes=space.notes)
            if then:
                then(space)

        def failed(error: PhrasescopeError | None = None) -> None:
            self._opening = None
            self.space_failed.emit(entry, error)

        self._opening = entry
        self.jobs.query(
            "open space",
            lambda progress: self.library.load_space(entry, progress),
            opened,
            failed,
            title=tr("Opening {}", entry.name),
        ).cancelled.connect(failed)

    def starter_for(self, text: str, kind: Kind) -> Entry | None:
        """The bundled space or parser of the text's language."""
        return self._starter(has_chinese(text), kind)

    def _starter(self, is_chinese: bool, kind: Kind) -> Entry | None:
        name = "starter-zh" if is_chinese else "starter"
        return self.library.find(name if kind is Kind.SPACE else f"{name}-parser")

    @property
    def parses_chinese(self) -> bool:
        """Whether the chosen parser is the Chinese starter, so that examples should be Chinese too."""
        return self.parser_entry is not None and self.parser_entry.id == "starter-zh-parser"

    def better_space(self, text: str) -> Entry | None:
        """A starter, if the text is Chinese and the current space is not, or the other way round."""
        if self.space is None or has_chinese(text) == is_chinese_vocabulary(self.space.words):
            return None
        return self.starter_for(text, Kind.SPACE) if any(map(str.isalpha, text)) else None

    def check_font(self, text: str) -> None:
        """Say once if this text, which is about to be shown, needs a Chinese font that is missing."""
        if not self._has_checked_font and has_chinese(text):
            self._has_checked_font = True
            if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
                self.noted.emit(_NO_CHINESE_FONT)

    @property
    def is_opening_space(self) -> bool:
        return self._opening is not None

    def set_space(self, space: Space | None, entry: Entry | None) -> None:
        if space is not self.space or entry != self.space_entry:
            self.space, self.space_entry = space, entry
            self.check_font(" ".join(space.words[:100]) if space else "")
            self.space_changed.emit()

    def set_parser(self, entry: Entry | None) -> None:
        version = version_of(entry)
        if (entry, version) != (self.parser_entry, self._parser_version):
            self.parser_entry, self._parser_version = entry, version
            self.parser_changed.emit()

    def save(self) -> dict[str, Any]:
        space = self._opening or self.space_entry
        return {"space": space and space.id, "parser": self.parser_entry and self.parser_entry.id}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self.set_parser(self.library.find(saved.get("parser")) or self.default(Kind.PARSER))
        if entry := self.library.find(saved.get("space")) or self.default(Kind.SPACE):
            self.open_space(entry)

    def open_default_space(self) -> None:
        self.restore({"parser": self.save()["parser"]})

    def default(self, kind: Kind) -> Entry | None:
        """The starter of the window's language."""
        return self._starter(language.LANGUAGE != "en", kind) or next(iter(self.library.entries(kind)), None)

    def _follow_library(self) -> None:
        """Keep up with renamed entries, and let go of removed ones."""
        if self.parser_entry:
            self.set_parser(self.library.find(self.parser_entry.id) or self.default(Kind.PARSER))
        if self.space_entry:
            self.space_entry = self.library.find(self.space_entry.id)
            if self.space_entry is None:
                self.set_space(None, None)
                self.open_default_space()
