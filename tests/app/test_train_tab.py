import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from phrasescope import Space, load, save
from phrasescope.reading.source import Kind
from phrasescope.training.table import TRAINERS
from planted_text import TOPIC_OF, TOPICS, share_in_topic, topic_text, write_topics


def fill(app, tab, **settings):
    for name, value in settings.items():
        app.type(tab.setup.choice.form.editors[name], str(value))


def trained(app):
    return [entry for entry in app.state.library.entries(Kind.SPACE) if "topics" in entry.name]


@pytest.fixture
def tab(app, tmp_path):
    tab = app.tab("train")
    app.click_button("Choose files…")
    app.choose_path(write_topics(tmp_path))
    app.click(tab.setup.choice.form.more)
    fill(app, tab, dimensions=20, epochs=10, subsample=0, phrases=0)
    app.settle()
    return tab


def test_from_a_file_to_a_space_that_is_there_after_a_restart(app, tab, start_app):
    assert list(tab.preview.figures.shown.values()) == ["6,000", "24", "24", "100.0%"]
    assert tab.preview.tokens.toPlainText().split()[:20] == topic_text().split()[:20]
    assert tab.setup.estimate.text().startswith("About") and "to compile" in tab.setup.estimate.text()
    app.click(tab.setup.start)
    app.settle()
    assert tab.setup.estimate.text().endswith("of memory")
    losses = tab.runs.plot.curves[0].y
    assert len(losses) == 10 and losses[-1] < losses[0]
    app.type(tab.runs.probes, "Piano、piano；")
    app.settle()
    assert set(tab.runs.lists[0].words[:7]) == set(TOPICS[2]) - {"piano"}
    app.click_button("Explore it")
    app.settle()
    assert (app.window.tabs.current_name, app.state.space_entry) == ("explore", trained(app)[0])

    app.window.close_unasked()
    again = start_app()
    assert share_in_topic(load(trained(again)[0].path)) == 1
    assert again.tab("train").setup.plan().settings.dimensions == 20
    again.settle()
    assert again.tab("train").setup.estimate.text().endswith("of memory")


def test_runs_queue_and_can_be_stopped_or_cancelled(app, tab, tmp_path):
    write_topics(tmp_path, lines=3000)
    fill(app, tab, epochs=10_000)
    app.click(tab.setup.start)
    app.click(tab.setup.start)
    first, second = tab.runs.runs
    app.wait(lambda: tab.runs.stop.isEnabled() and tab.runs.lists[0].words)
    assert (first.state_text, second.state_text) == ("running", "waiting")
    app.click(tab.runs.stop)
    app.wait(lambda: tab.runs.run is second)
    app.click(tab.runs.cancel)
    app.settle()
    assert (first.state_text, second.state_text) == ("stopped", "cancelled")
    (entry,) = trained(app)
    assert share_in_topic(load(entry.path)) == 1


def test_problems_appear_beside_their_cause(app, tab):
    fill(app, tab, min_count=9999)
    app.settle()
    assert any(
        "No word occurs" in text.text() and text.isVisible()
        for text in tab.setup.choice.form.findChildren(QLabel)
    )
    fill(app, tab, min_count=1, learning_rate=100)
    app.click(tab.setup.start)
    app.settle()
    assert "diverged" in tab.runs.message.text and not trained(app)


def test_provenance_gives_the_command_the_huffman_path_and_the_same_settings(app, tab):
    app.choose(tab.setup.choice.form.editors["objective"], "hierarchical")
    settings = tab.setup.plan().settings
    app.click(tab.setup.start)
    app.settle()
    app.choose(tab.setup.choice.box, "CBOW")
    app.click_button("How it was made")
    app.settle()
    app.click_button("Copy")
    assert "--set objective=hierarchical" in QApplication.clipboard().text()
    app.click_button("Huffman path")
    app.type(tab.provenance.word, "river")
    app.settle()
    assert sum(row[2] for row in list(tab.provenance.path.table())[1:]) == len(TOPIC_OF) - 1
    app.click(tab.provenance.train_again)
    app.settle()
    assert (tab.setup.choice.method.name, tab.setup.plan().settings) == ("skipgram", settings)


