"""A treebank's conventions on top of the tokeniser, and the forms in which models read tokens."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from phrasescope.parsing.trees import unescaped
from phrasescope.parsing.trees.segmenter import Segmenter
from phrasescope.text.chinese import has_chinese, plain_characters
from phrasescope.text.tokens import (
    CONTROL,
    INVISIBLE,
    QUOTES,
    Token,
    is_address,
    is_emoji,
    opens_quotation,
    split_sentences,
    tokenise,
    with_abbreviations,
)

_LINE_END = re.compile(r"\n(?![ \t]*[a-z])|(?<=[.!?\n])\n")
_NUMBERING = re.compile(r"(?m)^[ \t]*(?:(?:\(?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,4})[.)]|[•◦▪–*-])[ \t]+)+")
_FUSED = re.compile("(?i)(can)(not)|(gon|wan)(na)|(got)(ta)")
# Dates, telephone numbers and file names.
_UNDIVIDED = re.compile(r"^\d+([-/])\d+\1\d+$|\w\.[a-z]+$")
_PLAIN_FORMS = {"“": "``", "”": "''", "‘": "`", "—": "--", "…": "...", "。": "."}
_APOSTROPHES = str.maketrans("ʼ‘´`′＇", "''''''")
_CLOSING_QUOTES = {"«": "»", "»": "«", "‹": "›", "›": "‹", "„": "“”", "‚": "‘’", "「": "」", "『": "』"}


@dataclass(frozen=True)
class Tokenisation:
    """The habits of a treebank that differ from one to the next."""

    splits_hyphens: bool = False
    penn_quotes: bool = False
    chinese: bool = False
    abbreviations: tuple[str, ...] = ()
    segmenter: Segmenter | None = None

    @classmethod
    def learn(cls, sentences: Sequence[Sequence[str]]) -> Self:
        counts = Counter(word for words in sentences for word in words)
        hyphenated = sum(count for word, count in counts.items() if re.search(r"\w-\w", word))
        chinese = 2 * sum(count for word, count in counts.items() if has_chinese(word)) > counts.total()
        # "no." and "sat." are more often ordinary words at a sentence's end.
        dotted = [word for word in counts if re.fullmatch(r"[^\W\d]{2,}\.", word)]
        return cls(
            splits_hyphens=counts["-"] > hyphenated,
            penn_quotes=counts["``"] > counts['"'] + counts["“"],
            chinese=chinese,
            abbreviations=tuple(sorted(word for word in dotted if counts[word] > counts[word[:-1]])),
            segmenter=Segmenter.learn(sentences) if chinese else None,
        )

    def tokens(self, sentence: str) -> list[str]:
        """The tokens of one sentence."""
        return [token.text for tokens in self._split(sentence) for token in tokens]

    def sentences(self, text: str) -> list[list[str]]:
        """A line break ends a sentence too, unless the next line goes on in lower case."""
        return [[token.text for token in tokens] for tokens in self.located(text)]

    def located(self, text: str) -> Iterator[list[Token]]:
        """The `sentences`, with each token's place in `text`."""
        start = 0
        for line in _LINE_END.split(text):
            for tokens in self._split(line):
                yield [token._replace(start=start + token.start, end=start + token.end) for token in tokens]
            start += len(line) + 1

    def _split(self, text: str) -> Iterator[list[Token]]:
        split = (self.segmenter or Segmenter({})).tokens if self.chinese else tokenise
        tokens = with_abbreviations(split(text), self.abbreviations)
        for sentence in split_sentences(text, _compounded(tokens)):
            yield [part for token in sentence for part in self._parts(text, token)]

    def _parts(self, text: str, token: Token) -> list[Token]:
        word = token.text
        if self.penn_quotes and word in QUOTES:
            mark = "`" if opens_quotation(text, token) else "'"
            return [token._replace(text=mark if word in "'‘’‚‹›" else 2 * mark)]
        if fused := _FUSED.fullmatch(word):
            return _cut(token, [part for part in fused.groups() if part])
        if self.splits_hyphens and word[0].isalnum() and not (_UNDIVIDED.search(word) or is_address(word)):
            return _cut(token, [part for part in re.split("([-/])", word) if part])
        return [token]


