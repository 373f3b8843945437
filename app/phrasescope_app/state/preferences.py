"""What is remembered of the user rather than of their work: the theme, the window's shape, recent files."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from phrasescope.folders import data_folder

_MOST_RECENT_FILES = 10


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)

    @property
    def theme(self) -> str:
        return str(self._settings.value("theme", "system"))

    @theme.setter
    def theme(self, mode: str) -> None:
        self._settings.setValue("theme", mode)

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

    def has_trained(self, method: str) -> bool:
        return self._settings.contains(f"trained/{method}")

    def remember_training(self, method: str) -> None:
        self._settings.setValue(f"trained/{method}", True)
