import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

import toy_treebank as toy
from driver import save_figure
from phrasescope import save
from phrasescope.composition.composer import make_composer
from phrasescope.parsing.constraints import Constraints
from phrasescope.parsing.methods import TrainingData, train_parser
from phrasescope.parsing.storage import save_parser
from phrasescope.parsing.teaching.lessons import paired_trees
from phrasescope.parsing.trees.treebank import read_treebank, tree_from
from phrasescope_app.widgets.tree.painting import Look

SENTENCE = "He eats the rice with a fork."
LEFT = Qt.MouseButton.LeftButton


def open_parser(app, tmp_path, name):
    save_parser(toy.parser(name), tmp_path / f"{name}.parser")
    app.open(tmp_path / f"{name}.parser")


@pytest.fixture
def tab(app, tmp_path):
    app.use_space(toy.space())
    open_parser(app, tmp_path, "cvg")
    tab = app.tab("parse")
    parse(app, tab, SENTENCE)
    return tab


def parse(app, tab, text):
    app.type(tab.field, text)
    app.settle()


def press(app, text, inside):
    app.click_button(text, inside)
    app.settle()


def node_at(view, span):
    return view.position(next(p for p in view.placed() if p.branch.node.span == span).box)


def word_at(view, place):
    return view.position([p.words_box for p in view.placed() if p.words_box][place])


def drag_over(view, first, last):
    QTest.mousePress(view, LEFT, pos=word_at(view, first))
    QTest.mouseMove(view, word_at(view, last))
    QTest.mouseRelease(view, LEFT, pos=word_at(view, last))


def spans(view):
    return {span[:2] for span in view.top.tree().spans()}


def test_a_node_shows_its_score_and_neighbours(app, tab):
    view, panel = tab.inspect.tree, tab.inspect.node
    app.click(view, node_at(view, (5, 7)))
    app.settle()
    assert panel.title.text().split() == ["NP", "a", "fork"]
    *parts, total = (float(part.text().replace("−", "-").replace("–", "0")) for part in panel.parts.values())
    assert sum(parts) == pytest.approx(total, abs=0.02)
    assert len(panel.nearest.words[0].split()) == 2
    press(app, "Words", panel)
    assert set(panel.nearest.words[:3]) <= {"the", *toy.CLASSES["tool"]}
    QTest.keyClick(view, Qt.Key.Key_Up)
    assert view.selected.bracket == (4, 7, "PP")


def test_what_if_then_compare_then_teach(app, tab):
    view = tab.inspect.tree
    assert (2, 7) not in spans(view)
    drag_over(view, 2, 6)
    press(app, "Require", tab)
    assert (2, 7) in spans(view)
    assert "“the rice with a fork” costs" in tab.inspect.what_if.text
    press(app, "Compare", tab.inspect)
    assert tab.compare.pair.views[0].look.marked == {(2, 7, "NP")}
    press(app, "Inspect", tab)
    press(app, "Keep to teach", tab)
    kept = tab.teach.lessons
    app.click_button("Edit…", tab)
    assert "\n    (VP" in app.dialog().findChild(QPlainTextEdit).toPlainText()
    app.click(app.dialog().action_button)
    assert tab.teach.lessons == kept
    press(app, "Teach a copy", tab)
    assert tab.teach.report.learned == [True] and not tab.teach.is_stale
    press(app, "Add to the library", tab)
    press(app, "Use it", tab)
    assert app.state.parser_entry.name == "cvg, taught"
    assert (2, 7) in spans(view)


