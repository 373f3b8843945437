import csv
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import toy_treebank as toy
from driver import save_figure
from phrasescope.parsing.storage import save_parser
from phrasescope.reading.source import Kind
from phrasescope.spaces.space import Provenance
from phrasescope_app.state.app_state import ComposePhrase, ExploreQuery, ParseWith
from phrasescope_app.widgets.exports import begin_saving
from planted import planted_space, write_phrase_ratings, write_word_ratings

SPACE = planted_space(phrases=0)


def titles(table):
    return [line.title for line in table.grid.lines]


def add_ratings(app, path):
    app.window.open_files([path], Kind.RATINGS)
    app.settle()
    return app.window.tabs.current


def show(app, tab, mode):
    app.click(tab.modes.buttons[mode])
    app.settle()
    return tab.page


def compare_with(app, tab, name):
    next(action for action in tab.compare.menu().actions() if action.text() == name).trigger()
    app.settle()


@pytest.fixture
def requests(app):
    made = []
    app.state.requested.connect(made.append)
    return made


@pytest.fixture
def phrases(tmp_path):
    return write_phrase_ratings(SPACE, tmp_path / "phrases.csv", pairs=25)


def test_a_cell_opens_its_plot_and_a_point_opens_its_pair(app, phrases, requests):
    # Mostly adjective-noun pairs, so that their planted weights win over all pairs too.
    header, *lines = write_phrase_ratings(SPACE, phrases, pairs=150).read_text().splitlines()
    phrases.write_text("\n".join([header, *lines[: 3 * 175], *lines[-3 * 5 :]]))
    app.use_space(SPACE)
    page = add_ratings(app, phrases).page
    assert titles(page.table)[0] in ("Weighted (tuned)", "Best, cross-validated")
    assert "over additive is clear" in page.verdict.text()
    assert "rating: rating" in page.footnote.text()
    assert "observed phrases" in page.table.grid.lines[titles(page.table).index("Bilinear")].tip

    app.click_row(page.table, titles(page.table).index("Additive"), 3)
    assert page.details.spot.key[2:] == ["additive", "noun-noun"]
    QTest.keyClick(page.table, Qt.Key.Key_Right)
    assert page.details.spot.column == "verb-object"

    plot = page.details.points
    assert len(plot.scene.x) == 5
    worst = list(page.details.cases.table())[1][0]
    app.click(plot, plot.picture.lens.pixel((plot.scene.x[0], plot.scene.y[0])).toPoint())
    assert requests[-1] == ComposePhrase(*worst.split(" – "), "verb-object", "additive")
    assert app.window.tabs.current_name == "compose"


def test_spaces_are_compared_exported_and_there_after_a_restart(start_app, phrases, tmp_path):
    app = start_app()
    app.use_space(replace(SPACE, words=SPACE.words[:-1], vectors=SPACE.vectors[:-1] ** 3), "=cubed")
    app.use_space(SPACE, "plain")
    tab = add_ratings(app, phrases)
    compare_with(app, tab, "=cubed")
    page = tab.page
    assert page.table.grid.header == ["", "=cubed", "plain"]
    assert "those that every space covers" in page.footnote.text()
    QTest.keyClick(page.slices, Qt.Key.Key_Down)
    app.click_row(page.table, titles(page.table).index("Head"), 1)
    app.click(page.details.lists.buttons["unknown"])
    assert page.details.unknown.isVisible()
    assert list(page.details.unknown.table())[1][:2] == ["w59x", "=cubed"]

    app.menu("File", "Export", "Scores", "Save as SVG…")
    app.choose_path(tmp_path / "scores.svg")
    drawing = (tmp_path / "scores.svg").read_text("utf-8")
    assert ">phrases.csv: first: first;" in drawing
    assert all(f">{text}<" in drawing for text in ("=cubed", *titles(page.table)))

    next(action for action in page.table.actions() if "CSV" in action.text()).trigger()
    app.choose_path(tmp_path / "scores.csv")
    rows = list(csv.DictReader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines()))
    (saved,) = [
        r for r in rows if (r["space"], r["method"], r["items"]) == ("'=cubed", "head", "adjective-noun")
    ]
    score = page.details.spot.score
    assert [float(saved[name]) for name in ("score", "95% low")] == pytest.approx(
        [score.value, score.low], abs=1e-4
    )

    app.menu("File", "Export", "Scores", "Save as LaTeX table…")
    app.choose_path(tmp_path / "scores")
    assert "\n=cubed & Head & " in (tmp_path / "scores.tex").read_text("utf-8")

    app.window.close_unasked()
    again = start_app().window.tabs.current.page.details.spot
    assert (again.key[1:], again.score.low) == (["=cubed", "head", "adjective-noun"], score.low)


