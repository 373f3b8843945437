"""From a file, through the Train tab, to the pages of Explore that show what the method did."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driver import save_figure
from phrasescope import Space
from phrasescope.spaces.query import neighbours
from phrasescope.spaces.senses import sense_vector
from phrasescope.training.table import TRAINERS
from planted_senses import planted_bitext
from planted_syntax import conllu, planted_conllu
from toy_space import toy_space


def train_and_explore(app, path, method, **settings):
    app.use_space(toy_space(), "toy")
    setup = app.tab("train").setup
    for box, text in (setup.choice.box, TRAINERS[method].title), (setup.base, "toy"):
        if box.isVisible():
            QTest.keyClick(box, Qt.Key.Key_Home)
            for _ in range(box.findText(text)):
                QTest.keyClick(box, Qt.Key.Key_Down)
    app.open(path)
    for name, value in settings.items():
        app.type(setup.choice.form.editors[name], str(value))
    app.settle()
    app.click(setup.start)
    app.settle()
    app.click_button("Explore it")
    app.settle()
    assert app.state.space.provenance.method == method
    return app.tab("explore")


def show(app, tab, mode, query):
    app.type(tab.search.field, query)
    app.click(tab.modes.buttons[mode])
    app.settle()
    return tab.pages[mode]


@pytest.mark.parametrize("method", ["retrofit", "counterfit", "semgcn"])
def test_a_mended_space_is_compared_with_the_one_it_came_from(app, tmp_path, method):
    (tmp_path / "synonyms.txt").write_text("cat piano violin guitar\n")
    page = show(app, train_and_explore(app, tmp_path / "synonyms.txt", method), "compare", "piano")
    assert page.rival.currentText() == "toy"
    assert page.changed.words[0] in ("cat", "piano", "violin", "guitar")
    assert [ranked.word for ranked in page.ranks.lists[1]] == [
        word for word, _ in neighbours(toy_space(), "piano", 15)
    ]


def test_two_spaces_by_mouse_and_keys(app, tmp_path):
    first = toy_space()
    app.use_space(Space(first.words[:-4], -first.vectors[:-4]), "<b>mirror")
    app.use_space(first, "toy")
    tab = app.tab("explore")
    assert not tab.modes.buttons["senses"].isVisible() and not tab.modes.buttons["gates"].isVisible()
    page = show(app, tab, "compare", "apple")
    assert "keep 100% of their neighbours" in page.summary.text()
    here, there = page.map.scene.marks[2:4]
    assert here.text == page.ranks.lists[0][0].word and here.position == pytest.approx(
        there.position, abs=1e-3
    )
    save_figure(page.ranks, tmp_path / "ranks.svg")
    assert "&lt;b&gt;mirror" in (tmp_path / "ranks.svg").read_text()

    word = page.ranks.lists[1][2].word
    app.click(page.ranks, page.ranks.cell(1, 2).center().toPoint())
    app.settle()
    assert tab.answer.text == word
    word = page.ranks.lists[1][0].word
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(page.ranks, key)
    app.settle()
    assert tab.answer.text == word

    assert not page.changed.words and page.changed_key.text().startswith("No word moved")
    app.choose(page.ends, "Most different")
    show(app, tab, "compare", "fruit19")
    assert "<b>mirror: “fruit19” is not in this space" in page.message.text and page.summary.text()
    show(app, tab, "compare", "apple")
    app.click_button("Swap the two spaces")
    app.settle()
    assert page.ranks.names == ("<b>mirror", "toy") and not page.message.isVisible()


def test_a_context_picks_a_sense_for_compose(app, tmp_path):
    (tmp_path / "bitext.txt").write_text(planted_bitext())
    tab = train_and_explore(app, tmp_path / "bitext.txt", "multisense", dimensions=12, epochs=20)
    page, space = show(app, tab, "senses", "bank"), app.state.space
    assert [card.translations.text() for card in page.cards] == ["Translated as rive", "Translated as banque"]
    assert page.cards[0].share.text() == "67% of uses" and "bank" in page.suggested.words
    app.type(page.context, "money3")
    app.settle()
    assert page.verdict.text() == "This context picks bank#2."
    app.click(page.compose)
    app.settle()
    compose = app.window.tabs.current.phrase
    assert compose.edit.text() == "money3 bank#2"
    expected = space.vectors[space.index["money3"]] + sense_vector(space, "bank#2")
    assert compose.board.columns["additive"].neighbours.neighbours
    assert compose._board.outcome.results["additive"].code == pytest.approx(expected, abs=1e-5)

    show(app, app.tab("explore"), "senses", "bank#1")
    app.click(tab.modes.buttons["neighbours"])
    app.settle()
    assert tab.page.neighbours.words[0].startswith("river")
    app.click(tab.modes.buttons["senses"])
    app.use_space(toy_space())
    assert tab.modes.current == "neighbours"


@pytest.mark.parametrize("method", ["deps", "syngcn"])
def test_gates_are_drawn_over_sentences(app, tmp_path, method):
    (tmp_path / "planted.conllu").write_text(planted_conllu(300))
    tab = train_and_explore(app, tmp_path / "planted.conllu", method, dimensions=12, epochs=3)
    assert tab.modes.buttons["gates"].isVisible() == (method == "syngcn")
    if method == "deps":
        return
    page = show(app, tab, "gates", "verb1x2")
    assert page.diagram.words[2] == "verb1x2"
    assert {arc.label for arc in page.diagram.arcs} == {"amod", "nsubj", "obj"}
    app.click_button("Next sentence")
    app.settle()
    assert page.position.text().startswith("2 of")
    subject = page.diagram.words[1]
    app.click(page.diagram, page.diagram.word_area(1).center().toPoint())
    app.settle()
    assert tab.answer.text == subject

    (tmp_path / "other.conllu").write_text(conllu(["<b>", "verb0x1"], [2, 0], ["nsubj", "root"]))
    app.click_button("Open CoNLL-U…")
    app.choose_path(tmp_path / "other.conllu")
    assert page.diagram.words == ["<b>", "verb0x1"] and page.notes.text() == "Read as any rare word: <b>."


def test_gates_find_a_simplified_word_in_traditional_sentences(app, tmp_path):
    sentences = [conllu(words, [2, 0], ["nsubj", "root"]) for words in (["天氣", "好"], ["學生", "讀書"])]
    (tmp_path / "chinese.conllu").write_text("".join(sentences * 10), "utf-8")
    tab = train_and_explore(app, tmp_path / "chinese.conllu", "syngcn", dimensions=4, epochs=1)
    assert show(app, tab, "gates", "学生").diagram.words == ["學生", "讀書"]
