from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from phrasescope import Space
from phrasescope_app.state.app_state import ComposePhrase, ExploreQuery
from phrasescope_app.views.compose.phrases import Fitter
from phrasescope_app.views.compose.tab import EXAMPLES
from phrasescope_app.widgets.settings_form import SettingsForm

NAMED = ["black", "dark", "hair", "red", "wine", "glass", "john", "mary", "peter", "黑色", "头发", "<b>"]
WORDS = NAMED + [f"w{number}" for number in range(60)]
VECTORS = np.random.default_rng(0).normal(0.2, 1, (len(WORDS), 96))
PAIRS = [(0, 2), *((i, j) for i in range(12, 22) for j in range(22, 40))]
PHRASES = Space(
    [f"{WORDS[i]} {WORDS[j]}" for i, j in PAIRS],
    np.array([0.3 * VECTORS[i] + 0.7 * VECTORS[j] for i, j in PAIRS]),
)
SPACE = Space(WORDS, VECTORS, phrases=PHRASES)


@pytest.fixture
def tab(app):
    app.use_space(SPACE)
    tab = app.tab("compose")
    app.settle()
    return tab


def ask(app, edit, text):
    app.type(edit, text)
    app.settle()


def nearest_to(vector, leaving_out):
    order = np.argsort(-(VECTORS @ vector) / np.linalg.norm(VECTORS, axis=1))
    return [WORDS[row] for row in order if WORDS[row] not in leaving_out][:20]


def test_it_opens_on_an_example_with_a_column_for_each_of_four_operators(tab):
    columns = tab.phrase.board.columns
    assert tab.phrase.edit.text() == "black hair"
    assert columns["additive"].neighbours.words == nearest_to(VECTORS[0] + VECTORS[2], ("black", "hair"))
    assert columns["weighted"].sliders.sliders["alpha"].value() == 30
    assert set(tab.phrase.plot.points) == set(columns) and len(columns) == 4


def test_a_slider_moves_its_point_before_it_is_let_go(app, tab):
    weighted, before = tab.phrase.board.columns["weighted"], dict(tab.phrase.plot.points)
    slider = weighted.sliders.sliders["alpha"]
    middle = slider.height() // 2
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=QPoint(int(slider.width() * 0.31), middle))
    QTest.mouseMove(slider, QPoint(slider.width(), middle))
    app.settle()
    assert slider.isSliderDown() and tab.phrase.plot.points["weighted"][0] < 0 < before["weighted"][0]
    assert tab.phrase.plot.points["additive"] == before["additive"]
    assert weighted.neighbours.words == nearest_to(VECTORS[0] + 0.7 * VECTORS[2], ("black", "hair"))
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton)
    app.click(weighted.reset)
    app.settle()
    assert slider.value() == 30


def test_a_selected_column_is_inspected_and_can_be_chosen_for_explore(app, tab):
    inspector = tab.phrase.inspector
    assert "changes nothing" in inspector.order.text()
    app.click(tab.phrase.board.columns["weighted"], QPoint(5, 5))
    app.settle()
    assert dict(inspector.likeness.neighbours)["observed black hair"] == pytest.approx(1)
    assert "ranks 1 of 181" in inspector.rank.text() and "changes nothing" not in inspector.order.text()
    app.click(inspector.use)
    assert app.state.operators.chosen.operator.name == "weighted"


def test_a_neighbour_lights_up_everywhere_and_is_a_link(app, tab):
    columns, requests = tab.phrase.board.columns, []
    listed = columns["additive"].neighbours
    QTest.mouseMove(listed.viewport(), listed.visualRect(listed.model().index(1, 0)).center())
    app.wait(lambda: {each.neighbours.highlighted for each in columns.values()} == {listed.words[1]})
    app.state.requested.connect(requests.append)
    app.click_row(listed, 1)
    assert requests == [ExploreQuery(listed.words[1])]


def test_columns_are_added_fitted_moved_hidden_and_remembered(app, tab, start_app):
    board = tab.phrase.board
    app.choose(board.chooser, "Full additive")
    assert board.columns["full-additive"].neighbours.words
    app.choose(board.columns["full-additive"].more, "Move left")
    app.choose(board.columns["weighted"].more, "Hide")
    ask(app, tab.phrase.edit, "red wine")
    app.window.close_unasked()
    again = start_app().tab("compose").phrase
    assert list(again.board.columns) == ["additive", "dilation", "full-additive", "observed"]
    assert again.edit.text() == "red wine"


