import numpy as np
import pytest

from phrasescope.training.corpus import observed
from phrasescope.training.corpus.observed import choose_phrases
from phrasescope.training.settings import CorpusSettings, PhraseSettings
from phrasescope.training.trainer import TrainingData


@pytest.fixture
def choose(tmp_path):
    def choose(text, **settings):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        corpus = TrainingData([tmp_path / "text.txt"]).corpus(CorpusSettings(min_count=2))
        return corpus, choose_phrases(corpus, PhraseSettings(**{"phrase_min_count": 2, **settings}))

    return choose


def table(phrases):
    return {
        text: row for text, *row in zip(phrases.spellings, phrases.counts, phrases.relations, strict=True)
    }


def test_pairs_of_content_words_and_listed_units_are_chosen(choose):
    lines = "Her black hair is by the kitchen door.\nFrom his point of view we win the battle in New York.\n"
    _, phrases = choose(lines * 3 + "They win battle after battle with red wine.")
    assert table(phrases) == {
        "win battle": [4, "verb-object"],
        "black hair": [3, "adjective-noun"],
        "kitchen door": [3, "noun-noun"],
        "point of view": [3, ""],
        "new york": [3, ""],
    }
    assert phrases.spellings[0] == "win battle"


def test_no_phrase_crosses_punctuation_a_line_or_a_rare_word(choose):
    text = "".join(f"It is black, hair is black\nhair is black rare{n} hair.\n" for n in range(3))
    _, phrases = choose(text)
    assert not len(phrases)
    assert phrases.space(np.zeros((0, 4))) is None


def test_a_verb_does_not_take_the_modifier_of_its_object(choose):
    assert set(choose("We won the kitchen door.\n" * 3)[1].spellings) == {"kitchen door"}


def test_occurrences_cover_their_words_and_may_overlap(choose):
    corpus, phrases = choose("win the battle of the red wine glass\n" * 2)
    block = corpus.block(0)
    found = [
        (" ".join(corpus.words[word] for word in block[start:end]), phrases.spellings[row])
        for start, end, row in zip(*phrases.find(block), strict=True)
    ]
    assert found == [("win the battle", "win battle"), ("red wine",) * 2, ("wine glass",) * 2] * 2


def test_a_listed_unit_outranks_a_somewhat_more_frequent_pair(choose):
    text = "black hair\n" * 6 + "red tape\n" * 4 + "kitchen door\n" * 9
    assert choose(text, phrases=2)[1].spellings == ("kitchen door", "red tape")
    assert choose(text, phrases=0)[1].spellings == ()


def test_counts_stay_exact_when_rare_pairs_are_forgotten(choose, monkeypatch):
    monkeypatch.setattr(observed, "_KEYS_A_BATCH", 100)
    monkeypatch.setattr(observed, "_MOST_PAIRS_COUNTED", 50)
    random = np.random.default_rng(0)
    nouns = ["".join(random.choice(list("xqzjk"), 7)) for _ in range(900)]
    lines = [" ".join(random.choice(nouns, 2)) if n % 200 else "black hair" for n in range(40_000)]
    assert table(choose("\n".join(lines), phrase_min_count=100)[1]) == {"black hair": [200, "adjective-noun"]}


def test_chinese_phrases(choose):
    _, phrases = choose("这是有效措施。他们解决了问题。\n" * 3)
    assert table(phrases) == {"有效 措施": [3, "adjective-noun"], "解决 问题": [3, "verb-object"]}