def test_a_sweep_scores_each_value_on_ratings(app, tab, tmp_path):
    words = list(TOPIC_OF)
    pairs = [f"{a}\t{b}\t{1 + 8 * (TOPIC_OF[a] == TOPIC_OF[b])}\n" for a in words for b in words if a < b]
    (tmp_path / "ratings.tsv").write_text("".join(pairs))
    app.state.library.store.link(tmp_path / "ratings.tsv", Kind.RATINGS)
    app.state.library.refresh()
    app.click(tab.modes.buttons["sweep"])
    app.type(tab.sweep.values, "８、1")
    assert tab.sweep.setting.currentText() == "Dimensions"
    app.settle()
    assert [point.value for point in tab.sweep.points] == [1, 8]
    assert tab.sweep.plot.curves[0].y[-1] > 0.75 and "The best is 8" in tab.sweep.verdict.text()
    app.click_row(tab.sweep.table, 1)
    assert tab.setup.plan().settings.dimensions == 8


def test_chosen_files_outlast_a_method_that_cannot_read_them(app, tab):
    paths = tab.setup.data.paths
    app.choose(tab.setup.choice.box, TRAINERS["retrofit"].title)
    assert tab.setup.data.paths == []
    app.choose(tab.setup.choice.box, "CBOW")
    assert tab.setup.data.paths == paths != []


def test_files_opened_together_are_all_learned_from(app, tab, tmp_path):
    paths = [tmp_path / f"chapter {number}.txt" for number in range(3)]
    for path in paths:
        path.write_text(topic_text())
    app.open(*paths)
    assert tab.setup.data.paths == paths
    app.open(paths[1])
    assert tab.setup.data.paths == [paths[1]]


def test_pasted_text_stays_text(app):
    tab = app.tab("train")
    app.click_button("Paste text…")
    app.dialog().findChild(QPlainTextEdit).setPlainText("<unk> AT&T 圖書館")
    app.click_button("Use this text")
    app.settle()
    assert tab.preview.tokens.toPlainText().replace("\N{WORD JOINER}", "").split() == [
        "<unk>",
        "at&t",
        "图书馆",
    ]


def test_every_method_has_a_form_and_one_starts_from_a_space(app):
    app.use_space(Space(("a", "b"), np.array([[1.0, 3], [3, 5]])))
    tab = app.tab("train")
    for trainer in TRAINERS:
        QTest.keyClick(
            tab.setup.choice.box, Qt.Key.Key_Home if trainer.name == "skipgram" else Qt.Key.Key_Down
        )
        assert set(tab.setup.choice.form.editors) == set(trainer.settings().values())
        assert (tab.setup.base.isVisible(), tab.setup.data.isVisible()) == (
            trainer.needs_base,
            bool(trainer.takes),
        )
    app.choose(tab.setup.choice.box, TRAINERS["centre"].title)
    app.click(tab.setup.start)
    app.settle()
    assert load(tab.runs.run.entry.path).vectors.tolist() == [[-1, -1], [1, 1]]
    assert tab.runs.loss_card.isHidden() and tab.runs.figures.shown["Words"] == "2"


def test_a_crashed_runs_snapshot_is_offered_at_the_next_start(start_app, home):
    snapshot = home / "unfinished" / "ppmi-svd-1-0-abcd.space"
    snapshot.parent.mkdir()
    save(Space(("kept", "words"), np.eye(2)), snapshot)
    app = start_app()
    assert "ppmi-svd run was cut short" in app.window.recovery.text
    app.click_button("Add it to the library")
    app.settle()
    assert app.state.space.words == ("kept", "words")
    assert not snapshot.exists() and app.window.recovery.isHidden()


def test_counting_and_network_methods_run_as_the_form_first_shows_them(app, tmp_path):
    tab = app.tab("train")
    app.click_button("Choose files…")
    app.choose_path(write_topics(tmp_path, lines=100))
    for method in ("glove", "ppmi-svd", "lsa", "ppmi", "ratio", "hal", "one-hot", "nnlm"):
        app.choose(tab.setup.choice.box, TRAINERS[method].title)
        app.settle()
        app.click(tab.setup.start)
        app.settle()
        space = load(tab.runs.run.entry.path)
        assert (space.provenance.method, set(space.words)) == (method, set(TOPIC_OF))
        assert method == "one-hot" or share_in_topic(space) > 0.6


def test_a_sweep_keeps_the_chosen_score_when_the_library_changes(app, tab, tmp_path):
    library, measure = app.state.library, tab.sweep.measure
    library.store.link(tmp_path / "marks.csv", Kind.RATINGS)
    library.refresh()
    assert measure.currentText() == "marks"
    app.choose(measure, "Final loss")
    library.store.link(tmp_path / "more.txt", Kind.CORPUS)
    library.refresh()
    assert measure.currentText() == "Final loss"
