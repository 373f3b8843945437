"""How text becomes words. A space keeps its `Preparation`, so that queries are read as its corpus was."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import asdict, dataclass
from typing import ClassVar, Self

from phrasescope.records import Record
from phrasescope.text import chinese

#: What `Preparation.tokens` gives in place of punctuation, which no phrase may cross.
PUNCTUATION = "\x7f"

_CLITIC = r"(?:n't|'(?:s|m|d|re|ve|ll))(?![\w-])"
_LETTERS = r"[\w\u0300-\u036f]*[^\W_][\u0300-\u036f]*"
_TOKEN = re.compile(
    rf"""(
        (?-i:[a-z0-9]++)(?=\s) | \n | <unk> | {_CLITIC}
        | (?:[^\W\d_]\.){{2,}}(?!\w)                                   # u.s.
        | [a-z](?:\+\+|\#)(?!\w)                                       # c++
        | [^\W_](?:{_LETTERS})?[\u0300-\u036f]*
          (?:(?:[-'&]|(?<=\d)[.,:](?=\d))(?=[^\W_]){_LETTERS})*        # well-known, o'clock, 1,000.5
    ) | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_SPACED_TOKEN = re.compile(rf"\n|[^\s{PUNCTUATION}]+")
_JOINED_CLITIC = re.compile(rf"(?=[n'])(?<=\w){_CLITIC}", re.IGNORECASE)
# Curly apostrophes, typeset hyphens, and the invisible marks that editors leave inside words.
_TYPOGRAPHY = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-"} | dict.fromkeys(
    "\u00ad\u200b\u200c\u200d\u2060\ufeff", ""
)


@dataclass(frozen=True)
class Preparation:
    """Without `split_punctuation`, spaces alone part words. `segment` and `simplify` are for Chinese."""

    KEY: ClassVar[str] = "preparation"

    lowercase: bool = True
    split_punctuation: bool = True
    segment: bool = False
    simplify: bool = False

    def spelling(self, word: str) -> str:
        """A word, or a whole text, as the space would spell it."""
        word = self._normalised(word)
        return chinese.simplify(word) if self.simplify else word

    def words(self, text: str, known: Container[str] = ()) -> list[str]:
        """The words of a typed text. Those in `known`, a space's vocabulary, are not split further."""
        words = []
        for piece in map(self.spelling, text.split()):
            if piece in known:
                words.append(piece)
                continue
            for token in self.tokens(chinese.segment(piece) if self.segment else piece):
                is_new = self.segment and token not in known and chinese.has_chinese(token)
                words += chinese.known_parts(token, known) if is_new else [token]
        return [word for word in words if word != PUNCTUATION]

    def tokens(self, text: str) -> list[str]:
        """The words, newlines and `PUNCTUATION` of text whose Chinese is already spaced and simplified."""
        text = self._normalised(text)
        if not self.split_punctuation:
            return _SPACED_TOKEN.findall(text)
        if "'" in text:
            text = _JOINED_CLITIC.sub(r" \g<0>", text)
        return [token or PUNCTUATION for token in _TOKEN.findall(text)]

    def _normalised(self, text: str) -> str:
        if self.split_punctuation and not text.isascii():
            for mark, plain in _TYPOGRAPHY.items():
                text = text.replace(mark, plain)
            text = unicodedata.normalize("NFKC", text)
        return text.lower() if self.lowercase else text

    def to_record(self) -> Record:
        return Record(asdict(self))

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(**record.meta)
