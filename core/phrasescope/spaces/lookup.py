"""From what a user types to the rows of a space: words, beginnings, patterns and near misses."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from phrasescope.errors import PhrasescopeError, UnknownWordError
from phrasescope.progress import SILENT, Progress
from phrasescope.spaces.space import HashedRows, Space, word_hashes
from phrasescope.text.chinese import has_chinese
from phrasescope.text.preparation import Preparation
from phrasescope.text.tokens import is_abbreviation, is_address

# A sentence's punctuation may fall away when text is split. Any other symbol is part of what was meant.
_SYMBOL = re.compile(
    r"(?!(?<=[\u4e00-\u9fff])·)"  # As between a foreigner's names.
    r"""[^\w\s.,;:!?¿¡'"’‘“”„‚«»‹›。，、；：！？《》〈〉【】「」『』…।؟،\u0300-\u036f\u200b-\u200f\ufeff-]"""
)
#: How people end a sum: `king - man + woman = ?`
EQUALS_WHAT = re.compile(r"(?<=[\w)）”])\s*[=＝]\s*[?？]?\s*$")
_LONGEST_MISSPELLING = 100
# No single call sees more words than this, so that other threads get their turn.
_CHUNK = 20_000


class Spellings:
    """Searches a vocabulary whatever the case. Answers are rows, in its order unless said otherwise."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._texts: dict[int, str] = {}

    def same(self, typed: str) -> list[int]:
        folded = fold(typed)
        return sorted(row for row in self._hashed.candidates(folded) if fold(self._words[row]) == folded)

    def starting(self, prefix: str) -> Iterator[int]:
        sought = "\n" + fold(prefix)
        for row, text in self._chunks():
            counted_to = 0
            while (at := text.find(sought, counted_to + 1)) >= 0:
                row += text.count("\n", counted_to + 1, at)
                counted_to = at
                yield row
                row += 1

    def matching(self, pattern: str, progress: Progress) -> Iterator[int]:
        """In `pattern`, * stands for any letters and ? for one."""
        folded = fold(pattern)
        fixed = max(re.split(r"[*?]", folded), key=len)
        matches = re.compile(fnmatch.translate(folded.replace("[", "[[]"))).match
        for first, text in self._chunks():
            progress.check()
            if fixed in text:
                words = enumerate(_lines(text), first)
                yield from (row for row, word in words if fixed in word and matches(word))

    def similar(self, typed: str, count: int) -> list[int]:
        """The fewest typing errors away first, and the most frequent among those."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        folded = fold(typed)
        most_edits = min(1 + len(folded) // 4, 3, len(folded) - 1)
        found: list[tuple[float, int]] = []
        for first, text in self._chunks():
            close = extract(folded, _lines(text), scorer=OSA.distance, score_cutoff=most_edits, limit=count)
            found += [(edits, first + at) for _, edits, at in close]
        return [row for _, row in sorted(found)[:count]]

    def _chunks(self) -> Iterator[tuple[int, str]]:
        """Each chunk's first row and its text: a space, then each folded word after a line end."""
        for first in range(0, len(self._words), _CHUNK):
            if first not in self._texts:
                words = self._words[first : first + _CHUNK]
                self._texts[first] = fold("\n".join([" ", *(word.replace("\n", " ") for word in words)]))
            yield first, self._texts[first]

    @cached_property
    def _hashed(self) -> HashedRows:
        return HashedRows(
            np.concatenate([word_hashes(()), *(word_hashes(_lines(text)) for _, text in self._chunks())])
        )


_spellings_by_space: WeakKeyDictionary[Space, Spellings] = WeakKeyDictionary()


def find_word(space: Space, typed: str) -> int | None:
    """The row of a word as typed or, failing that, as the space would spell it.

    Of several that differ from it only in case, or in _ for a space, that is the most frequent.
    """
    if (row := space.index.get(typed)) is not None:
        return row
    prepared = _preparation(space, typed).spelling(typed)
    forms = dict.fromkeys([prepared, typed, unicodedata.normalize("NFD", typed)])
    if prepared in space:
        return space.index[prepared]
    # A corpus that had only "Mr." has the word Mr, and the other way round.
    other = prepared[:-1] if prepared.endswith(".") else f"{prepared}."
    if is_abbreviation(typed.removesuffix(".")):
        forms[other] = None
    return next((row for form in forms for row in _spellings(space).same(form)), None)


def require_one_line(typed: str) -> None:
    """Lines that were pasted together are most likely a list, and would be composed as one phrase."""
    lines = sum(bool(line.strip()) for line in typed.splitlines())
    if lines > 1:
        raise PhrasescopeError(
            f"This text has {lines:,} lines. Put one phrase on one line. Lists go in Explore's Word list."
        )


def require_word(space: Space, typed: str) -> int:
    row = find_word(space, typed)
    if row is None:
        raise UnknownWordError(typed, suggestions(space, typed))
    return row


def phrase_words(space: Space, typed: str) -> list[str]:
    """The words of a typed phrase, as the space spells them. It is split as the space's corpus was."""
    words = [space.words[require_word(space, word)] for word in split_words(space, typed)]
    if not words:
        raise PhrasescopeError("Type a word or a phrase.")
    return words


def split_words(space: Space, typed: str) -> list[str]:
    """The words of typed text, known to the space or not. A known word is never split."""
    words = []
    for piece in typed.split():
        parts = [piece] if find_word(space, piece) is not None else _split(space, piece)
        spelled = _preparation(space, piece).spelling(piece)
        loses_symbol = len(_SYMBOL.findall("".join(parts))) < len(_SYMBOL.findall(spelled))
        words += [piece] if loses_symbol else parts
    return words


def suggestions(space: Space, typed: str, count: int = 3) -> list[str]:
    """The words spelled most like `typed`. First comes the same with or without dots: a.m. need not be am."""
    if not 0 < len(typed) <= _LONGEST_MISSPELLING:
        return []
    prepared = _preparation(space, typed).spelling(typed)
    spellings = _spellings(space)
    other = prepared.replace(".", "") if "." in prepared else f"{'.'.join(prepared)}."
    rows = dict.fromkeys([*spellings.same(other), *spellings.similar(prepared, count)])
    return [space.words[row] for row in rows][:count]


def completions(space: Space, prefix: str, count: int = 10) -> list[str]:
    """The most frequent words that start with `prefix`, in any case."""
    prepared = _preparation(space, prefix).spelling(prefix)
    rows = {row for form in {prefix, prepared} for row in islice(_spellings(space).starting(form), count)}
    return [space.words[row] for row in sorted(rows)[:count]]


def is_pattern(space: Space, typed: str) -> bool:
    """Whether `typed` is one such as `un*able` or `b?t`, rather than a word, a question or a weight."""
    plain = unicodedata.normalize("NFKC", typed)
    weighs = re.search(r"(?<!\w)[\d.]+\*[\w(\"“]|[\w)\"”]\*[\d.]+(?!\w)", plain)
    is_one_run = len(typed.split()) == 1 and '"' not in typed
    if not is_one_run or weighs or EQUALS_WHAT.search(typed) or typed in space or is_address(typed):
        return False
    # A Chinese keyboard has only ？, which also ends its questions.
    return bool(re.search("[*＊?]", typed) or ("？" in typed and matching_rows(space, typed)))


def matching_rows(space: Space, pattern: str, progress: Progress = SILENT) -> list[int]:
    """The rows of the words that fit a pattern, in which * is any letters and ? is one."""
    pattern = pattern.replace("＊", "*").replace("？", "?")
    prepared = _preparation(space, pattern).spelling(pattern)
    found = (_spellings(space).matching(form, progress) for form in dict.fromkeys([prepared, pattern]))
    return next(filter(None, map(list, found)), [])


def _split(space: Space, piece: str) -> list[str]:
    preparation = _preparation(space, piece)
    if preparation.simplify and Preparation.KEY not in space.attachments:
        # Vectors made elsewhere may well be in traditional characters.
        as_typed = replace(preparation, simplify=False).words(piece, space)
        simplified = preparation.words(piece, space)
        return min(
            as_typed, simplified, key=lambda words: (any(word not in space for word in words), len(words))
        )
    return preparation.words(piece, space)


def _preparation(space: Space, typed: str) -> Preparation:
    """The space's own or, for vectors made elsewhere, one that suits the text."""
    is_chinese = has_chinese(typed)
    return space.attachment(Preparation) or Preparation(False, segment=is_chinese, simplify=is_chinese)


def _spellings(space: Space) -> Spellings:
    if space not in _spellings_by_space:
        _spellings_by_space[space] = Spellings(space.words)
    return _spellings_by_space[space]


def fold(text: str) -> str:
    """What spellings share when they differ only in case, in how they join words, or as ❤ and ❤️ do."""
    return text.lower().replace("_", " ").replace("ς", "σ").replace("\ufe0f", "")


def _lines(text: str) -> list[str]:
    return text.split("\n")[1:]
