"""What each of the counting and network methods promises, on a corpus with planted topics."""

import numpy as np
import pytest

from phrasescope import PhrasescopeError, Progress
from phrasescope.arrays import dense
from phrasescope.errors import Cancelled
from phrasescope.spaces.query import neighbours
from phrasescope.spaces.search import nearest
from phrasescope.training.networks.descent import WindowSource
from phrasescope.training.run import train
from phrasescope.training.settings import CorpusSettings
from phrasescope.training.table import TRAINERS
from phrasescope.training.trainer import TrainingData

TOPICS, TOPIC_WORDS = 4, 8
SETTINGS = {
    "glove": {"dimensions": 9, "epochs": 15},
    "ppmi-svd": {"dimensions": 4},
    "lsa": {"dimensions": 4},
    "nnlm": {"dimensions": 9, "hidden": 8, "window": 2, "negatives": 16, "epochs": 6},
    "ranking": {"dimensions": 9, "hidden": 16, "epochs": 5, "learning_rate": 0.1},
}
each_method = pytest.mark.parametrize("method", SETTINGS)


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    """Every line keeps to one topic, and "black hair" to the first."""
    random = np.random.default_rng(0)
    lines = [[f"t{n % TOPICS}w{word}" for word in random.integers(0, TOPIC_WORDS, 12)] for n in range(600)]
    for line in lines[: 30 * TOPICS : TOPICS]:
        line.insert(6, "black hair")
    path = tmp_path_factory.mktemp("topics") / "text.txt"
    path.write_text("\n".join(map(" ".join, lines)))
    return path


def run(method, text, progress=None, **changes):
    trainer = TRAINERS[method]
    settings = trainer.settings(**{"threads": 1, **SETTINGS[method], **changes})
    return train(trainer, TrainingData([text]), settings, progress or Progress())


@each_method
def test_words_and_phrases_land_in_their_topics_as_the_loss_falls(method, text):
    snapshots = []
    space = run(method, text, Progress(snapshots.append))
    for word in (word for word in space.words if word[0] == "t"):
        topics = [found.word[:2] for found in neighbours(space, word, 5) if found.word[0] == "t"]
        assert set(topics[:3]) == {word[:2]}
    assert space.phrases.words == ("black hair",)
    assert nearest(space, space.phrases.vectors, 1, exclude=["black", "hair"])[0][0].word[:2] == "t0"
    assert snapshots[-1].loss < snapshots[0].loss
    assert snapshots[-1].space().words == space.words


@each_method
def test_two_threads_learn_the_topics_too(method, text):
    # Runs differ, as they do by seed. Chance would put a quarter in place.
    space = run(method, text, threads=2)
    words = [word for word in space.words if word[0] == "t"]
    assert np.mean([neighbours(space, word, 1)[0].word[:2] == word[:2] for word in words]) > 0.6


@each_method
def test_one_thread_and_a_seed_give_the_same_bits(method, text):
    first, again, other = (run(method, text, seed=seed, epochs=1) for seed in (5, 5, 6))
    assert first.fingerprint == again.fingerprint != other.fingerprint


@each_method
def test_stop_keeps_the_vectors_and_cancel_drops_them(method, text):
    stopped = Progress(lambda _: stopped.stop())
    space = run(method, text, stopped)
    assert space.provenance.facts["stopped early"]
    assert dense(space.vectors).any()
    cancelled = Progress(lambda _: cancelled.cancel())
    with pytest.raises(Cancelled):
        run(method, text, cancelled)


@pytest.mark.parametrize(("method", "rate"), [("nnlm", 100), ("ranking", 100), ("ranking", 30)])
def test_a_run_that_diverges_or_saturates_says_so(method, rate, text):
    with pytest.raises(PhrasescopeError, match="Lower learning_rate"):
        run(method, text, learning_rate=rate, epochs=1)


def test_the_language_model_nears_the_perplexity_of_the_source(text):
    # A line's first word is one of 32, and each other one of 8: about 9, against 32 for plain frequencies.
    assert 8 < run("nnlm", text).provenance.facts["held-out perplexity"] < 11


def test_each_word_is_the_centre_of_one_window_that_stays_in_its_line(tmp_path):
    (tmp_path / "text.txt").write_text("a b, xyzzy a\n\nb\nb a")
    corpus = TrainingData([tmp_path / "text.txt"]).corpus(CorpusSettings(min_count=2))
    source = WindowSource(corpus, before=2, after=1)
    names = np.array([*corpus.words, "?", "_"])
    windows = sorted(
        (place, line, "".join(names[[*context[:2], centre, context[2]]]))
        for piece in range(len(source.sizes))
        for centre, context, place, line in zip(*source.piece(piece), strict=True)
    )
    expected = [(0, "__ab"), (0, "_ab?"), (0, "ab?a"), (0, "b?a_"), (2, "__b_"), (3, "__ba"), (3, "_ba_")]
    assert [window[1:] for window in windows] == expected


@pytest.mark.parametrize("method", ["nnlm", "ranking"])
def test_the_default_rate_is_stable_on_a_tiny_vocabulary_in_many_dimensions(method, tmp_path):
    (tmp_path / "text.txt").write_text("the cat sat on the mat\nthe dog ate my bone\n" * 200)
    settings = TRAINERS[method].settings(dimensions=300, epochs=3, threads=1)
    assert (
        train(TRAINERS[method], TrainingData([tmp_path / "text.txt"]), settings).provenance.facts["loss"]
        < 0.5
    )