def test_a_cancelled_fit_shows_no_result_until_it_is_asked_for_again(app, tab):
    def cancel_fits():
        for job in app.state.jobs.jobs:
            if job.title.startswith("Fitting"):
                job.started.connect(lambda job=job: app.state.jobs.cancel(job))

    app.state.jobs.changed.connect(cancel_fits)
    app.choose(tab.phrase.board.chooser, "Bilinear")
    column = tab.phrase.board.columns["bilinear"]
    assert "cancelled" in column.reason.text() and not column.neighbours.words
    app.state.jobs.changed.disconnect(cancel_fits)
    app.click_button("Fit now")
    app.settle()
    assert column.neighbours.words


def test_a_space_without_phrases_gets_them_from_a_corpus(app, tab, tmp_path):
    random = np.random.default_rng(0)
    lines = [
        " ".join([*random.choice(WORDS[12:], 9), "black hair", *random.choice(WORDS, 9)]) for _ in range(300)
    ]
    (tmp_path / "corpus.txt").write_text("\n".join(lines), "utf-8")
    app.use_space(replace(SPACE, phrases=None), "bare")
    observed = tab.phrase.board.columns["observed"]
    assert not observed.neighbours.words
    app.click_button("Choose a corpus…")
    app.choose_path(tmp_path / "corpus.txt")
    app.wait(lambda: observed.neighbours.words)
    assert app.state.space_entry.name == "bare with phrases"


def test_slips_are_explained_in_place(app, tab):
    for typed, cause in [("", "Type a phrase"), ("red", "one word"), ("(red wine", "never closed")]:
        ask(app, tab.phrase.edit, typed)
        assert cause in tab.page.message.text
    ask(app, tab.phrase.edit, "red wyne")
    app.click_button("wine", tab.page.message)
    app.settle()
    assert tab.page.message.isHidden() and tab.phrase.edit.text() == "red wine"


def test_an_unspaced_traditional_chinese_phrase(app, tab):
    ask(app, tab.phrase.edit, "黑色頭髮")
    expected = nearest_to(VECTORS[9] + VECTORS[10], ("黑色", "头发"))
    assert tab.phrase.board.columns["additive"].neighbours.words == expected


def test_folding_and_the_relation_can_be_changed(app, tab):
    phrase = tab.phrase
    assert phrase.folding.isHidden()
    ask(app, phrase.edit, "red wine glass")
    assert "(red wine) glass" in phrase.heading
    app.choose(phrase.folding.button, "Fold right")
    assert "red (wine glass)" in phrase.heading
    app.choose(phrase.board.chooser, "Head")
    assert phrase.board.columns["head"].neighbours.words == nearest_to(VECTORS[5], NAMED[3:6])
    app.choose(phrase.relation.button, "Verb-object")
    assert phrase.board.columns["head"].neighbours.words == nearest_to(VECTORS[3], NAMED[3:6])


def test_a_count_space_shows_the_contexts_that_survive(app, tab):
    counts = np.array([[1, 2, 0], [0, 1, 1], [3, 1, 4], [1, 1, 1]])
    app.use_space(Space(WORDS[:4], counts, contexts=("dye", "comb", "cut")), "counts")
    app.choose(tab.phrase.board.chooser, "Multiplicative")
    column = tab.phrase.board.columns["multiplicative"]
    assert column.footnote.text().startswith("2 of 3 contexts survive")
    app.choose(tab.phrase.listing.button, "Contexts")
    assert column.neighbours.words == ["dye", "comb"]


def test_two_phrases_and_two_spaces(app, tab):
    app.state.request(ComposePhrase("red wine", "wine red", operator="weighted"))
    app.settle()
    chart = tab.pair.chart
    assert chart.selected == "weighted" and chart.bars["weighted"].value < 0.9
    assert chart.bars["additive"].text == "1.000" and chart.bars["full-additive"].value < 0.999
    QTest.keyClick(chart, Qt.Key.Key_Up)
    assert tab.pair.lists[0].words == tab.pair.lists[1].words
    rotation = np.linalg.qr(np.random.default_rng(1).normal(size=(96, 96)))[0]
    app.use_space(Space(WORDS, VECTORS @ rotation), "turned")
    app.choose(tab.pair.against.button, "against test")
    assert chart.bars["additive"].text == "10 of 10" and chart.bars["multiplicative"].value < 0.7


