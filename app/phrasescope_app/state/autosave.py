"""What comes back after a restart or a crash: the workspace, and the user's preferences."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QLockFile, QObject, QTimer, Signal

from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.files import remove_abandoned
from phrasescope.folders import data_folder, usual_data_folder
from phrasescope.library.entries import Library
from phrasescope.library.workspace import ENDING, Workspace, read_workspace, write_workspace
from phrasescope_app.language import SYSTEM, preferences

_EVERY_MILLISECONDS = 3000


class Autosave(QObject):
    """Only the first of several open windows saves, so that none overwrites another's work."""

    problem = Signal(object)

    def __init__(self, parent: QObject, capture: Callable[[], Workspace]) -> None:
        super().__init__(parent)
        self._capture = capture
        self._path = data_folder() / f"last{ENDING}"
        self._lock = QLockFile(str(data_folder() / "window.lock"))
        self._lock.setStaleLockTime(0)
        self._written: Workspace | None = None
        self._is_failing = False
        self._timer = QTimer(self, interval=_EVERY_MILLISECONDS)
        self._timer.timeout.connect(self._save)

    def begin(self) -> Workspace:
        """Start saving, and give what was saved last."""
        try:
            data_folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._report(
                f"Your work cannot be saved in {data_folder()}: {error.strerror}. "
                f"Set PHRASESCOPE_HOME to another folder."
            )
            return Workspace((), {})
        library = Library().folder
        for folder in (data_folder(), library, library / "files"):
            remove_abandoned(folder)
        if data_folder() != usual_data_folder():
            self._report(
                f"{usual_data_folder()} cannot be written, so what you add or train is kept in "
                f"{data_folder()}, which the system may clear. Save a copy of what you want to keep."
            )
        if self._lock.tryLock(0):
            self._timer.start()
        else:
            held = self._lock.error() == QLockFile.LockError.LockFailedError
            cause = "Another Phrasescope window is open" if held else f"{data_folder()} cannot be written"
            self._report(f"{cause}, so this one will not be remembered. Use File > Save workspace.")
        return self._read_last()

    def end(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._save()
            self._lock.unlock()

    def _read_last(self) -> Workspace:
        try:
            if self._path.exists():
                return read_workspace(self._path)
        except FileError as error:
            if self._timer.isActive():
                aside = self._path.replace(self._path.with_stem(time.strftime("unread-%Y%m%d-%H%M%S")))
                self._report(f"{error} It is kept as {aside}.")
        return Workspace((), {})

    def _save(self) -> None:
        """A failure is reported once, and saving is tried again until it works."""
        workspace = self._capture()
        if workspace == self._written:
            return
        try:
            write_workspace(workspace, self._path)
        except FileError as error:
            if not self._is_failing:
                self.problem.emit(error)
            self._is_failing = True
        else:
            self._written, self._is_failing = workspace, False

    def _report(self, text: str) -> None:
        self.problem.emit(PhrasescopeError(text))


_MOST_RECENT_FILES = 10


class Preferences:
    def __init__(self) -> None:
        self._settings = preferences()

    @property
    def theme(self) -> str:
        return str(self._settings.value("theme", "system"))

    @theme.setter
    def theme(self, mode: str) -> None:
        self._settings.setValue("theme", mode)

    @property
    def language(self) -> str:
        return str(self._settings.value("language", SYSTEM))

    @language.setter
    def language(self, choice: str) -> None:
        self._settings.setValue("language", choice)
        self._settings.sync()

    @property
    def geometry(self) -> QByteArray:
        saved = self._settings.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, geometry: QByteArray) -> None:
        self._settings.setValue("geometry", geometry)

    @property
    def recent_files(self) -> list[Path]:
        names = self._settings.value("recent", [], list)
        return [Path(str(name)) for name in names] if isinstance(names, list) else []

    def remember_file(self, path: Path) -> None:
        recent = dict.fromkeys([path.resolve(), *self.recent_files])
        self._settings.setValue("recent", [str(each) for each in recent][:_MOST_RECENT_FILES])

    @property
    def recent_texts(self) -> list[str]:
        """Parse's. They are no part of the workspace, which may be given to others."""
        texts = self._settings.value("texts", [], list)
        return [*map(str, texts)] if isinstance(texts, list) else []

    @recent_texts.setter
    def recent_texts(self, texts: list[str]) -> None:
        self._settings.setValue("texts", texts)

    def has_trained(self, method: str) -> bool:
        return self._settings.contains(f"trained/{method}")

    def remember_training(self, method: str) -> None:
        self._settings.setValue(f"trained/{method}", True)