def test_every_data_set_at_once(app, phrases, tmp_path, requests):
    app.use_space(SPACE)
    tab = app.tab("evaluate")
    show(app, tab, "spaces")
    assert tab.page.notice.title.text() == "No ratings in the library"
    (tmp_path / "questions.txt").write_text(": s\nw0x w1x w2x w3x\nw4x w5x w6x w7x\n")
    (tmp_path / "broken.csv").write_text("word1,word2,rating\nc,d,2\ne,f,oops\ng,h,3\n")
    for path in (phrases, write_word_ratings(SPACE, tmp_path / "words.tsv"), tmp_path / "questions.txt"):
        add_ratings(app, path)
    add_ratings(app, tmp_path / "broken.csv")
    assert tab.page.notice.isVisible() and "line 3" in tab.page.notice.explanation.text()

    page = show(app, tab, "spaces")
    assert titles(page.table) == ["phrases", "words", "questions", "broken"]
    assert page.table.grid.lines[1].cells[0].score.value == pytest.approx(1)
    assert "line 3" in page.table.grid.lines[3].tip
    app.click_row(page.table, 2, 1)
    app.click_row(page.details.cases, 0)
    assert requests[-1] == ExploreQuery("w1x - w0x + w2x")


def test_sweep_and_agreement(app, phrases, tmp_path):
    app.use_space(SPACE)
    tab = add_ratings(app, phrases)
    page = show(app, tab, "sweep")
    assert [curve.peak[0] for curve in page.plot.curves[1:]] == pytest.approx([0.2, 0.5, 0.8], abs=0.06)
    assert next(page.table.table())[1] == "All"
    app.window.resize(1280, 720)
    app.pause(0.05)
    assert page.table.columnWidth(0) >= page.table.sizeHintForColumn(0)
    assert page.table.horizontalScrollBar().maximum() == 0
    assert page.plot.plotItem.layout.itemAt(4, 1).geometry().right() <= page.plot.width()
    page.plot.setYRange(0.2, 0.6)
    app.window.set_theme("dark")
    axis = page.plot.getAxis("left")
    assert axis.tickStrings([0.5], axis.autoSIPrefixScale, 0.1) == ["0.5"]
    QTest.keyClick(page.axes, Qt.Key.Key_Down)
    app.settle()
    assert next(page.table.table())[0] == "λ"
    page = show(app, tab, "agreement")
    assert page.matrix.values.diagonal() == pytest.approx(1)
    assert "Multiplicative" not in list(page.table.table())[1]
    add_ratings(app, write_word_ratings(SPACE, tmp_path / "words.tsv"))
    show(app, tab, "sweep")
    assert "No operator is involved" in tab.page.notice.explanation.text()


def test_without_ratings_it_shows_held_out_phrases_and_idioms(app, requests):
    space = planted_space(idioms=5)
    app.use_space(space)
    tab = app.tab("evaluate")
    app.settle()
    ranking = titles(tab.page.table)
    assert ranking.index("Weighted") < ranking.index("Additive") < ranking.index("Multiplicative")
    assert tab.page.details.ranks.isVisible()

    page = show(app, tab, "idioms")
    QTest.keyClick(page.operators, Qt.Key.Key_Down)
    app.settle()
    idiom = list(page.table.table())[1][0]
    assert idiom in space.phrases.words[100:105]
    app.type(page.search, idiom)
    assert len(list(page.table.table())) == 2
    app.click_row(page.table, 0)
    assert requests[-1] == ComposePhrase(idiom, operator="weighted")