def test_results_from_two_spaces_are_not_compared_as_two_phrases(app, tab):
    app.use_space(Space(WORDS, VECTORS[:, :40]), "narrow")
    app.state.request(ComposePhrase("red wine", "red wyne"))
    app.settle()
    app.choose(tab.pair.against.button, "against test")
    app.choose(tab.pair.against.button, "against a phrase")
    assert "wyne" in tab.page.message.text
    tab.pair.chart.bars.clear()
    tab.pair.chart.picked.emit("weighted")
    assert tab.pair.chart.bars["additive"].text.endswith("of 10")


def test_a_setting_that_is_typed_counts_without_enter(app, tab):
    app.choose(tab.phrase.board.columns["weighted"].more, "Settings…")
    dialog = app.dialog()
    app.type(dialog.findChild(SettingsForm).editors["alpha"], "7", enter=False)
    app.click_button("Done", dialog)
    app.settle()
    assert app.state.operators.choice("weighted").settings.alpha == 7


def test_binding_answers_until_the_memory_is_crowded(app, tab):
    app.click_button("Binding")
    app.settle()
    binding = tab.binding
    app.click_button("Convolution")
    app.settle()
    assert (binding.question.title.text(), binding.answers.words[0]) == ("Who is the lover?", "john")
    app.click_row(binding.table, 1, 2)
    assert (binding.question.title.text(), binding.answers.words[0]) == ("Who is the beloved?", "mary")
    for _ in range(5):
        app.click_button("Add 8 at random")
    app.settle()
    right, _, total = binding.score.text().split()[:3]
    assert int(right) < int(total) == 43 and len(binding.plot.recalls) == 3


def test_the_whole_view_exports_with_words_as_text(app, tab, tmp_path):
    ask(app, tab.phrase.edit, "<b> hair")
    for mode in ("pair", "phrase"):
        app.click(tab.modes.buttons[mode])
        app.settle()
    app.choose(tab.export, "Save as SVG…")
    app.choose_path(tmp_path / "view.svg")
    drawing = (tmp_path / "view.svg").read_text("utf-8")
    assert "&lt;b&gt; hair" in drawing and "Dilation" in drawing and "Used in Explore" not in drawing
    assert tab.phrase.inspector.use.isVisible()


def test_a_columns_menu_saves_its_list_every_time(app, tab, tmp_path):
    shown = tab.phrase.board.columns["additive"]
    for name in ("first.csv", "second.csv"):
        shown.menu.popup(QPoint())
        app.choose(shown.more, "Save as CSV…")
        app.choose_path(tmp_path / name)
        assert shown.neighbours.words[0] in (tmp_path / name).read_text("utf-8")


def test_every_example_works_on_the_bundled_spaces_and_fits_the_window(app, tab, monkeypatch):
    monkeypatch.setattr(Fitter, "fit", lambda *_: None)
    for example in EXAMPLES:
        app.choose(tab.examples, example.title)
        assert tab.page.message.isHidden(), tab.page.message.text
        assert tab.lesson.text == example.note and app.state.space_entry.id == example.space
        assert app.window.size().toTuple() == (1280, 720)
        if example.title == "Which contexts survive":
            added, multiplied = (tab.phrase.board.columns[name] for name in ("additive", "multiplicative"))
            assert "dna" in added.neighbours.words[:5] and "dna" not in multiplied.neighbours.words
        elif example.title == "Multiplying needs a count space":
            assert ["nasa" in shown.words for shown in tab.pair.lists] == [False, True]
        elif example.title == "Chinese: 古代诗歌":
            assert tab.phrase.board.columns["additive"].neighbours.words[0] == "古诗"
        elif example.mode == "binding":
            assert tab.binding.score.text().startswith("3 of 3")


def test_a_phrase_is_folded_along_the_chosen_parsers_tree(app):
    tab = app.tab("compose")
    ask(app, tab.phrase.edit, "the man eats the fish")
    app.choose(tab.phrase.folding.button, "Fold as parsed")
    assert "(the man) (eats (the fish))" in tab.phrase.heading


def test_pasted_lines_are_refused(app, tab):
    QApplication.clipboard().setText("black hair\nred wine\ndark glass")
    tab.phrase.edit.selectAll()
    QTest.keyClick(tab.phrase.edit, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(tab.phrase.edit, Qt.Key.Key_Return)
    app.settle()
    assert any("3 lines" in label.text() for label in tab.findChildren(QLabel) if label.isVisible())
