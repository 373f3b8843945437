"""Reading a typed word, phrase or sum such as `king - man + woman` into weighted terms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError, UnknownWordError
from phrasescope.spaces.lookup import (
    EQUALS_WHAT,
    find_word,
    require_one_line,
    require_word,
    split_words,
    suggestions,
)
from phrasescope.spaces.senses import sense_vector
from phrasescope.spaces.space import Space, unseen_vector
from phrasescope.spaces.unseen import encoded_vector
from phrasescope.text.chinese import has_chinese
from phrasescope.text.tokens import is_address, is_emoji

if TYPE_CHECKING:
    from lark import Lark

#: A word or an observed phrase as the space spells it, or a group to compose: `(("red", "wine"), "glass")`.
Phrase: TypeAlias = "str | tuple[Phrase, ...]"

MOST_CHARACTERS = 10_000
MOST_WORDS = 200
MOST_NESTING = 50

_GRAMMAR = """
    sum: (PLUS | MINUS)? term ((PLUS | MINUS) term)*
    term: (NUMBER _TIMES)? part+ (_TIMES NUMBER)?
    ?part: WORD | _OPEN sum _CLOSE
    %declare PLUS MINUS _TIMES _OPEN _CLOSE NUMBER WORD
"""
_SYMBOLS = {
    symbol: kind
    for kind, symbols in [
        ("PLUS", "+＋"),
        ("MINUS", "-−–—－"),
        ("_TIMES", "*×＊"),
        ("_OPEN", "(（"),
        ("_CLOSE", ")）"),
    ]
    for symbol in symbols
}
_PIECES = re.compile(f"([{re.escape(''.join(_SYMBOLS))}])")
_NUMBER = re.compile(r"\d{1,9}(\.\d*)?|\.\d+")
_QUOTED = re.compile(r'["“]((?:[^"”]|""|””)+)["”](?!\w)')
_PUNCTUATION = rf"[^\w{re.escape(''.join(_SYMBOLS))}]*"
_PLUS_PLUS = re.compile(rf"{_PUNCTUATION}\w+\+\+(\d\d)?{_PUNCTUATION}")
_RUN = re.compile(r"\S+")
# What a Chinese keyboard makes of a decimal point and a dash.
_WIDE_POINT, _LONG_DASH = re.compile(r"(?<=\d)[．。](?=\d)"), re.compile("(?<!—)——(?!—)")
_MOST_PIECES_IN_A_WORD = 16


class Term(NamedTuple):
    weight: float
    phrase: Phrase


class _Token(NamedTuple):
    kind: str
    text: str


def read_terms(space: Space, typed: str) -> tuple[Term, ...]:
    """What the space knows as a word stays one word, so `e-mail` and `c++` need no quotes."""
    if len(typed) > MOST_CHARACTERS:
        raise PhrasescopeError(f"A query may have {MOST_CHARACTERS:,} characters at most.")
    for whole in (typed, typed.strip()):
        if whole in space:
            return (Term(1.0, whole),)
    require_one_line(typed)
    if _PIECES.search(typed):
        typed = _LONG_DASH.sub("—", _WIDE_POINT.sub(".", EQUALS_WHAT.sub("", typed)))
    try:
        tokens = list(_tokens(space, typed))
    except UnknownWordError:
        # The space may know `los angeles` only as Los_Angeles.
        if (row := find_word(space, " ".join(typed.split()))) is None:
            raise
        return (Term(1.0, space.words[row]),)
    _check_size(tokens)
    if all(token.kind == "WORD" for token in tokens):
        return (Term(1.0, _grouped([token.text for token in tokens])),)
    return tuple(_sum(_parse(tokens)))


def leaves(phrase: Phrase) -> list[str]:
    return [phrase] if isinstance(phrase, str) else [word for part in phrase for word in leaves(part)]


def quoted(word: str) -> str:
    """A word or an observed phrase, written so that any query reads it as one."""
    if re.fullmatch(r"\w+([-'.]\w+)*", word):
        return word
    return '"' + word.replace('"', '""').replace("”", "””") + '"'


def bracketed(phrase: Phrase) -> str:
    if isinstance(phrase, str):
        return phrase
    return " ".join(part if isinstance(part, str) else f"({bracketed(part)})" for part in phrase)


def is_one_name(run: str) -> bool:
    """Whether the brackets and signs in text without spaces are those of an emoticon or an address."""
    return is_emoji(run) or is_address(run)


def _tokens(space: Space, typed: str) -> Iterator[_Token]:
    at = 0
    while run := _RUN.search(typed, at):
        quotation = _QUOTED.match(typed, run.start())
        if quotation and run[0] not in space:
            yield _Token("WORD", _entry(space, quotation[1].replace('""', '"').replace("””", "”")))
            at = quotation.end()
            continue
        # A quotation may follow a symbol without a space, as in -"new york".
        opening = re.match(_PIECES.pattern + '+(?=["“])', run[0])
        at = run.start() + opening.end() if opening else run.end()
        after_times = re.search(r"[*×＊]\s*$", typed[: run.start()]) is not None
        before_times = re.match(r"\s*[*×＊]", typed[at:]) is not None
        yield from _split_run(space, typed[run.start() : at], after_times or before_times)


def _entry(space: Space, typed: str) -> str:
    """The word or observed phrase that was quoted."""
    for part in filter(None, [space, space.phrases]):
        is_unspaced = part is not space and has_chinese(typed)
        for form in (typed, " ".join(split_words(space, typed))) if is_unspaced else (typed,):
            if (row := find_word(part, form)) is not None:
                return part.words[row]
    if space.phrases and " " in typed.strip():
        raise PhrasescopeError(f"“{typed}” is not an observed phrase here. Without quotes, it is composed.")
    raise UnknownWordError(typed, suggestions(space, typed))


def _split_run(space: Space, run: str, beside_times: bool) -> Iterator[_Token]:
    """Text without spaces: the longest known words in it, and the symbols between them."""
    if _PIECES.search(run) and is_one_name(run):
        yield from _words(space, run)
        return
    pieces = [piece for piece in _PIECES.split(run) if piece]
    kinds = [_SYMBOLS.get(piece) for piece in pieces]
    # Chinese has no hyphens, so there a - is always a minus.
    has_hyphens = not has_chinese(run)
    if has_hyphens and re.fullmatch(r"[^\W_]+(-[^\W_]+)+", run):
        # Such a word is taken whole, so that a slip in `e-mial` is not blamed on `mial`.
        try:
            yield from _words(space, run)
        except UnknownWordError:
            raise _hyphen_or_minus(space, run) from None
        return
    at = 0
    while at < len(pieces):
        piece, kind = pieces[at], kinds[at]
        end = _longest_word(space, pieces, at)
        multiplies = beside_times if len(pieces) == 1 else "_TIMES" in kinds[max(at - 1, 0) : at + 2]
        if end > at + 1:
            yield from _words(space, "".join(pieces[at:end]))
        elif kind:
            yield _Token(kind, piece)
        elif multiplies and _NUMBER.fullmatch(piece):
            yield _Token("NUMBER", piece)
        else:
            yield from _words(space, piece)
        at = end
        joins = pieces[at : at + 1] == ["-"] and not kinds[at - 1] and kinds[at + 1 : at + 2] == [None]
        if has_hyphens and joins and "PLUS" not in kinds:
            raise _hyphen_or_minus(space, run.strip("()（）"))


def _longest_word(space: Space, pieces: list[str], at: int) -> int:
    for end in range(min(len(pieces), at + _MOST_PIECES_IN_A_WORD), at + 1, -1):
        # In `c+java`, the + cannot belong to a word `c+`: nothing would join that to `java`.
        stands_apart = end == len(pieces) or pieces[end] in _SYMBOLS
        text = "".join(pieces[at:end])
        has_letters = any(piece not in _SYMBOLS for piece in pieces[at:end])
        if (
            stands_apart
            and has_letters
            and (_PLUS_PLUS.fullmatch(text) or find_word(space, text) is not None)
        ):
            return end
    return at + 1


def _hyphen_or_minus(space: Space, run: str) -> UnknownWordError:
    """`king-man` may be a subtraction, a phrase or a word that is missing. Guessing would mislead."""
    parts = run.split("-")
    all_known = all(find_word(space, part) is not None for part in parts)
    readings = [" - ".join(parts), " ".join(parts)] if all_known else []
    return UnknownWordError(run, readings + suggestions(space, run, 3 - len(readings)))


def made_vector(space: Space, word: str) -> Floats | None:
    """For a word outside the vocabulary: that of the sense that it names, or from subwords or an encoder."""
    made = (make(space, word) for make in (sense_vector, unseen_vector, encoded_vector))
    return next((vector for vector in made if vector is not None), None)


def _words(space: Space, typed: str) -> Iterator[_Token]:
    for word in split_words(space, typed):
        if find_word(space, word) is None and made_vector(space, word) is not None:
            yield _Token("WORD", word)
        else:
            yield _Token("WORD", space.words[require_word(space, word)])


def _check_size(tokens: list[_Token]) -> None:
    words = sum(token.kind == "WORD" for token in tokens)
    if not tokens:
        raise PhrasescopeError("Type a word, a phrase, or an expression such as king - man + woman.")
    if words > MOST_WORDS:
        raise PhrasescopeError(f"A query may have {MOST_WORDS} words at most.")
    depth = 0
    for token in tokens:
        depth += (token.kind == "_OPEN") - (token.kind == "_CLOSE")
        if depth > MOST_NESTING:
            raise PhrasescopeError(f"Brackets may be nested {MOST_NESTING} deep at most.")
        if depth < 0:
            raise PhrasescopeError("A bracket is closed that was never opened.")
    if depth:
        raise PhrasescopeError("A bracket is opened but never closed.")


@cache
def _parser() -> Lark:
    from lark import Lark
    from lark.lexer import Lexer

    class GivenTokens(Lexer):
        """Where words end depends on the vocabulary, so lark is handed the tokens."""

        def __init__(self, _: object) -> None: ...

        def lex(self, *_: Any) -> Iterator[Any]:
            return iter(())

    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer=GivenTokens)


def _parse(tokens: list[_Token]) -> Any:
    from lark import Token, UnexpectedToken

    parser: Any = _parser().parse_interactive("")
    try:
        for token in tokens:
            parser.feed_token(Token(*token))
        return parser.feed_eof()
    except UnexpectedToken as error:
        if token.kind in ("_TIMES", "NUMBER") or "WORD" not in error.expected:
            problem = "A weight is written as in 0.5 * king"
        elif error.token.type == "$END":
            problem = f"A word is missing after “{token.text}”"
        else:
            problem = f"A word is missing before “{token.text}”"
        raise PhrasescopeError(f"{problem}. To use a symbol as a word, put it in quotes.") from None


def _sum(tree: Any) -> list[Term]:
    terms, sign = [], 1.0
    for child in tree.children:
        if isinstance(child, str):
            sign = -1.0 if _SYMBOLS[child] == "MINUS" else 1.0
        else:
            terms += [Term(sign * weight, phrase) for weight, phrase in _term(child)]
    return terms


def _term(tree: Any) -> list[Term]:
    scale, parts = 1.0, []
    for child in tree.children:
        if not isinstance(child, str):
            parts.append(_sum(child))
        elif getattr(child, "type", "") == "NUMBER":
            scale *= float(child)
        else:
            parts.append([Term(1.0, str(child))])
    if len(parts) == 1:
        return [Term(scale * weight, phrase) for weight, phrase in parts[0]]
    if any(len(part) > 1 or part[0].weight != 1 for part in parts):
        raise PhrasescopeError("A sum in brackets cannot be part of a phrase. Put + or - beside the bracket.")
    return [Term(scale, tuple(part[0].phrase for part in parts))]


def _grouped(words: list[str]) -> Phrase:
    return words[0] if len(words) == 1 else tuple(words)
