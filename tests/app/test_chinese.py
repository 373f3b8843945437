"""Chinese from the first launch, on the bundled starters."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import phrasescope as ps
from chinese_kinds import kind_precision, meaning_wins

WORDS = ["国王", "男人", "女人", "女王", "红", "酒", "红酒", "经济", "问题", "卡尔", "马克思", "吗"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 8))
PAIRS = [f"{first} {second}" for first in WORDS for second in WORDS]
SMALL = ps.Space(
    WORDS, VECTORS, phrases=ps.Space(PAIRS, np.random.default_rng(1).normal(size=(len(PAIRS), 8)))
)


def test_neighbours_follow_meaning_and_not_characters():
    space = ps.load("starter-zh")
    assert len(space) >= 40_000 and len(space.phrases) > 10_000
    assert {"君王", "王子", "王后"} <= {word for word, _ in space.neighbours("國王", k=10)}
    assert kind_precision(space) > 0.8  # Chance is 0.07.
    assert sum(meaning_wins(space)) >= 14


def test_a_phrase_composes_alike_in_both_scripts():
    space = ps.load("starter-zh")
    for operator in ("additive", "dilation", "full-additive"):
        simplified, traditional = (ps.compose(space, text, operator) for text in ("黑色头发", "黑色頭髮"))
        assert (simplified.vector == traditional.vector).all()
        assert "黑发" in [word for word, _ in traditional.neighbours(k=3)]


def test_explore_offers_the_starter_of_the_other_language(app):
    tab = app.tab("explore")
    for text, name in (("國王－男人＋女人", "Starter Chinese"), ("walking - walk + swim", "Starter")):
        app.type(tab.search.field, text)
        app.settle()
        app.click_button(f"Use {name}")
        app.settle()
        assert (app.state.space_entry.name, tab.search.field.text(), tab.answer.text) == (name, text, text)
        assert not tab.message.isVisible()


def test_compose_offers_it_too_but_not_for_a_latin_word_in_chinese(app):
    page = app.tab("compose").phrase
    app.type(page.edit, "黑色頭髮")
    app.settle()
    app.click_button("Use Starter Chinese")
    app.wait(lambda: page.heading == "“黑色 頭髮” in Starter Chinese")
    app.settle()
    assert page.inspector.title.text() == "Additive: 黑色 頭髮"
    assert list(page.plot._halves) == ["u = 黑色", "v = 頭髮"]
    assert page.edit.text() == "黑色頭髮"
    app.type(page.edit, "Blorft语言")
    app.wait(lambda: page.error)
    assert "blorft" in page.message.text.lower()
    with pytest.raises(ValueError, match="not enough values"):
        app.click_button("Use Starter")


def test_queries_as_a_chinese_keyboard_types_them(app):
    app.use_space(SMALL)
    tab = app.tab("explore")
    for typed, understood in {
        "國王——男人＋女人＝？": "国王 − 男人 + 女人",
        "国王-男人=?": "国王 − 男人",
        "０．５＊酒＋红": "0.5 × 酒 + 红",
        "【卡尔·马克思】": "卡尔 马克思",
        "国王吗？": "国王 吗",
        "“經濟問題”": "经济 问题",
    }.items():
        app.type_pinyin(tab.search.field, typed)
        assert (tab.error, str(tab.answer.query)) == (None, understood)
    assert not tab.answer.query.phrases  # The observed phrase, and not a composed one.
    for typed, words in {"＊王": ("国王", "女王"), "女？": ("女人", "女王")}.items():
        app.type_pinyin(tab.search.field, typed)
        assert tab.answer.nearby.words == words


def test_a_compound_can_be_split_and_a_list_loses_its_numbers(app):
    app.use_space(SMALL)
    tab = app.tab("compose")
    app.type_pinyin(tab.phrase.edit, "紅酒")
    app.click_button("Compose “紅 酒”")
    app.settle()
    assert tab.phrase.heading == "“紅 酒” in test"
    app.click(tab.modes.buttons["list"])
    app.type_pinyin(tab.list.editor, "１．經濟問題\n2、 红 酒\n③女王问题", enter=False)
    tab.list._typing.start(0)
    app.wait(lambda: not tab.list.is_stale and tab.list.card.title.text() == "3 phrases")
    assert [row[0] for row in tab.list._links] == ["經濟問題", "红 酒", "女王问题"]


def test_the_parser_gives_both_scripts_one_tree():
    parser = ps.load_parser("starter-zh")
    tree = "(ROOT (IP (NP (PN {})) (VP (VV {}) (IP (VP (VV {}) (NP (NN {}))))) (PU 。)))"
    for words in (["我们", "喜欢", "学习", "历史"], ["我們", "喜歡", "學習", "歷史"]):
        assert str(parser("".join(words) + "。")) == tree.format(*words)


def test_parse_offers_the_starter_of_the_other_language(app):
    tab = app.tab("parse")
    for words, name in (
        (["他", "吃", "麵條", "。"], "Starter Chinese parser"),
        (["Hello"], "Starter parser"),
    ):
        app.type(tab.field, "".join(words))
        app.settle()
        app.click_button(f"Use {name}")
        app.settle()
        assert (tab.session.analysis.entry.name, tab.session.analysis.words) == (name, words)
        assert not tab.message.isVisible()


def test_an_example_opens_its_own_starter(app):
    tab = app.tab("explore")
    app.choose(tab.search.examples, "巴黎 - 法国 + 日本")
    assert tab.answer.neighbours[0].word == "东京"
    tab = app.tab("parse")
    app.settle()
    app.choose(tab.examples, "Chinese: an object after 把")
    assert tab.session.analysis.words[:2] == ["他", "把"]
    tab.show_page("find")
    tab.finder.show_example("VP < BA|LB|SB", "everyday-zh")
    app.settle()
    assert any("把" in match.text for match in tab.finder.table.matches)


def test_two_spaces_and_idioms_suit_a_chinese_space(app):
    app.use_space(SMALL)
    tab = app.tab("explore")
    app.type_pinyin(tab.search.field, "国王")
    app.click(tab.modes.buttons["compare"])
    app.settle()
    assert tab.page.rival.currentText() == "Starter Chinese"
    tab = app.tab("evaluate")
    app.click(tab.modes.buttons["idioms"])
    app.settle()
    app.type_pinyin(tab.page.search, "經濟問題")
    assert [row[0] for row in tab.page.table.table()][1:] == ["经济 问题"]


def test_an_input_methods_unfinished_text_is_left_alone(app):
    tab = app.tab("explore")
    app.settle()
    field, answer = tab.search.field, tab.answer
    app.type(field, "ki", enter=False)
    app.wait(field.popup.isVisible)
    QApplication.sendEvent(field, QInputMethodEvent("guo'wang", []))
    assert not field.popup.isVisible()
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.settle()
    assert tab.answer is answer and not tab.message.isVisible()
    finished = QInputMethodEvent()
    finished.setCommitString("国王", -2, 2)
    QApplication.sendEvent(field, finished)
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.settle()
    assert "“国王” is not in this space" in tab.message.text


def test_a_missing_font_is_named(app, monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", lambda system: [])
    field = app.tab("explore").search.field
    app.type(field, "king", enter=False)
    assert not app.window.message.isVisible()
    app.type(field, "国王", enter=False)
    assert "fonts-noto-cjk" in app.window.message.text
