"""Phrases as trees of words: reading typed brackets, folding, and the relation between two halves.

A `Phrase` is a word as the space spells it, or a tuple of phrases: `(("red", "wine"), "glass")`.
"""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Literal, TypeAlias

from phrasescope.errors import PhrasescopeError
from phrasescope.spaces.expressions import MOST_WORDS, is_one_name
from phrasescope.spaces.expressions import Phrase as Phrase
from phrasescope.spaces.expressions import bracketed as bracketed
from phrasescope.spaces.expressions import leaves as leaves
from phrasescope.spaces.lookup import phrase_words, require_one_line
from phrasescope.spaces.space import Space
from phrasescope.text.chinese import has_chinese, is_chinese_vocabulary, plain_characters
from phrasescope.text.word_classes import RELATIONS, VERB_OBJECT, guess_relation

#: A direction, or a function that groups words, such as a parser's `bracketing`.
Fold: TypeAlias = Literal["left", "right"] | Callable[[list[str]], Phrase]

_CLASSIC, _CLASSIC_CHINESE = ("black hair", "dark hair"), ("经济 问题", "社会 问题")
_OPENING, _CLOSING = ("(", "（"), (")", "）")


def read_phrase(space: Space, typed: str) -> Phrase:
    """A typed phrase, such as `(red wine) glass`. Words outside brackets stay one flat group."""
    require_one_line(typed)
    groups: list[list[Phrase]] = [[]]
    words = 0
    for piece in _pieces(typed):
        if piece in _OPENING:
            groups.append([])
        elif piece in _CLOSING:
            if len(groups) == 1:
                raise PhrasescopeError("A bracket is closed that was never opened.")
            closed = groups.pop()
            if not closed:
                raise PhrasescopeError("A pair of brackets holds no word.")
            groups[-1].append(_group(closed))
        elif piece.strip():
            found = phrase_words(space, piece)
            groups[-1] += found
            words += len(found)
        if max(words, len(groups)) > MOST_WORDS:
            raise PhrasescopeError(f"A phrase may have {MOST_WORDS} words at most.")
    if len(groups) > 1:
        raise PhrasescopeError("A bracket is opened but never closed.")
    if not groups[0]:
        raise PhrasescopeError("Type a phrase, such as “black hair”.")
    return _group(groups[0])


def _pieces(typed: str) -> list[str]:
    """Brackets, and the text between them. The bracket of :) groups nothing."""
    pieces = [""]
    for run in typed.split():
        first, *rest = [run] if re.search("[()]", run) and is_one_name(run) else re.split("([()（）])", run)
        pieces[-1] += f" {first}"
        pieces += rest
    return pieces


def example_phrases(space: Space) -> tuple[str, str]:
    """Two phrases to begin with, that this space can compose."""
    observed = space.phrases.words if space.phrases else ()
    classic = _CLASSIC_CHINESE if is_chinese_vocabulary(space.words) else _CLASSIC
    if all(word in space for word in " ".join(classic).split()) and (not observed or classic[0] in observed):
        return classic
    pairs = [
        words
        for words in map(str.split, observed[:500])
        if len(words) == 2 and all(w in space for w in words)
    ]
    if len(pairs) > 1:
        akin = next((other for other in pairs[1:] if other[1] == pairs[0][1]), pairs[1])
        return " ".join(pairs[0]), " ".join(akin)
    # Past the function words, where the space is large enough to have them.
    words = [
        word for word in space.words[min(len(space) // 10, 300) :][:100] if word.isalnum()
    ] or space.words
    first, second = words[0], words[min(1, len(words) - 1)]
    return f"{first} {second}", f"{second} {first}"


def _group(parts: list[Phrase]) -> Phrase:
    return parts[0] if len(parts) == 1 else tuple(parts)


def fold(phrase: Phrase, direction: Fold = "left") -> Phrase:
    """The phrase with every group a pair: `a b c` is `(a b) c` to the left and `a (b c)` to the right."""
    if isinstance(phrase, str):
        return phrase
    if not phrase:
        raise PhrasescopeError("A phrase needs at least one word.")
    parts = [fold(part, direction) for part in phrase]
    if direction == "right":
        return reduce(lambda folded, part: (part, folded), reversed(parts))
    if callable(direction) and len(parts) > 2:
        # A part that is already bracketed goes to the parser as its last word.
        return with_words(fold(direction([leaves(part)[-1] for part in parts])), parts)
    return reduce(lambda folded, part: (folded, part), parts)


def shape(phrase: Phrase) -> Phrase:
    """The phrase with its words blanked: phrases of one shape are composed in one batch."""
    return "" if isinstance(phrase, str) else tuple([shape(part) for part in phrase])


def with_words(phrase: Phrase, words: Iterable[Phrase]) -> Phrase:
    """The same brackets around other words."""
    remaining = iter(words)
    return (
        next(remaining)
        if isinstance(phrase, str)
        else tuple([with_words(part, remaining) for part in phrase])
    )


def as_typed(phrase: Phrase, typed: str) -> Phrase:
    """The phrase that was read from `typed`, with its Chinese words in the characters that they had there."""
    spelled, words, end = plain_characters(typed), [], 0
    for word in leaves(phrase):
        start = spelled.find(plain_characters(word), end) if has_chinese(word) else -1
        end = end if start < 0 else start + len(word)
        words.append(word if start < 0 else typed[start:end])
    return with_words(phrase, words)


def plain(phrase: Phrase) -> str:
    """The words alone, as observed phrases are spelled."""
    return " ".join(leaves(phrase))


#: Stands for all relations together: its weights serve a relation that has none of its own.
ANY = "any"


def check_relation(relation: str) -> None:
    if relation not in RELATIONS:
        raise PhrasescopeError(f"There is no relation “{relation}”. Choose from: {', '.join(RELATIONS)}.")


def head_is_first(relation: str) -> bool:
    return relation == VERB_OBJECT


def relation_between(space: Space, first: str, second: str) -> str:
    """The relation that the space has noted for this pair or, failing that, a guess from word classes."""
    phrases = space.phrases
    if phrases is not None and "relation" in phrases.columns:
        row = phrases.index.get(f"{first} {second}")
        if row is not None and phrases.columns["relation"][row] in RELATIONS:
            return phrases.columns["relation"][row]
    return guess_relation(first, second)


def relation_of(space: Space, phrase: Phrase) -> str:
    """The guessed relation between the two halves of a folded phrase."""
    return _head_and_relation(space, phrase)[1]


def _head_and_relation(space: Space, phrase: Phrase) -> tuple[str, str]:
    if isinstance(phrase, str):
        return phrase, ANY
    first, second = [_head_and_relation(space, half)[0] for half in phrase]
    relation = relation_between(space, first, second)
    return first if head_is_first(relation) else second, relation
