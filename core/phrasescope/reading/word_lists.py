"""Lists of words as people paste them: from a spreadsheet, a document, a sentence or a line of code."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.decoding import open_text
from phrasescope.errors import FileError, PhrasescopeError, UnknownWordError
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.cells import BLANKS, MOST_TOTALS, parse_number, total_rows
from phrasescope.reading.roles import Role, holds_text, settle
from phrasescope.reading.source import Source
from phrasescope.reading.table import read_table
from phrasescope.spaces.lookup import find_word, split_words
from phrasescope.spaces.query import Compose, entry_vector, phrase_vector
from phrasescope.spaces.space import Space
from phrasescope.spaces.subsets import gather

MOST_ITEMS = 20_000
MOST_CHARACTERS = 500_000

_LONGEST_PHRASE = 4
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060\u00ad\x1a\0")
# The comma of 1,000 parts nothing.
_SEPARATOR = re.compile(r"[;\t|，、；]|,(?!\d{3}\b)|(?<!\d),")
_BULLET = re.compile(
    r"^(?:[-*+#>–—]\s+|[•·▪◦‣●①-⑳]\s*|[(（]?\d{1,5}(?:[.．)）]\s+|[.．)、）]\s*(?=[^\d\s])))"
)
_WRAPPING = " \"'“”‘’「」『』《》[]{}()（）`*.。!?:"
_NUMBER = re.compile(r"[-+−]?[\d.,]{0,30}\d([eE][-+]?\d+)?%?")
# A line of a frequency list, with the count before or after the word.
_COUNTED = re.compile(r"\d+ +(\S+)|([^\s,;]+) +\d+")
# A rule under a heading, or Excel's line that names the separator.
_LAYOUT = re.compile(r"[-=_|:+ ]{3,}|sep=.")
_HEADING = re.compile(r"(word|term|token|lemma|phrase)s?|[单單]?[词詞][语語]?", re.IGNORECASE)
_TITLE_ROWS = 4


@dataclass(frozen=True)
class WordList:
    """`words` holds what was found, once each. `composed` are its phrases that the space has not observed."""

    words: Space
    unknown: tuple[str, ...]
    composed: tuple[str, ...]


def read_word_list(
    space: Space, text: str, compose: Compose | None = None, progress: Progress = SILENT
) -> WordList:
    """Line ends, commas, semicolons and tabs part the items. Where there are none, spaces do."""
    if len(text) > MOST_CHARACTERS:
        raise PhrasescopeError(f"A word list may have {MOST_CHARACTERS:,} characters at most.")
    items = list(dict.fromkeys(_items(space, text)))
    if len(items) > MOST_ITEMS:
        raise PhrasescopeError(
            f"A word list may have {MOST_ITEMS:,} words at most, and this has {len(items):,}."
        )
    entries, unknown = [], []
    composed: dict[str, Floats] = {}
    for item in items:
        progress.check()
        whole = _entry(space, item)
        words = [whole] if whole else [_entry(space, word) or word for word in split_words(space, item)]
        entry = " ".join(words)
        try:
            for word in words or [item]:
                entry_vector(space, word)
        except UnknownWordError:
            unknown.append(item)
            continue
        if len(words) > 1 and entry not in (space.phrases or ()):
            composed[entry] = phrase_vector(space, tuple(words), compose)
        entries.append(entry)
    return WordList(gather(space, entries, composed), tuple(unknown), tuple(composed))


def word_list_text(path: Path) -> str:
    with open_text(path) as stream:
        text = stream.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise FileError(path, f"a word list may have {MOST_CHARACTERS:,} characters at most.")
    return text


MOST_PHRASES = 100_000
_PHRASE = Role(
    "phrase", "phrases|compounds?|expressions?|sentences?|texts?|stimul(us|i)|短语|词组", holds_text
)


def read_phrases(source: Source) -> list[str]:
    """A table's column of phrases, or else the lines of the file."""
    table = read_table(source, _PHRASE.is_named)
    is_csv = ".csv" in source.name.lower()
    has_columns = table.separator == "\t" or (table.separator != BLANKS and (is_csv or table.has_header))
    if has_columns or table.sheet is not None or source.columns:
        columns = settle(table, [_PHRASE])["phrase"]
        return checked_phrases(row.cells[at] for row in table.rows() for at in columns if row.cells[at])
    with open_text(source.path, table.encoding) as stream:
        return phrase_lines(map(",".join, csv.reader(stream)) if is_csv else stream, source.header)


