"""Answering analogy questions by 3CosAdd and 3CosMul, all questions in one pass over the vocabulary."""

from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from phrasescope.arrays import Floats, Ints, dense
from phrasescope.evaluation.report import Predictions, SpacePredictions
from phrasescope.numerics.compiled import kernel
from phrasescope.numerics.threads import core_count, map_on_threads, one_blas_thread
from phrasescope.progress import Progress
from phrasescope.reading.data_sets import Analogies
from phrasescope.spaces.lookup import find_word
from phrasescope.spaces.space import Space, Subwords
from phrasescope.spaces.unseen import ready_bridge

RULES = ("3CosAdd", "3CosMul")
# Candidates in a block: its likeness to a thousand question words then fits in a core's own cache.
_BLOCK = 192


def answer_analogies(space: Space, data: Analogies, vocabulary: int, progress: Progress) -> SpacePredictions:
    """As word2vec and gensim do it: only the first `vocabulary` words count, case is ignored, a word stands
    for its most frequent spelling, and a question's own words cannot answer it.
    """
    progress.stage("Looking up the questions")
    folded = [word.casefold() for word in space.words[:vocabulary]]
    texts = [word for question in data.items for word in question.texts]
    rows = _question_rows(space, folded, set(texts))
    looked_up = np.array([rows.get(word, -1) for word in texts], int).reshape(-1, 4)
    is_covered = (looked_up >= 0).all(axis=1)
    unknown = {
        item: tuple(dict.fromkeys(filterfalse(rows.__contains__, data.items[item].texts)))
        for item in np.flatnonzero(~is_covered).tolist()
    }
    asked = np.flatnonzero(is_covered).tolist()
    if not asked:
        return SpacePredictions((), unknown)
    words, questions = np.unique(looked_up[is_covered], return_inverse=True)
    questions = questions.reshape(-1, 4)
    number = {folded[row]: position for position, row in enumerate(words)}
    identity = np.array([number.get(word, -1) for word in folded])
    methods = []
    for rule, found in zip(RULES, _best_rows(space, words, questions, identity, progress).T, strict=True):
        correct = np.full((1, len(data.items)), np.nan)
        correct[0, asked] = (found >= 0) & (identity[found] == questions[:, 3])
        given = {item: space.words[row] for item, row in zip(asked, found.tolist(), strict=True) if row >= 0}
        answers = tuple(given.get(item, "") for item in range(len(data.items)))
        methods.append(Predictions(rule, correct, answers=answers))
    return SpacePredictions(tuple(methods), unknown)


def knows_more(space: Space, vocabulary: int) -> bool:
    """Whether a query would find words that an analogy leaves out."""
    return len(space.words) > vocabulary or bool(space.attachment(Subwords) or ready_bridge(space))


def _question_rows(space: Space, folded: Sequence[str], words: set[str]) -> dict[str, int]:
    first = {folded[row]: row for row in reversed(range(len(folded)))}
    rows = {}
    for word in words:
        row = first.get(word.casefold())
        if row is None and (found := find_word(space, word)) is not None and found < len(folded):
            row = first[folded[found]]
        if row is not None and space.lengths[row] > 0:
            rows[word] = row
    return rows


def _best_rows(space: Space, words: Ints, questions: Ints, identity: Ints, progress: Progress) -> Ints:
    """The row of the answer to each question under each rule; -1 if there is no candidate."""

    lengths = space.lengths[words, None]
    asked = space.vectors[words]
    halves = asked / (2 * lengths) if isinstance(asked, np.ndarray) else asked.multiply(0.5 / lengths).tocsr()
    candidates = np.flatnonzero(space.lengths[: len(identity)] > 0)
    starts = range(0, len(candidates), _BLOCK)
    threads = min(core_count(), len(starts))

    def search(thread: int) -> tuple[Floats, Ints]:
        best = np.full((len(questions), 2), -1, np.float32)
        answers = np.full((len(questions), 2), -1)
        for start in starts[thread::threads]:
            block = candidates[start : start + _BLOCK]
            likeness = np.ascontiguousarray(dense(halves @ space.vectors[block].T), np.float32)
            likeness /= space.lengths[block]
            likeness += 0.5
            improve_answers(likeness, identity[block], start, questions, best, answers)
            progress.advance()
        return best, answers

    progress.stage("Answering analogies", len(starts))
    with one_blas_thread:
        best, answers = map(np.array, zip(*map_on_threads(search, range(threads), threads), strict=True))
    # Of equally good answers the most frequent wins, however many threads there are.
    winner = np.where(best == best.max(axis=0), answers, len(candidates)).min(axis=0)
    return np.where(winner >= 0, candidates[winner], -1)


# Levy & Goldberg's guard against division by zero, at the value that gensim uses.
EPSILON = np.float32(1e-6)


@kernel
def improve_answers(
    likeness: Floats, identity: Ints, start: int, questions: Ints, best: Floats, answers: Ints
) -> None:
    """Offer one block of the vocabulary, from row `start`, as answers to every question.

    `likeness[w, x]` is (1 + cos(w, x)) / 2 for question word w and candidate x. 3CosAdd (column 0 of
    `best` and `answers`) maximises b + c − a, and 3CosMul (column 1) b·c / (a + ε). `identity[x]` is the
    question word that x spells, if any: a question's own words cannot answer it.
    """
    width = likeness.shape[1]
    for q in range(questions.shape[0]):
        a, b, c = questions[q, 0], questions[q, 1], questions[q, 2]
        best_sum, best_ratio = best[q, 0], best[q, 1]
        # Few blocks hold a better answer, and this search for one has no branch, so it is vectorised.
        beaten = False
        for x in range(width):
            to_a, to_b, to_c = likeness[a, x], likeness[b, x], likeness[c, x]
            beaten |= (to_b + to_c - to_a > best_sum) | (to_b * to_c > best_ratio * (to_a + EPSILON))
        if not beaten:
            continue
        for x in range(width):
            if identity[x] == a or identity[x] == b or identity[x] == c:
                continue
            to_a, to_b, to_c = likeness[a, x], likeness[b, x], likeness[c, x]
            if to_b + to_c - to_a > best[q, 0]:
                best[q, 0], answers[q, 0] = to_b + to_c - to_a, start + x
            if to_b * to_c > best[q, 1] * (to_a + EPSILON):
                best[q, 1], answers[q, 1] = to_b * to_c / (to_a + EPSILON), start + x
