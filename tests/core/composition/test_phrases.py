from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasescope import PhrasescopeError
from phrasescope.composition.composer import make_composer
from phrasescope.composition.phrases import fold, read_phrase, relation_of
from phrasescope.spaces.expressions import MOST_WORDS, bracketed


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("  Black   HAIR ", ("black", "hair")),
        ("(red wine) glass", (("red", "wine"), "glass")),
        ("red（wine glass）", ("red", ("wine", "glass"))),
        ("((red wine glass))", ("red", "wine", "glass")),
        ("(red)", "red"),
    ],
)
def test_reading(space, typed, expected):
    assert read_phrase(space, typed) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type a phrase"),
        ("(red wine", "never closed"),
        ("red) wine", "never opened"),
        ("red () wine", "no word"),
        ("red wyne", "wyne"),
        ("red " * (MOST_WORDS + 1), "at most"),
        ("(" * 100_000, "at most"),
    ],
    ids=range(7),
)
def test_a_bad_phrase_names_its_cause(space, typed, cause):
    with pytest.raises(PhrasescopeError, match=cause):
        read_phrase(space, typed)


@given(st.lists(st.sampled_from(["(", ")", "）", " ", "red ", "wine", "\t", "红", "\0"])).map("".join))
def test_any_text_is_refused_or_reads_back_from_its_brackets(space, typed):
    try:
        phrase = read_phrase(space, typed)
    except PhrasescopeError:
        return
    assert read_phrase(space, bracketed(phrase)) == phrase


def test_folding_keeps_typed_brackets():
    phrase = ("a", ("b", "c"), "d", "e")
    assert bracketed(fold(phrase, "left")) == "((a (b c)) d) e"
    assert bracketed(fold(phrase, "right")) == "a ((b c) (d e))"
    assert bracketed(fold(phrase, lambda words: (tuple(words[:2]), tuple(words[2:])))) == "(a (b c)) (d e)"


def test_brackets_decide_the_order_of_composing(space):
    red, wine, glass = space.rows([space.index[word] for word in ("red", "wine", "glass")])
    composer = make_composer(space, "weighted", {"alpha": 1, "beta": 2})
    left, right = composer.vectors([("red", "wine", "glass"), ("red", ("wine", "glass"))])
    np.testing.assert_allclose(left, red + 2 * wine + 2 * glass, atol=1e-5)
    np.testing.assert_allclose(right, red + 2 * wine + 4 * glass, atol=1e-5)


def test_the_relation_is_guessed_from_the_heads_unless_the_space_knows_it(space):
    bare = replace(space, phrases=None)
    assert relation_of(bare, ("red", "wine")) == "adjective-noun"
    assert relation_of(bare, (("red", "wine"), "glass")) == "noun-noun"
    assert relation_of(bare, ("win", ("red", "wine"))) == "verb-object"
    noted = replace(space.phrases, columns={"relation": ("verb-object",) * len(space.phrases)})
    assert relation_of(replace(space, phrases=noted), ("black", "hair")) == "verb-object"
    with pytest.raises(PhrasescopeError, match="Choose from: adjective-noun"):
        make_composer(space).vector(("red", "wine"), "adverb-verb")