def test_a_class_is_prepared_and_reopened(app, tab, tmp_path, start_app):
    view, first = tab.inspect.tree, "She eats the rice with a spoon"
    QApplication.clipboard().setText(
        f"(1) {first}\n(2) a. {SENTENCE}\n    b. the fork\n" + "3. He eats.\n" * 6
    )
    tab.field.selectAll()
    QTest.keyClick(tab.field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(tab.field, Qt.Key.Key_Return)
    app.settle()
    handout = tab.field.text()
    assert (tab.position.text(), view.top.tree().words()) == ("1 of 9", first.split())
    press(app, "Next sentence", tab)
    assert handout[tab.field.cursorPositionAt(QPoint(10, 10)) :].startswith(SENTENCE)
    drag_over(view, 2, 6)
    press(app, "Require", tab)
    press(app, "Previous sentence", tab)
    assert (2, 7) not in spans(view)
    tab.field.setCursorPosition(handout.index("a fork"))
    QTest.keyClick(tab.field, Qt.Key.Key_Return)
    app.settle()
    assert tab.position.text() == "2 of 9" and (2, 7) in spans(view)

    app.choose(tab.examples, "Two readings")
    app.menu("File", "Save workspace…")
    app.choose_path(tmp_path / "public.workspace")
    assert first not in (tmp_path / "public.workspace").read_text("utf-8")
    app.choose(tab.recent, tab.recent.menu().actions()[0].text())
    assert tab.field.text() == handout
    press(app, "Next sentence", tab)
    press(app, "Compare", tab.inspect)
    app.choose(tab.compare.choices[0], "Tree 2")
    app.menu("File", "Save workspace…")
    app.choose_path(tmp_path / "class.workspace")
    press(app, "Inspect", tab.modes)
    press(app, "Undo", tab)
    app.window.close_unasked()

    app = start_app()
    tab = app.tab("parse")
    app.settle()
    assert (2, 7) not in spans(tab.inspect.tree)
    app.choose(tab.examples, "Two readings")
    app.choose(tab.recent, "Forget these")
    app.choose(tab.examples, "Two readings")
    assert tab.recent.isHidden()
    app.open(tmp_path / "class.workspace")
    app.click(app.dialog().action_button)
    app.settle()
    pair = app.tab("parse").compare.pair
    assert [heading.split("  ")[0] for heading in pair.headings] == ["Tree 2", "What if"]
    assert (2, 7) in spans(pair.views[1])


def test_a_close_rival_is_pointed_out_and_a_plain_tree_has_no_figures(app, tmp_path):
    tab = app.tab("parse")
    page = tab.inspect
    parse(app, tab, "She saw old men and women in the park.")
    assert "“old men and women in the park”" in page.what_if.text and (2, 9) not in spans(page.tree)
    press(app, "Show it", page)
    assert (2, 9, "NP") in page.tree.look.marked and (2, 9) in spans(page.tree)
    for figure, has_figures in (("Probability", True), ("Plain", False)):
        press(app, figure, page.figure)
        save_figure(page.tree, tmp_path / "tree.svg")
        assert ("%" in (tmp_path / "tree.svg").read_text("utf-8")) == has_figures
    parse(app, tab, "She sleeps.")
    assert not page.what_if.text
    press(app, "Compare", tab.modes)
    app.choose(tab.compare.choices[1], "By Starter Chinese parser")
    assert "another language" in tab.compare.message.text


def test_the_ready_lesson_marks_each_probe_right_or_wrong(app, tab, monkeypatch):
    lesson = paired_trees("He eats rice", "a fork/a pork")
    probes = paired_trees("She eats the rice", "a spoon/a meat, a fork/a zebra")
    for module in ("phrasescope.parsing.teaching", "phrasescope_app.views.parse.teaching"):
        monkeypatch.setattr(f"{module}.SPAGHETTI", lesson)
    monkeypatch.setattr("phrasescope.parsing.teaching.SPAGHETTI_PROBES", probes)
    press(app, "Teach", tab.modes)
    press(app, "Give the spaghetti lesson", tab)
    _, spoon, meat, zebra = tab.teach.changes.table()
    assert (spoon[2:], meat[2:]) == (["right: verb", "fork (verb)"], ["right: noun", "pork (noun)"])
    assert zebra[-1] == "none: no vector"
    press(app, "Other sentences", tab)
    assert tab.teach.outcome.title.text() == "2 of 2 trees learned"


def test_replay_chart_matrices_and_rivals(app, tab):
    page = tab.inspect
    press(app, "Best trees", page)
    best = str(page.tree.top.tree())
    app.click_row(page.best, 1)
    assert str(page.tree.top.tree()) != best
    press(app, "Replay", page)
    press(app, "Next merge", page)
    assert len(list(page.replay.candidates.table())) == 1 + 6
    press(app, "Chart", page)
    app.click(page.chart, page.chart.cell(1, 4).center().toPoint())
    assert "eats the rice" in page.selection.text()
    press(app, "Matrices", page)
    assert np.shape(page.matrices.grid.rows) == (32, 64)


def test_a_long_tree_has_no_overlaps_and_folds(app, tab):
    parse(app, tab, "He eats " + "the extraordinarily hot rice with " * 11 + "a fork.")
    view = tab.inspect.tree
    press(app, "Binary", tab)
    boxes = [box for placed in view.placed() for box in (placed.box, placed.words_box) if box]
    assert not any(
        box.adjusted(1, 1, -1, -1).intersects(other) for at, box in enumerate(boxes) for other in boxes[:at]
    )
    assert view.zoom > 0.6
    for place in (0, view.scroll_bar.maximum() // 2, view.scroll_bar.maximum()):
        view.scroll_bar.setValue(place)
        assert view.rect().contains(node_at(view, (0, 60)))
        assert view.rect().contains(word_at(view, 0)) == (place == 0)
    press(app, "Fit the whole tree (0)", tab)
    assert all(view.rect().contains(view.position(box)) for box in boxes)
    QTest.mouseDClick(view, LEFT, pos=node_at(view, (0, 60)))
    assert len(view.placed()) == 1


def test_sentences_unknown_words_and_refusals(app, tab):
    parse(app, tab, "He eats the zork. A " + "a " * 200)
    assert tab.session.analysis.look.unknown == [False, False, False, True, False]
    press(app, "Next sentence", tab)
    assert "limit is 200" in tab.message.text
    parse(app, tab, "他用叉子吃面条")
    assert "is for another language" in tab.message.text
    parse(app, tab, "Он ест лапшу вилкой")
    assert "needs a treebank" in tab.message.text
    parse(app, tab, "")
    assert "Type a sentence" in tab.message.text


def test_exports(app, tab, tmp_path):
    parse(app, tab, "He eats <b> & rice.")
    view = tab.inspect.tree
    actions = {action.text(): action for action in view.actions()}
    actions["Copy as LaTeX"].trigger()
    assert r"{\&}" in QApplication.clipboard().text()
    actions["Save as brackets…"].trigger()
    app.choose_path(tmp_path / "tree.mrg")
    assert read_treebank(tmp_path / "tree.mrg") == [view.top.tree()]
    save_figure(view, tmp_path / "tree.svg")
    assert ">&amp;<" in (tmp_path / "tree.svg").read_text("utf-8")


def test_browse_a_treebank_and_compare_two_parsers(app, tab, tmp_path):
    wrong = "(S (VP (PRP She) (VBZ cuts)) (NP (NN pork)) (. .))"
    app.open(toy.write(tmp_path / "gold.mrg", [*toy.trees(5), wrong]))
    assert str(tab.compare.pair.views[1].top.tree()) == wrong
    open_parser(app, tmp_path, "pcfg")
    app.choose(tab.compare.choices[1], "By cvg")
    assert tab.compare.verdict.text() == "The two trees have the same phrases."
    assert [card.title.text() for card in tab.compare.pair.cards] == ["pcfg", "cvg"]
    parse(app, tab, SENTENCE)
    app.open(tmp_path / "cvg.parser")
    assert (app.state.parser_entry.name, tab.page, tab.field.text()) == ("cvg", tab.compare, SENTENCE)


def test_long_trees_are_compared_at_a_legible_size_where_they_first_differ(app, tab):
    parser, pair = tab.session.analysis.parser, tab.compare.pair
    press(app, "Compare", tab)
    words = ("He eats " + "the rice with " * 12 + "a fork .").split()
    first = parser.parse(words)
    second = parser.parse(words, Constraints().forbidding((len(words) - 3, len(words) - 1)))
    pair.show_trees(first, second, Look())
    start = min(start for start, _, _ in pair.views[0].look.marked)
    for view in pair.views:
        (box,) = [
            each.words_box for each in view.placed() if each.words_box and each.branch.node.start == start
        ]
        assert view.zoom > 0.6 and view.rect().contains(view.position(box))
    QTest.keyClick(pair.views[0], Qt.Key.Key_Plus)
    assert pair.views[1].zoom == pair.views[0].zoom > 0.7
    for name, is_whole in (("Second", True), ("First", False)):
        press(app, f"Fit: {name}", pair)
        ours, theirs = ([word_at(view, place) for place in range(len(words))] for view in pair.views)
        assert ours == theirs and all(map(pair.views[0].rect().contains, ours)) == is_whole


def test_two_trees_export_as_one_figure(app, tab, tmp_path):
    press(app, "Compare", tab)
    app.menu("File", "Export", "Both trees", "Save as SVG…")
    app.choose_path(tmp_path / "both.svg")
    drawing = (tmp_path / "both.svg").read_text("utf-8")
    assert drawing.count(">fork<") == drawing.count("Tree score ") == 2 and ">Best tree" in drawing
    assert 'd=""' not in drawing


def test_sentiment_nodes_show_classes(app, tab, tmp_path):
    open_parser(app, tmp_path, "sentiment")
    parse(app, tab, "the lovely rice")
    assert tab.inspect.tree.look.sentiment
    assert tab.inspect.node.labels.text().startswith("very positive")
    root = tab.inspect.tree.placed()[0]
    assert int(root.figure[:-1]) == pytest.approx(100 * root.branch.node.probabilities[3:].sum(), abs=1)
    assert tab.inspect.card.title.text().startswith(f"{root.figure} likely to be positive")


def test_a_sentiment_treebank_offers_its_model(app, tab, tmp_path):
    app.open(toy.write(tmp_path / "moods.txt", toy.sentiment_trees()))
    assert tab.page is tab.train and tab.train.choice.method.name == "sentiment"
    assert "sentiment network" in tab.train.message.text
    app.open(toy.write(tmp_path / "gold.mrg", toy.trees(5)))
    assert not tab.train.choice.method.learns_sentiment and not tab.train.message.text


def test_colours_have_one_scale_for_every_tree(app, tab, tmp_path):
    def colour(span):
        box = next(placed.box for placed in view.placed() if placed.branch.node.span == span)
        return (
            view.grab()
            .toImage()
            .pixelColor(view.position(box) - QPoint(int(box.width() * view.zoom / 2) - 4, 0))
        )

    open_parser(app, tmp_path, "pcfg")
    view = tab.inspect.tree
    sure = colour((5, 7))
    QTest.mouseMove(view, node_at(view, (4, 7)))
    assert "PP: prepositional phrase" in view.toolTip() and "% likely to be right" in view.toolTip()
    drag_over(view, 3, 4)
    press(app, "Require", tab)
    doubtful = colour((3, 5))
    assert doubtful.red() > doubtful.blue() + 80 and sure.blue() > sure.red()
    parse(app, tab, "She cuts a pork.")
    assert colour((2, 4)) == sure
    save_figure(view, tmp_path / "tree.svg")
    drawing = (tmp_path / "tree.svg").read_text("utf-8")
    assert sure.name() in drawing and ">Likely to be right<" in drawing
    press(app, "Score", view)
    figures = [float(placed.figure.replace("−", "-")) for placed in view.placed() if placed.figure]
    assert sum(figures) == pytest.approx(tab.session.analysis.trees[0].total, abs=0.05)


def test_what_if_a_word_had_another_tag(app, tab):
    view = tab.inspect.tree
    app.click(view, word_at(view, 3))
    app.choose(tab.inspect.named, "VBZ  verb, present, third person singular")
    press(app, "Require", tab)
    assert view.top.tree().leaves()[3].label == "VBZ"
    assert "“rice” as VBZ costs" in tab.inspect.what_if.text


def test_a_node_against_the_encoder(app, tab, request):
    view, panel = tab.inspect.tree, tab.inspect.node
    app.click(view, node_at(view, (4, 7)))
    press(app, "Encoder", panel)
    assert "needs a pretrained encoder" in panel.message.text
    request.getfixturevalue("encoder")
    app.state.library.refresh()
    app.settle()
    space = app.state.space
    summed = space.rows([space.index[word] for word in ("with", "a", "fork")]).sum(axis=0)
    encoded = make_composer(space, "encoder").vector(("with", ("a", "fork")))
    cosine = summed @ encoded / np.linalg.norm(summed) / np.linalg.norm(encoded)
    assert panel.cosine.text() == f"Cosine {cosine:.2f}" and panel.encoded.isVisible()


def test_a_word_boundary_is_corrected_and_remembered(app, tab, tmp_path, start_app):
    gold = tree_from("(IP (NP (PN 我们)) (VP (VV 研究) (NP (NN 生命))) (PU 。))")
    save_parser(train_parser("pcfg", TrainingData([gold] * 3)), tmp_path / "zh.parser")
    app.open(tmp_path / "zh.parser")
    parse(app, tab, "我们研究生 命。")
    view = tab.inspect.tree
    assert view.top.tree().words() == ["我们", "研究", "生", "命", "。"]
    drag_over(view, 2, 3)
    app.choose(tab.inspect.boundaries, "生命")
    assert view.top.tree() == gold
    QTest.mouseMove(view, node_at(view, (3, 4)))
    assert "PU: punctuation" in view.toolTip()
    app.window.close_unasked()
    app = start_app()
    page = app.tab("parse").inspect
    assert page.tree.top.tree() == gold
    app.choose(page.boundaries, "Undo the corrections")
    assert "生" in page.tree.top.tree().words()


def test_training_in_the_window(app, tab, tmp_path):
    save(toy.space(), tmp_path / "toy.txt")
    press(app, "Train", tab.modes)
    app.open(tmp_path / "toy.txt", toy.write(tmp_path / "toy.mrg", toy.trees(30)))
    page = tab.train
    QTest.keyClicks(page.choice.box, "Recursive")
    QTest.keyClicks(page.vectors, "toy")
    app.type(page.choice.form.editors["epochs"], "3")
    app.click(page.start)
    app.settle()
    assert page.plot.curves[0].x == (1, 2, 3)
    press(app, "Parse with it", page)
    assert tab.session.analysis.parser.provenance.method == "rnn"


def test_typed_lessons_survive_a_restart(app, tab, start_app):
    press(app, "Teach", tab.modes)
    app.click_button("Type…", tab)
    dialog = app.dialog()
    for text, is_refused in (("(S (NP", True), ("(S (PRP He)\n  (VBZ eats))", False)):
        dialog.findChild(QPlainTextEdit).setPlainText(text)
        app.click(dialog.action_button)
        assert dialog.isVisible() == is_refused
    press(app, "Spaghetti", tab)
    assert len(tab.teach.lessons) > 100
    press(app, "Spaghetti", tab)
    press(app, "Train", tab.modes)
    app.type(tab.train.choice.form.editors["epochs"], "7")
    app.window.close_unasked()
    again = start_app().tab("parse")
    assert [str(tree) for tree in again.teach.lessons] == ["(S (PRP He) (VBZ eats))"]
    assert again.field.text() == SENTENCE
    assert again.train.choice.form.settings().epochs == 7


def test_a_tree_is_dimmed_while_it_is_not_that_of_the_text(app, tab):
    assert not tab.inspect.is_stale
    app.type(tab.field, "He eats rice.", enter=False)
    assert tab.inspect.is_stale
    parse(app, tab, "He eats rice.")
    assert not tab.inspect.is_stale
    parse(app, tab, "")
    assert tab.inspect.is_stale