def phrase_lines(lines: Iterable[str], has_header: bool | None = None) -> list[str]:
    """A phrase on each line, less blank lines, bullets and a heading such as “phrase”."""
    stripped = (_BULLET.sub("", line.translate(_INVISIBLE).strip()) for line in lines)
    found = list(islice(filter(None, stripped), MOST_PHRASES + 2))
    if tabbed := next((line for line in found if "\t" in line), None):
        raise PhrasescopeError(
            f"“{tabbed:.40}” has several columns. Paste one column, or open the table's file."
        )
    is_headed = len(found) > 1 and _PHRASE.is_named(found[0]) if has_header is None else has_header
    return checked_phrases(found[is_headed:])


def checked_phrases(phrases: Iterable[object]) -> list[str]:
    found = list(islice(phrases, MOST_PHRASES + 1))
    if not 0 < len(found) <= MOST_PHRASES:
        raise PhrasescopeError(f"Give from 1 to {MOST_PHRASES:,} phrases, one on each line.")
    if strangers := [phrase for phrase in found if not isinstance(phrase, str)]:
        raise PhrasescopeError(f"Each phrase must be a string, and {strangers[0]!r:.40} is not.")
    return [" ".join(str(phrase).split()) for phrase in found]


def _entry(space: Space, item: str) -> str | None:
    for part in filter(None, [space, space.phrases]):
        if (row := find_word(part, item)) is not None:
            return part.words[row]
    return None


def _items(space: Space, text: str) -> Iterator[str]:
    lines = [line for line in map(str.strip, text.translate(_INVISIBLE).splitlines()) if line]
    if len(lines) > 1 and all(_COUNTED.fullmatch(line) for line in lines):
        lines = [_COUNTED.sub(r"\1\2", line) for line in lines]
    rows = [cells for line in lines if (cells := _cells(space, line))]
    items = [cell for cells in _without_figures(rows) for cell in cells]
    for item in items:
        words = item.split()
        is_phrase = len(items) > 1 and len(words) <= _LONGEST_PHRASE
        if is_phrase or len(words) == 1 or find_word(space, item) is not None:
            yield item
        else:
            yield from filter(None, (_bare(space, word) for word in words))


def _without_figures(rows: list[list[str]]) -> list[list[str]]:
    """In a table, the numbers beside the words are ranks or counts, and a header may stand above them."""
    words = [[cell for cell in cells if not _NUMBER.fullmatch(cell)] for cells in rows]
    mixed = [at for at, cells in enumerate(rows) if 0 < len(words[at]) < len(cells)]
    if len(mixed) < 2:
        return rows
    tops = range(min(mixed[0], _TITLE_ROWS))
    header = next((at for at in tops if len(rows[at]) > 1 and any(map(_HEADING.fullmatch, rows[at]))), None)
    figures = [[parse_number(cell) for cell in rows[at] if _NUMBER.fullmatch(cell)][-1] for at in mixed]
    totals = total_rows([words[at][0] for at in mixed[-MOST_TOTALS:]], np.array(figures, float)[:, None])
    end = mixed[-totals] if totals else len(rows)
    if header is None:
        return words[:end]
    named = [column for column, name in enumerate(rows[header]) if _HEADING.fullmatch(name)]
    return [
        [rows[at][column] for column in named] if len(rows[at]) == len(rows[header]) else words[at]
        for at in range(header + 1, end)
    ]


def _cells(space: Space, line: str) -> list[str]:
    if line in space:
        return [line]
    if _LAYOUT.fullmatch(line):
        return []
    cells = [_bare(space, " ".join(cell.split())) for cell in _SEPARATOR.split(_BULLET.sub("", line))]
    if len(cells) > 2:
        cells[-1] = re.sub(r"^(?:and|or) (?=\S)", "", cells[-1])
    return [cell for cell in cells if cell]


def _bare(space: Space, item: str) -> str:
    """Without the quotes, brackets and full stop round it, unless they belong to a word such as `u.s.`."""
    for form in (item, item.strip(_WRAPPING.replace(".", ""))):
        if form.strip(_WRAPPING) and find_word(space, form) is not None:
            return form
    return item.strip(_WRAPPING)
