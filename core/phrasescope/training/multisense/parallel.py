"""Reading a text beside its translation: three bars or a tab between the languages, or two files."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from phrasescope.errors import FileError, SettingError
from phrasescope.progress import SILENT, Progress
from phrasescope.text.corpus_files import read_files
from phrasescope.text.corpus_layouts import CorpusFile
from phrasescope.training.corpus.encoded import EncodedCorpus
from phrasescope.training.corpus.scanning import scan
from phrasescope.training.methods.multisense import MultisenseSettings
from phrasescope.training.trainer import TrainingData

_BARS = "|||"
_UNIT = re.compile(r"[\u4e00-\u9fff]|[^\W\d\u4e00-\u9fff]+")
# Samples of one language share over a third of their words' frequency, and of two well under a fifth.
_SAME_LANGUAGE = 0.2


class _Start(NamedTuple):
    path: Path
    member: str | None
    text: str


def read_languages(
    data: TrainingData, settings: MultisenseSettings, progress: Progress = SILENT
) -> tuple[EncodedCorpus, EncodedCorpus | None]:
    """The first language, and the second if there is one. Their lines then match one for one."""
    starts = list(read_files(data.paths, settings, progress, lambda _: None, _start_of))
    notes: list[str] = []

    def encoded(passages: Iterator[str]) -> EncodedCorpus:
        text = replace(scan(passages, settings, progress), notes=tuple(dict.fromkeys(notes)))
        return text.keeping(settings.min_count, settings.max_words)

    def side(number: int) -> Iterator[str]:
        return read_files(data.paths, settings, progress, notes.append, partial(_side_of_lines, number))

    if any(_separator(start.text) for start in starts):
        return encoded(side(0)), None if settings.parallel is False else encoded(side(1))
    is_pair = len(starts) == 2 and (settings.parallel or _languages_differ(starts[0].text, starts[1].text))
    if settings.parallel and not is_pair:
        problem = f"A parallel text is two files, or has {_BARS} between the languages on each line."
        raise SettingError("parallel", problem)
    if not is_pair or settings.parallel is False:
        return data.corpus(settings, progress), None
    lines = [0, 0]

    def file_lines(number: int, file: CorpusFile) -> Iterator[str]:
        if (file.path, file.member) == starts[number][:2]:
            seen = 0
            for passage in file.passages:
                if filled := passage.rstrip():
                    lines[number] = seen + filled.count("\n") + 1
                seen += passage.count("\n")
                yield passage
            yield "\n"

    names = [start.member or start.path.name for start in starts]
    notes.append(f"{names[1]} was read as the translation of {names[0]}.")
    own, foreign = (
        encoded(read_files(data.paths, settings, progress, notes.append, partial(file_lines, number)))
        for number in range(2)
    )
    if lines[0] != lines[1]:
        problem = f"this has {lines[1]:,} lines and {names[0]} has {lines[0]:,}, so they are not aligned."
        raise FileError(starts[1].path, f"{problem} If neither is a translation, set parallel to false.")
    return own, foreign


def _start_of(file: CorpusFile) -> Iterator[_Start]:
    yield _Start(file.path, file.member, file.head)


def _separator(start: str) -> str | None:
    """What parts the two languages on a line, if anything does."""
    lines = [line for line in start.split("\n") if line.strip()]
    if 3 * sum(_BARS in line for line in lines) > len(lines):
        return _BARS
    halves = [line.split("\t") for line in lines if line.count("\t") == 1]
    is_table = 2 * len(halves) > len(lines)
    return "\t" if is_table and _languages_differ(*map(" ".join, zip(*halves, strict=True))) else None


def _languages_differ(*texts: str) -> bool:
    """Beside a text, a column of numbers or labels is far shorter, and is no language."""
    first, second = (Counter(_UNIT.findall(text.lower())) for text in texts)
    sizes = first.total(), second.total()
    shared = sum(min(first[word] / sizes[0], second[word] / sizes[1]) for word in first & second)
    return shared < _SAME_LANGUAGE and 4 * min(sizes) > max(sizes)


def _side_of_lines(side: int, file: CorpusFile) -> Iterator[str]:
    number, separator = 0, _separator(file.head) or _BARS
    for passage in file.passages:
        texts = []
        for line in passage.removesuffix("\n").split("\n") if passage else ():
            number += 1
            halves = line.split(separator)
            if len(halves) == 2:
                texts.append(f"{halves[side]}\n")
            elif line.strip("\ufeff\x1a \t\u3000\xa0") and not line.startswith("#"):
                mark = _BARS if separator == _BARS else "a tab"
                problem = f"a line needs {mark} once, between a sentence and its translation."
                raise FileError(file.path, problem, number)
        yield "".join(texts)