def _cut(token: Token, parts: list[str]) -> list[Token]:
    tokens, start = [], token.start
    for part in parts:
        tokens.append(Token(part, start, start + len(part), part not in "-/"))
        start += len(part)
    return [*tokens[:-1], tokens[-1]._replace(end=token.end)]


def _compounded(tokens: list[Token]) -> list[Token]:
    """Treebanks have and/or, 1/2 and '90s as one token each."""
    joined: list[Token] = []
    for token in tokens:
        count = 0
        if joined and joined[-1].end == token.start and token.text[0].isalnum():
            last = joined[-1]
            if last.text == "/" and len(joined) > 1 and joined[-2].end == last.start:
                count = 2 * (
                    joined[-2].text[-1].isalnum() and not has_chinese(joined[-2].text[-1] + token.text)
                )
            elif last.text in "'’" and re.fullmatch(r"\d\ds?", token.text):
                count = 1
        if count:
            parts = [*joined[-count:], token]
            joined[-count:] = [Token("".join(part.text for part in parts), parts[0].start, token.end)]
        else:
            joined.append(token)
    return joined


def without_numbering(text: str) -> str:
    """A list of examples with line breaks over its numbers and bullets. One such line alone is no list."""
    blanked, count = _NUMBERING.subn(lambda found: "\n" * len(found[0]), text)
    return blanked if count > 1 else text


def given_tokens(line: str) -> list[str]:
    """Of a line that is already tokenised. As in a treebank, a no-break space is part of its word."""
    pieces = re.findall(r"[\S\u00a0\u202f]+", INVISIBLE.sub("", CONTROL.sub("", line)))
    return [piece for piece in pieces if not piece.isspace()]


def model_forms(words: Sequence[str], knows: Callable[[str], bool] = lambda _: False) -> list[str]:
    """One spelling for what is spelled in several ways: brackets, quotes, apostrophes, dashes and emoji.

    Chinese is simplified, and full-width characters are narrowed.

    What a parser `knows` as it is written, such as the « of a French treebank, needs no stand-in.
    """
    forms = []
    quoted = False
    closing = ""
    for place, word in enumerate(words):
        form = word = word if word.isascii() or knows(word) else plain_characters(word)
        if word == '"':
            quoted = not quoted and place < len(words) - 1
            form = "``" if quoted else "''"
        elif word in QUOTES and word in closing:
            form, closing = word if knows(word) else "''", ""
        elif word in _CLOSING_QUOTES or word in ("」", "』"):
            opens = word in "«‹„‚「『" or (word in "»›" and _CLOSING_QUOTES[word] in words[place:])
            opens = opens and place < len(words) - 1
            if not knows(word):
                form, closing = ("``", _CLOSING_QUOTES[word]) if opens else ("''", "")
        elif not word.isalnum():
            form = (word if word == "。" and knows(word) else _PLAIN_FORMS.get(word)) or unescaped(
                word
            ).replace("’", "'")
            form = form if knows(form) and not is_emoji(form) else _stand_in(form)
        forms.append(form)
    return forms


def _stand_in(form: str) -> str:
    """Treebanks have too few emoji for a model to tell one from the next."""
    if is_emoji(form):
        return "..."  # Like it, an emoji can stand anywhere, and is no part of the syntax.
    return form.translate(_APOSTROPHES) if form[-1].isalpha() else form


def shape(form: str) -> str:
    """A word's kinds of character, such as Xx for London and d-x for 30-year."""
    kinds = ""
    for character in form:
        kind = "X" if character.isupper() else "x" if character.isalpha() else character
        kind = "d" if character.isdigit() else kind
        if not kinds.endswith(kind):
            kinds += kind
    return kinds[:4]
