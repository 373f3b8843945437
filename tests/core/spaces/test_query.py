import contextlib
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasescope
from phrasescope import PhrasescopeError, Space
from phrasescope.composition.phrases import read_phrase
from phrasescope.errors import UnknownWordError
from phrasescope.spaces.expressions import quoted, read_terms
from phrasescope.spaces.lookup import completions, is_pattern, matching_rows, phrase_words, suggestions
from phrasescope.spaces.query import read_query
from phrasescope.text.preparation import Preparation


def space_of(words, phrases=()):
    random = np.random.default_rng(0)
    observed = Space(phrases, random.normal(size=(len(phrases), 8))) if phrases else None
    return Space(words, random.normal(size=(len(words), 8)), phrases=observed)


WORDS = (
    'the king man woman e-mail e mail c++ c java red wine glass Paris PARIS Los_Angeles 2 - ( " <b> 3*4 a"b'
)
SPACE = space_of([*WORDS.split(), "new york", "café", "dog", "'s", "unable", "unbearable"], ["red wine"])
ANALOGY = [(1, "king"), (-1, "man"), (1, "woman")]


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("king - man + woman", ANALOGY),
        ("king-man+woman", ANALOGY),
        ("King −man ＋ WOMAN ", ANALOGY),
        ("king - (man - woman)", ANALOGY),
        ("e-mail - mail + c++", [(1, "e-mail"), (-1, "mail"), (1, "c++")]),
        ("c++-c+java", [(1, "c++"), (-1, "c"), (1, "java")]),
        ("(C++ + java)", [(1, "c++"), (1, "java")]),
        ("- king", [(-1, "king")]),
        ("0.5*king - 2 * (man + 2)", [(0.5, "king"), (-2, "man"), (-2, "2")]),
        ("king * 2", [(2, "king")]),
        ("(red wine) glass", [(1, (("red", "wine"), "glass"))]),
        ("red wine - wine", [(1, ("red", "wine")), (-1, "wine")]),
        ('"Red wine" -“new york”', [(1, "red wine"), (-1, "new york")]),
        ("new york", [(1, "new york")]),
        ("los angeles", [(1, "Los_Angeles")]),
        ("paris", [(1, "Paris")]),
        ("PARIS", [(1, "PARIS")]),
        ("cafe\u0301", [(1, "café")]),
        ("the dog’s wine.", [(1, ("the", "dog", "'s", "wine"))]),
        ('"-" + <b> + 3*4', [(1, "-"), (1, "<b>"), (1, "3*4")]),
        ("-", [(1, "-")]),
    ],
)
def test_reading(typed, terms):
    assert list(read_terms(SPACE, typed)) == terms


@pytest.mark.parametrize("word", [*SPACE.words, "red wine"])
def test_any_word_can_be_quoted(word):
    assert read_terms(SPACE, f"king - {quoted(word)} + man")[1] == (-1, word)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("  ", "Type a word"),
        ("king +", "missing after “\\+”"),
        ("king + + man", "missing before"),
        ("king * man", "A weight is written"),
        ("(king", "never closed"),
        ("king)", "never opened"),
        ("king - king", "cancel out"),
        ("(king - man) glass", "cannot be part of a phrase"),
        ("kign + man", "“kign” is not in this space. Did you mean king"),
        ("e-mial", "Did you mean e-mail"),
        ("king-man", "Did you mean king - man, king man"),
        ("$king", "“\\$king” is not"),
        ('"wine glass"', "not an observed phrase"),
        ("(" * 51 + "king" + ")" * 51, "nested 50 deep"),
        ("king " * 201, "200 words"),
        ("k" * 10_001, "10,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_named(typed, message):
    with pytest.raises(PhrasescopeError, match=message):
        read_query(SPACE, typed)


def test_the_deepest_nesting_allowed_is_read():
    assert len(read_query(SPACE, "(king " * 50 + "man" + ")" * 50).words) == 2


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS.split(), *' +-*()"“”.?\n', " ", "0", "图", "x"]), max_size=9))
def test_only_our_own_error_escapes(pieces):
    with contextlib.suppress(PhrasescopeError):
        assert np.isfinite(read_query(SPACE, "".join(pieces)).vector).all()


