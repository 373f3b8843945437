"""The worker's side of a query and of a word list."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.reading.word_lists import WordList, read_word_list
from phrasescope.spaces.expressions import quoted
from phrasescope.spaces.lookup import is_pattern, matching_rows
from phrasescope.spaces.query import Compose, Query, Scoring, neighbours, query_notes, read_query
from phrasescope.spaces.search import Among, Neighbour
from phrasescope.spaces.space import Space
from phrasescope.spaces.subsets import by_fit, gather, grouped_order, similarity_matrix, subset
from phrasescope.text.chinese import has_chinese, is_chinese_vocabulary
from phrasescope_app.language import tr
from phrasescope_app.state.operators import OperatorChoice

MOST_MATCHES = 10_000
MOST_IN_HEAT_MAP = 300

EXAMPLES = {
    "king - man + woman": tr("An analogy"),
    "berlin - germany + france": tr("Capitals"),
    "walking - walk + swim": tr("Grammar"),
    "apple - fruit": tr("One sense taken away"),
    "black hair": tr("A phrase"),
    "un*able": tr("A pattern"),
}
CHINESE_EXAMPLES = {
    "国王 - 男人 + 女人": tr("An analogy in Chinese"),
    "巴黎 - 法国 + 日本": tr("Capitals"),
    "古代诗歌": tr("A phrase, without spaces"),
    "圖書館": tr("Traditional characters"),
    "*主义": tr("A pattern"),
}
_FIRST_QUERIES = ("berlin - germany + france", "king - man + woman", "music", "音乐", "图书馆")
_FIRST_LISTS = (
    ["cat", "dog", "horse", "rabbit", "apple", "orange", "banana", "lemon", "piano", "violin", "guitar"],
    ["狗", "马", "鱼", "鸟", "北京", "上海", "广州", "音乐", "电影", "小说"],
)


class Question(NamedTuple):
    """All that an answer depends on."""

    space: Space
    text: str
    among: str
    how_many: int
    scoring: str
    keep_own: bool
    operator: OperatorChoice


@dataclass(frozen=True, eq=False)
class Answer:
    """To a pattern there is no `query`, and `nearby` holds the words of `matched_rows`."""

    question: Question
    text: str
    nearby: Space
    query: Query | None = None
    neighbours: tuple[Neighbour, ...] = ()
    notes: tuple[str, ...] = ()
    matched_rows: tuple[int, ...] = ()
    match_count: int = 0


@dataclass(frozen=True, eq=False)
class ListAnswer:
    """`cosines` are those among the leading words, for the heat map."""

    text: str
    listed: WordList
    by_fit: list[Neighbour]
    cosines: Floats


def composing(space: Space, operator: OperatorChoice, progress: Progress) -> Compose | None:
    """An operator that has to be fitted is fitted only once a phrase needs it."""
    if operator.operator.name == "additive":
        return None
    composer = cache(lambda: operator.composer(space, progress))
    return lambda phrase: composer().vector(phrase)


def answer(question: Question, progress: Progress) -> Answer:
    space = question.space
    text = question.text or _first_query(space)
    if is_pattern(space, text):
        rows = matching_rows(space, text, progress)
        if not rows:
            raise PhrasescopeError(
                f"No word in this space fits “{text}”. * stands for any letters, and ? for one."
            )
        shown = rows[:MOST_MATCHES]
        return Answer(
            question, text, subset(space, np.array(shown)), matched_rows=tuple(shown), match_count=len(rows)
        )
    query = read_query(space, text, composing(space, question.operator, progress))
    progress.check()
    found = neighbours(
        space,
        query,
        question.how_many,
        cast(Among, question.among if space.phrases else "words"),
        scoring=cast(Scoring, question.scoring if query.is_expression else "3cosadd"),
        keep_own=question.keep_own,
    )
    nearby = gather(space, [*query.words, *(word for word, _ in found)])
    return Answer(question, text, nearby, query, tuple(found), tuple(query_notes(space, query)))


def answer_list(space: Space, text: str, operator: OperatorChoice, progress: Progress) -> ListAnswer:
    text = text or _first_list(space)
    listed = read_word_list(space, text, composing(space, operator, progress), progress)
    words = listed.words
    cosines = similarity_matrix(subset(words, np.arange(min(len(words), MOST_IN_HEAT_MAP))))
    return ListAnswer(text, listed, by_fit(words) if len(words) > 2 else [], cosines)


def heat_map_of(found: ListAnswer | None, grouped: bool) -> tuple[list[str], Floats]:
    if found is None:
        return [], np.empty((0, 0))
    order = grouped_order(found.cosines) if grouped else np.arange(len(found.cosines))
    return [found.listed.words.words[row] for row in order], found.cosines[np.ix_(order, order)]


def _first_query(space: Space) -> str:
    is_chinese = is_chinese_vocabulary(space.words)
    for text in (text for text in _FIRST_QUERIES if has_chinese(text) == is_chinese):
        if all(word in space for word in text.split()[::2]):
            with suppress(PhrasescopeError):
                read_query(space, text)
                return text
    usable = np.flatnonzero(space.lengths[:2000] > 0)
    if not len(usable):
        raise PhrasescopeError("Type a word that is in this space.")
    return quoted(space.words[usable[len(usable) // 8]])


def _first_list(space: Space) -> str:
    known = max(([word for word in words if word in space] for words in _FIRST_LISTS), key=len)
    return "\n".join(known if len(known) > 5 else space.words[:310][-10:])
