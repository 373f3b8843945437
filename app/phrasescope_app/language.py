"""The window's language. It is settled once, at import, so a constant may hold translated text.

The window's own text goes through `tr`. The engine knows no language: what it writes, stores or raises
is English, and `tr_engine` translates that as it is shown. So do the window's errors and progress stages.

In a translation, {0} is the source's first value, untouched, since it may be a user's text. {0!t} is a
value that is the engine's English, to be translated in turn, and {0:.0} drops one, such as a plural's s.
"""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from string import Formatter

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from phrasescope.folders import data_folder
from phrasescope_resources import TRANSLATIONS

#: Each in its own words, for whoever cannot read the present one.
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
SYSTEM = "system"

_NUMBER = r"([-+]?\d[-+\d.,e%]*)"
# Unless it is quoted, a value never runs on into the next sentence. A first one never takes in "file: ".
_VALUE = r"((?<=“)[^”]*|(?:(?!(?<=\.) [A-Z“]).)*?)"
_FIRST_VALUE = r"((?:(?!: |\. [A-Z“]).)+?)"
_BREAK = re.compile(r"(?<=[.?]) +|; | · |\n")
_JOINTS = {" ": "", "; ": "；"}
_LONGEST_MESSAGE = 2000


def preferences() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def language_for(choice: str) -> str:
    """The chosen one of `LANGUAGES`, or else the first of them that the system lists."""
    wanted = [choice] if choice in LANGUAGES else QLocale.system().uiLanguages()
    return next((code for name in wanted for code in LANGUAGES if name[:2] == code[:2]), "en")


LANGUAGE = language_for(os.environ.get("PHRASESCOPE_LANGUAGE") or str(preferences().value("language")))
_translator = QTranslator()
if LANGUAGE != "en":
    _translator.load(str(TRANSLATIONS / f"{LANGUAGE}.qm"))


def translate_qt() -> None:
    """Qt's own file dialogs and context menus."""
    if LANGUAGE != "en":
        translator = QTranslator(QCoreApplication.instance())
        translator.load(f"qtbase_{LANGUAGE}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        QCoreApplication.installTranslator(translator)


def tr(source: str, *values: object) -> str:
    """`source.format(*values)` in the window's language. `source` is a literal, with unnumbered fields."""
    translation = LANGUAGE != "en" and _translator.translate("Window", source)
    if not translation:
        return source.format(*values)
    specs = [spec for _, _, spec, _ in Formatter().parse(source) if spec is not None]
    return _filled(translation, [format(value, spec) for value, spec in zip(values, specs, strict=True)])


def tr_engine(text: str) -> str:
    """An error, a note, a stage, a title or a help text in the window's language. Never a user's text."""
    return text if LANGUAGE == "en" or len(text) > _LONGEST_MESSAGE else _message(text)


def listed(items: Iterable[str]) -> str:
    return tr(", ").join(items)


def tr_roles(columns: str) -> str:
    """What was read, as in "rating: score; not used: id". The columns' names are the user's."""
    return re.sub(r"(?:^|(?<=; ))[^:;]+(?=: )", lambda role: tr_engine(role[0]), columns)


@lru_cache(4096)
def _message(text: str) -> str:
    """Messages are often joined, so take a start that is known, and then the rest.

    A loose template such as "{} over {}" fits several sentences at once, and leaves them in English.
    So of all the ways to cut the text, the one that leaves the fewest letters wins.
    """
    if not text:
        return ""
    readings = []
    for end, start in reversed([*(found.span() for found in _BREAK.finditer(text)), (len(text), len(text))]):
        if head := _known(text[:end]):
            joint = text[end:start]
            readings.append(head + _JOINTS.get(joint, joint) + _message(text[start:]))
    if readings:
        return min(readings, key=lambda reading: len(re.findall("[a-z]", reading)))
    # What comes first is unknown, such as a file's name.
    skipped = re.search(f"{_BREAK.pattern}|: ", text)
    return text[: skipped.end()] + _message(text[skipped.end() :]) if skipped else text


def _known(text: str) -> str:
    if translation := _translator.translate("Engine", text):
        return _filled(translation, [])
    for source, longest_piece, pattern in _templates():
        if longest_piece in text and (found := re.fullmatch(pattern, text)):
            return _filled(_translator.translate("Engine", source) or "", found.groups())
    return ""


@cache
def _templates() -> list[tuple[str, str, str]]:
    """The engine's messages that hold values, the most telling first. A .qm file cannot list them."""
    from xml.etree import ElementTree

    templates = []
    for message in ElementTree.parse(TRANSLATIONS / f"{LANGUAGE}.ts").iterfind("*[name='Engine']/message"):
        source, translation = message.findtext("source", ""), message.findtext("translation", "")
        if "{0" not in translation:
            continue
        pattern, pieces = "", list(Formatter().parse(source))
        for place, (piece, field, spec, _) in enumerate(pieces):
            pattern += re.escape(piece)
            if field is not None:
                plain = _NUMBER if spec else _VALUE if pattern else _FIRST_VALUE
                pattern += "(.*?)" if f"{{{place}!t}}" in translation else plain
        templates.append((source, max((piece for piece, *_ in pieces), key=len), pattern))
    return sorted(templates, key=lambda template: -len(re.sub("{.*?}", "", template[0])))


def _filled(translation: str, values: Sequence[str]) -> str:
    text = ""
    for piece, place, spec, conversion in Formatter().parse(translation):
        value = values[int(place)] if place else ""
        text += piece + format(_message(value.strip()) if conversion else value, spec or "")
    return text
