"""From raw text to sentences of tokens, split as a treebank's were, and on to the forms that models read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from phrasescope.parsing.trees import unescaped

# These stand before what they qualify, so a capital letter after them starts no sentence.
_LEADING = re.compile(r"([Mm]rs?|Ms|[Dd]r|[Pp]rof|St|vs|Fig|cf|Mt|Gen|Sen|Rep|Gov|Rev|e\.g|i\.e)\.")
_TRAILING = re.compile(r"(?i)([js]r|etc|inc|corp|co|ltd|al|approx|jan|feb|aug|sept|oct|nov|dec)\.")
_INITIALS = re.compile(r"[A-HJ-Z]\.|([A-Za-z]+\.){2,}")
_OPENERS = ("The", "He", "She", "It", "They", "We", "But", "This")
_HAN = "\u3400-\u9fff"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""-[LR][RSC]B-
      | (?:https?://|www\.)[^\s<>"]*[\w/] | \w[\w.+-]{{0,63}}@\w[\w.-]*\w
      | (?:[A-Za-z]\.){{2,}}(?!\w) | Ph\.D\.
      | ['’](?i:s|re|ve|ll|d|m|\d\ds?)\b(?!['’])
      | {_LETTER}+(?:(?:[-_&/'’]|(?<=\d)[.,:](?=\d)|\.(?=(?:com|org|net|edu|gov)\b)){_LETTER}+)*(?:\.(?!\.))?
      | (?<![\w.])\.\d+ | \.{{2,}} | -{{2,}} | `` | '' | [!?]+ | \S""",
    re.VERBOSE,
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff]")
_CLITIC = re.compile(r"(?i)(.{1,60}?)(n['’]t|['’](?:s|re|ve|ll|d|m)|(?<=^can)not|(?<=^gon)na|(?<=^wan)na)")
_ENDS_SENTENCE = re.compile(r"[.!?。！？]+")
_CLOSERS = frozenset([")", "]", "”", "’", "''", "'", "」", "）"])
_PLAIN_FORMS = {"“": "``", "”": "''", "‘": "`", "—": "--", "…": "..."}


@dataclass(frozen=True)
class Tokenisation:
    """The habits of a treebank that differ from one to the next."""

    splits_hyphens: bool = False
    penn_quotes: bool = False
    chinese: bool = False
    abbreviations: tuple[str, ...] = ()

    @classmethod
    def learn(cls, sentences: Sequence[Sequence[str]]) -> Self:
        counts = Counter(word for words in sentences for word in words)
        hyphenated = sum(count for word, count in counts.items() if re.search(r"\w-\w", word))
        han = sum(count for word, count in counts.items() if re.search(f"[{_HAN}]", word))
        # "no." and "sat." are more often ordinary words at a sentence's end.
        dotted = [word for word in counts if re.fullmatch(r"[^\W\d]{2,}\.", word)]
        return cls(
            splits_hyphens=counts["-"] > hyphenated,
            penn_quotes=counts["``"] > counts['"'] + counts["“"],
            chinese=2 * han > counts.total(),
            abbreviations=tuple(sorted(word for word in dotted if counts[word] > counts[word[:-1]])),
        )

    def tokens(self, sentence: str) -> list[str]:
        """The tokens of one sentence."""
        return [token for tokens in self._split(sentence) for token in tokens]

    def sentences(self, text: str) -> list[list[str]]:
        """A line break ends a sentence too, unless the next line goes on in lower case."""
        lines = re.split(r"\n(?![ \t]*[a-z])|(?<=[.!?\n])\n", text)
        return [tokens for line in lines for tokens in self._split(line)]

    def _split(self, text: str) -> list[list[str]]:
        pieces = list(_TOKEN.finditer(_INVISIBLE.sub("", text)))
        sentences: list[list[str]] = [[]]
        ended = False
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            opens = piece.start() == 0 or piece.string[piece.start() - 1] in " \t\n\u00a0([{—"
            closes = piece[0] in _CLOSERS or (piece[0] == '"' and not opens)
            if ended and not closes:
                ended = False
                if not (piece[0][0].islower() or piece[0] in ",;:"):
                    sentences.append([])
            tokens = self._parts(piece[0], opens)
            if following is None and tokens[-1].endswith(".") and tokens[-1].strip("."):
                tokens.append(".")  # The full stop of a last abbreviation is also the sentence's.
            sentences[-1] += tokens
            ended = ended or bool(_ENDS_SENTENCE.fullmatch(tokens[-1]))
            if following and following[0] in _OPENERS:
                last = tokens[-1]
                if not ended and len(last) > 2 and last.endswith(".") and not _LEADING.fullmatch(last):
                    sentences[-1].append(".")
                    ended = True
        return [tokens for tokens in sentences if tokens]

    def _parts(self, piece: str, opens: bool) -> list[str]:
        if self.penn_quotes and piece in "\"'“”‘’":
            double = piece in '"“”'
            return [("`" if piece in "“‘" or (opens and piece in "\"'") else "'") * (1 + double)]
        if not piece[0].isalnum() or "@" in piece or piece.startswith(("http:", "https:", "www.")):
            return [piece]
        if piece.endswith(".") and not self._is_abbreviation(piece):
            return [*self._parts(piece[:-1], opens), "."]
        if self.chinese and re.search(f"[{_HAN}]", piece):
            import rjieba

            return list(rjieba.cut(piece))
        if clitic := _CLITIC.fullmatch(piece):
            return [*self._parts(clitic[1], opens), clitic[2]]
        return re.split("([-/])", piece) if self.splits_hyphens else [piece]

    def _is_abbreviation(self, piece: str) -> bool:
        return piece in self.abbreviations or any(
            kind.fullmatch(piece) for kind in (_LEADING, _TRAILING, _INITIALS)
        )


def given_tokens(line: str) -> list[str]:
    """Of a line that is already tokenised. As in a treebank, a no-break space is part of its word."""
    pieces = re.findall(r"[\S\u00a0\u202f]+", _INVISIBLE.sub("", line))
    return [piece for piece in pieces if not piece.isspace()]


def model_forms(words: Sequence[str]) -> list[str]:
    """One spelling for what treebanks and users spell in several ways: brackets, quotes and dashes."""
    forms = []
    quoted = False
    for place, word in enumerate(words):
        if word == '"':
            quoted = not quoted and place < len(words) - 1
            word = "``" if quoted else "''"
        elif not word.isalnum():
            word = _PLAIN_FORMS.get(word) or unescaped(word).replace("’", "'")
        forms.append(word)
    return forms


def shape(form: str) -> str:
    """A word's kinds of character, such as Xx for London and d-x for 30-year."""
    kinds = ""
    for character in form:
        kind = "X" if character.isupper() else "x" if character.isalpha() else character
        kind = "d" if character.isdigit() else kind
        if not kinds.endswith(kind):
            kinds += kind
    return kinds[:4]
