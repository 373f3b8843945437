"""Centring, and phrases à la carte."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.decomposition import PCA

from phrasescope import PhrasescopeError, Space, load, save
from phrasescope.arrays import cosine
from phrasescope.records import Record
from phrasescope.text.preparation import Preparation
from phrasescope.training.a_la_carte import add_phrases
from phrasescope.training.centre import CentreSettings, centre

TOPICS, TOPIC_WORDS = 6, 12
PHRASES = ["black hair", "red tape", "kitchen door"]


@pytest.fixture
def skewed():
    vectors = np.random.default_rng(0).normal(3, [9, 5, 1, 1, 1], (60, 5))
    return Space([f"w{n}" for n in range(60)], vectors, phrases=Space(["w0 w1"], vectors[:1]))


def test_centring_removes_the_mean_and_the_principal_components(skewed):
    pca = PCA(2).fit(skewed.vectors)
    expected = skewed.vectors - pca.inverse_transform(pca.transform(skewed.vectors))
    centred = centre(skewed, CentreSettings(components=2))
    np.testing.assert_allclose(centred.vectors, expected, atol=1e-4)
    np.testing.assert_allclose(centred.phrases.vectors, expected[:1], atol=1e-4)
    np.testing.assert_allclose(centre(skewed, CentreSettings(unit_length=True)).lengths, 1, rtol=1e-5)


def test_the_mean_weighs_words_by_their_counts():
    space = Space(["the", "rare", "lost"], np.array([[9.0, 0], [0, 9], [0, 0]]), np.array([16, 1, 81]))
    np.testing.assert_allclose(centre(space, CentreSettings()).vectors[0], [1, -1], rtol=1e-6)
    np.testing.assert_allclose(centre(space, CentreSettings(weighting=0)).vectors[0], [4.5, -4.5])


def test_centring_a_sparse_space_leaves_zero_rows_and_drops_stale_attachments():
    space = Space(["a", "b", "c"], csr_array([[2.0, 0], [0, 0], [0, 4]]), attachments={"subwords": Record()})
    centred = centre(space.attach(Preparation()), CentreSettings())
    np.testing.assert_array_equal(centred.vectors, [[1, -2], [0, 0], [-1, 2]])
    assert list(centred.attachments) == [Preparation.KEY]


def test_centring_cannot_remove_every_dimension(skewed):
    with pytest.raises(PhrasescopeError, match="5 dimensions"):
        centre(skewed, CentreSettings(components=5))


@pytest.fixture
def topical(tmp_path):
    """Each phrase occurs among the words of one topic, and the vectors of its own words are noise."""
    random = np.random.default_rng(0)
    topics = [[f"t{topic}w{n}" for n in range(TOPIC_WORDS)] for topic in range(TOPICS)]
    centres = random.normal(size=(TOPICS, 20))
    vectors = np.repeat(centres, TOPIC_WORDS, axis=0) + random.normal(0, 0.2, (TOPICS * TOPIC_WORDS, 20))
    own_words = " ".join(PHRASES).split()
    lines = [list(random.choice(topics[n % TOPICS], 10)) for n in range(900)]
    for n, line in enumerate(lines[:90]):
        line.insert(5, [*PHRASES, "green tea", "", ""][n % TOPICS].title())
    (tmp_path / "text.txt").write_text("\n".join(map(" ".join, lines)))
    words = [word for topic in topics for word in topic] + own_words
    return Space(words, np.vstack([vectors, random.normal(size=(6, 20))])), centres, tmp_path / "text.txt"


def test_a_phrase_lands_among_the_words_of_its_contexts(topical):
    space, centres, text = topical
    phrases = add_phrases(space, [text]).phrases
    assert sorted(phrases.words) == sorted(PHRASES)
    assert list(phrases.counts) == [15] * 3
    assert cosine(phrases.rows([phrases.index[phrase] for phrase in PHRASES]), centres[:3]).min() > 0.85


def test_the_command_adds_phrases_and_leaves_the_words(topical, cli, tmp_path):
    space, _, text = topical
    save(space, tmp_path / "base.txt")
    outcome = cli("train", "a-la-carte", text, "--from", tmp_path / "base.txt", "-o", tmp_path / "out.space")
    assert outcome.status == 0, outcome.err
    result = load(tmp_path / "out.space")
    np.testing.assert_array_equal(result.vectors, load(tmp_path / "base.txt").vectors)
    assert dict(zip(result.phrases.words, result.phrases.columns["relation"], strict=True)) == {
        "black hair": "adjective-noun",
        "red tape": "adjective-noun",
        "kitchen door": "noun-noun",
    }


def test_what_cannot_get_phrases_says_why(topical, skewed):
    space, _, text = topical
    with pytest.raises(PhrasescopeError, match="no word in common"):
        add_phrases(skewed, [text])
    with pytest.raises(PhrasescopeError, match="phrase_min_count"):
        add_phrases(Space(space.words[:-6], space.vectors[:-6]), [text])
    with pytest.raises(PhrasescopeError, match="count space gets its own"):
        add_phrases(replace(space, vectors=csr_array(space.vectors)), [text])


@pytest.mark.parametrize(
    ("words", "line", "phrases"),
    [
        (
            "we saw New York new Point point of view",
            "we saw New York, Point of view",
            "New York|Point of view",
        ),
        ("we saw new york UNK", "We saw New York", "new york"),
        ("we saw Hong Kong", "we saw hong kong", "Hong Kong"),
        ("we saw st louis", "we saw St. Louis", "st louis"),
    ],
)
def test_the_corpus_is_spelled_as_vectors_made_elsewhere_are(tmp_path, words, line, phrases):
    space = Space(words.split(), np.random.default_rng(0).normal(size=(len(words.split()), 4)))
    (tmp_path / "text.txt").write_text(f"{line}\n" * 20)
    found = add_phrases(space, [tmp_path / "text.txt"]).phrases
    for phrase in phrases.split("|"):
        assert found.counts[found.index[phrase]] == 20
