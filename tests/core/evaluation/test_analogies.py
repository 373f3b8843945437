import numpy as np
import pytest
from scipy.sparse import csr_array

from phrasescope import Space
from phrasescope.evaluation.comparing import wrong_answers
from phrasescope.evaluation.report import EvaluationSettings
from phrasescope.evaluation.tasks import evaluate
from phrasescope.reading.data_sets import Analogies, Question
from phrasescope.reading.ratings import read_data_set


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    """A cased space with noisy planted offsets, as ours and as gensim's, and a file of questions."""
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(900, 12)).astype(np.float32)
    vectors[1:80:2] = vectors[0:80:2] + 1 + rng.normal(0, 0.5, (40, 12))
    vectors[500:540] = vectors[:40] + rng.normal(0, 0.1, (40, 12))
    words = [f"W{row - 500}" if 500 <= row < 540 else f"w{row}" for row in range(900)]
    lines = [": first"]
    for i, j in rng.choice(40, (300, 2)) * 2:
        lines.append(f"W{i} w{i + 1} w{j} w{j + 1}")
    lines += [": second", "w0 w1 w2 w899", "w0 w1 missing w3", "w0 w1 w2 w3"]
    path = tmp_path_factory.mktemp("analogies") / "questions.txt"
    path.write_text("\n".join(lines))
    peer = pytest.importorskip("gensim.models").KeyedVectors(12)
    peer.add_vectors(words, vectors)
    return Space(words, vectors), peer, path


@pytest.mark.parametrize("vocabulary", [300_000, 600])
def test_the_same_questions_are_right_as_in_gensim(case, vocabulary):
    space, peer, path = case
    accuracy, sections = peer.evaluate_word_analogies(path, restrict_vocab=vocabulary)
    report = evaluate(space, path, settings=EvaluationSettings(vocabulary=vocabulary))
    assert 0.1 < report.score == pytest.approx(accuracy)
    wrong = wrong_answers(report.data, report.rows[0], report.rows[0].scores["all"])
    assert [tuple(word.upper() for word in question.texts) for question, _ in wrong] == sections[-1][
        "incorrect"
    ]
    assert report.columns == ["all", "first", "second"]
    assert report.unknown["This space"][301] == ("missing",)


@pytest.mark.filterwarnings("ignore:Call to deprecated")
def test_3cosmul_gives_gensims_answers(case):
    space, peer, path = case
    report = evaluate(space, path)
    for question, answer in zip(report.data.items[:300], report.rows[1].answers, strict=False):
        a, b, c = (word.lower() for word in question[:3])
        ranked = (word for word, _ in peer.most_similar_cosmul([b, c], [a]))
        assert answer == next(word for word in ranked if word.lower() not in (a, b, c))


def test_a_sparse_space_answers_as_its_dense_twin_and_never_with_a_zero_row(case):
    space, _, path = case
    vectors = np.maximum(space.vectors, 0)
    vectors[100:300] = 0
    dense, sparse = (evaluate(Space(space.words, each), path) for each in (vectors, csr_array(vectors)))
    assert dense.rows[0].answers == sparse.rows[0].answers
    assert not set(dense.rows[0].answers) & set(space.words[100:300])


def test_a_note_says_so_when_words_that_a_query_finds_are_left_out(case):
    space, _, path = case
    assert not evaluate(space, path).notes
    (note,) = evaluate(space, path, settings=EvaluationSettings(vocabulary=600)).notes
    assert "first 600 stored words" in note


def test_a_question_with_no_candidate_left_is_wrong():
    data = Analogies("tiny", (Question("a", "b", "c", "c", ""),))
    report = evaluate(Space(["a", "b", "c"], np.eye(3)), data)
    assert (report.score, report.rows[0].answers) == (0, ("",))


def test_a_first_question_that_holds_the_names_of_roles_is_no_header(tmp_path):
    questions = [
        ("one", "first", "two", "second"),
        ("two", "second", "six", "sixth"),
        ("cat", "cats", "dog", "dogs"),
    ]
    (path := tmp_path / "questions.txt").write_text("\n".join([": numbers", *map(" ".join, questions)]))
    assert [question.texts for question in read_data_set(path).items] == questions