def test_chinese_is_read_as_the_corpus_was():
    plain = space_of(["图书馆", "大学", "国王", "男人", "女人"])
    for space in (plain, plain.attach(Preparation(segment=True, simplify=True))):
        assert phrase_words(space, "圖書館") == ["图书馆"]
        assert phrase_words(space, "大學圖書館。") == ["大学", "图书馆"]
        assert str(read_query(space, "國王-男人+女人")) == "国王 − 男人 + 女人"
        assert str(read_query(space, "国王-男人")) == "国王 − 男人"
        assert completions(space, "圖") == ["图书馆"]
        with pytest.raises(UnknownWordError):
            phrase_words(space, "大学火山")


def test_foreign_vectors_in_traditional_characters():
    assert phrase_words(space_of(["圖書館", "大學"]), "大學圖書館") == ["大學", "圖書館"]


def test_spelling_is_searched_over_the_whole_vocabulary():
    words = [f"w{row}" for row in range(45_000)] + ["two\nlines", "Receive", "deceive", "[x]y"]
    space = Space(words, np.ones((len(words), 1)))
    assert completions(space, "W4499", 3) == ["w4499", "w44990", "w44991"]
    assert completions(space, "w", 2) == ["w0", "w1"]
    assert completions(space, "rec") == ["Receive"]
    assert suggestions(space, "recieve") == ["Receive", "deceive"]
    assert [words[row] for row in matching_rows(space, "?ece*")] == ["Receive", "deceive"]
    assert [words[row] for row in matching_rows(space, "[x]*")] == ["[x]y"]
    assert matching_rows(space, "w*9999") == [9999, 19_999, 29_999, 39_999]


def test_patterns_are_told_from_weights_and_words():
    assert all(is_pattern(SPACE, typed) for typed in ("un*able", "*ing", "b?t", "19*"))
    assert not any(is_pattern(SPACE, typed) for typed in ("2*king", "king*2", "3*4", "2 * king", "king"))


@pytest.mark.parametrize("name", [".NET", "C++", "C#", "Node.js", ":-)", "#java", "https://java.com/a-b+c?d"])
def test_a_name_is_not_read_as_its_pieces(name):
    space = phrasescope.load(Path(__file__).parents[2] / "misread" / "vectors-without-dotnet.txt")
    assert not is_pattern(space, name)
    for read, typed in product([read_query, read_phrase], [name, f"java {name}"]):
        with pytest.raises(UnknownWordError, match=re.escape(f"“{name}” is not")):
            read(space, typed)


def test_names_are_found_among_punctuation():
    space = space_of(["c++", ".net", "song", "❤️", ":)", "mr.", "dr", "दूध"]).attach(Preparation())
    typed = "«C++», .NET. song❤ :) Mr Dr. दूध।"
    assert read_phrase(space, typed) == read_terms(space, typed)[0].phrase == space.words


@pytest.mark.parametrize("dotted, plain", [("U.S.", "us"), ("a.m.", "am"), ("N.A.T.O.", "nato")])
def test_initials_with_and_without_dots_are_offered_for_each_other_but_not_taken(dotted, plain):
    for typed, word in ((dotted, plain), (plain, dotted.lower())):
        with pytest.raises(UnknownWordError) as refusal:
            read_query(space_of(["use", "army", word]).attach(Preparation()), typed)
        assert refusal.value.suggestions[0] == word


def test_a_space_is_queried_by_the_rules_that_split_its_text():
    space = space_of(["net", "node", "js", "ph", "d"]).attach(Preparation(tokeniser=1))
    assert phrase_words(space, ".NET Node.js Ph.D.") == list(space.words)


@pytest.mark.parametrize("read", [read_query, read_phrase])
def test_pasted_lines_are_not_one_phrase(read):
    with pytest.raises(PhrasescopeError, match="3 lines"):
        read(SPACE, "red wine\r\nthe king\n\nthe dog")
    assert read(SPACE, "\nred wine\n")