def test_a_space_without_phrases_is_offered_a_corpus(app):
    app.use_space(SPACE)
    tab = app.tab("evaluate")
    app.settle()
    app.click_button("Get phrases from a corpus…", tab)
    assert "corpus" in app.dialog().windowTitle()


def test_the_ranking_offers_phrases_to_a_space_without_them(app, phrases):
    app.use_space(SPACE)
    app.click_button("Get phrases…", add_ratings(app, phrases))
    assert "corpus" in app.dialog().windowTitle()


def test_a_cancelled_run_can_be_tried_again(app, phrases):
    app.use_space(SPACE)
    tab = add_ratings(app, phrases)
    app.click(tab.modes.buttons["sweep"])
    app.state.jobs.cancel(app.state.jobs.jobs[-1])
    assert tab.page.notice.title.text() == "Cancelled"
    app.click_button("Try again", tab)
    app.settle()
    assert tab.page.plot.isVisible()


def test_parsers_are_scored_on_a_treebank(app, tmp_path, requests, monkeypatch):
    monkeypatch.setattr("phrasescope.library.entries._BUNDLED", ())
    app.use_space(SPACE)
    store = app.state.library.store
    store.keep("toy", Kind.PARSER, ".parser", lambda path: save_parser(toy.parser("pcfg"), path))
    tab = app.tab("evaluate")
    page = show(app, tab, "parsers")
    assert tab.page.notice.title.text() == "No treebank in the library"
    toy.write(tmp_path / "toy.mrg", toy.trees(20, seed=5))
    treebank = store.link(tmp_path / "toy.mrg", Kind.TREEBANK)
    app.state.library.refresh()
    app.settle()
    scores = dict(zip(*page.table.table(), strict=True))
    assert (scores["Parser"], scores["Sentences"]) == ("toy", 20)
    assert scores["Unlabelled F1"] > scores["Right-branching F1"]
    app.click_row(page.table, 0)
    assert requests[-1] == ParseWith(treebank)


def test_a_parser_that_was_trained_on_the_treebank_is_marked(app, tmp_path):
    parser = replace(toy.parser("pcfg"), provenance=Provenance("pcfg", sources=("toy.mrg",)))
    store = app.state.library.store
    store.keep("toy", Kind.PARSER, ".parser", lambda path: save_parser(parser, path))
    store.link(toy.write(tmp_path / "toy.mrg", toy.trees(3)), Kind.TREEBANK)
    app.state.library.refresh()
    names = [row[0] for row in show(app, app.tab("evaluate"), "parsers").table.table()]
    assert names[1:] == ["Starter parser", "toy (trained on these trees)"]


def test_a_control_character_leaves_an_svg_well_formed(app, phrases, tmp_path):
    app.use_space(SPACE, "a\x01b\x1b\uffff")
    app.use_space(SPACE, "plain")
    tab = add_ratings(app, phrases)
    compare_with(app, tab, "a\x01b\x1b\uffff")
    save_figure(tab.page.table, tmp_path / "scores.svg")
    assert "a\ufffdb" in "".join(ElementTree.parse(tmp_path / "scores.svg").getroot().itertext())


@pytest.mark.parametrize(("mode", "figure"), [("sweep", "plot"), ("agreement", "matrix")])
def test_exports_name_the_columns_read(app, tmp_path, mode, figure):
    app.use_space(SPACE)
    pairs = list(zip(SPACE.words[:20], SPACE.words[20:40], SPACE.words[5:25], strict=True))
    lines = [f"{a} {b},{c} {b},{at % 7}" for at, (a, b, c) in enumerate(pairs)]
    (path := tmp_path / "rated.csv").write_text("\n".join(["phrase1,phrase2,score", *lines]))
    page = show(app, add_ratings(app, path), mode)
    page.table.actions()[0].trigger()
    app.settle()
    header, *rows = QApplication.clipboard().text().splitlines()
    assert header.endswith("\tColumns read\tcommand") and {"rating: score" in row for row in rows} == {True}
    begin_saving(getattr(page, figure), tmp_path / "figure.svg")()
    assert "rating: score" in (tmp_path / "figure.svg").read_text("utf-8")
