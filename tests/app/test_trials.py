import re
import time
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QPushButton

import toy_treebank
from phrasescope import Progress, Space, save
from phrasescope.evaluation import contests
from phrasescope.library import entries, trials
from phrasescope.library.downloads import offers
from phrasescope.library.entries import Library
from phrasescope.library.trials import TRIALS, needs, run_trial
from phrasescope.numerics import compiled
from phrasescope.parsing.methods import PARSERS
from phrasescope.reading.source import Kind, Source
from phrasescope.training import warm_up
from phrasescope.training.syntax import parsed
from phrasescope.training.table import TRAINERS
from phrasescope_app import launch
from phrasescope_app.state.library import parser_of
from phrasescope_app.views.data_picker import library_kinds
from phrasescope_app.views.downloads import DownloadsDialog
from phrasescope_resources import STARTER_SPACES
from planted_syntax import conllu
from planted_text import TOPIC_OF, topic_text, write_topics
from publishers import publish

WORDS = list(TOPIC_OF)
PAIRS = [(a, b, 9 if TOPIC_OF[a] == TOPIC_OF[b] else 1) for a in WORDS[::2] for b in WORDS[1::2]]
RATED = "".join(f"{a}\t{b}\t{rating}\n" for a, b, rating in PAIRS)
NOUNS = ["door", "window", "table", "road", "city", "tree", "horse", "book"]
SMALL = {"dimensions": 8, "epochs": 1, "context_epochs": 1, "context_size": 8, "bracketing_epochs": 1}


def shrunk(run):
    if not isinstance(run, trials.Run):
        return run
    known = (PARSERS if run.method in PARSERS else TRAINERS)[run.method].settings().values()
    settings = {**run.settings, **{name: value for name, value in SMALL.items() if name in known}}
    return replace(run, settings=settings, base=shrunk(run.base), inputs=tuple(map(shrunk, run.inputs)))


@pytest.fixture
def published(server, encoder, tmp_path, monkeypatch):
    """Small downloads, a small starter, and short runs."""
    words = (*WORDS, *toy_treebank.space().words, "right", "said", "box", "office", "bad", "nuclear")
    save(Space(words, np.random.default_rng(0).normal(size=(len(words), 12))), path := tmp_path / "s.space")
    monkeypatch.setitem(STARTER_SPACES, "starter", path)
    monkeypatch.setattr(entries, "_BUNDLED", [("starter", "Starter", Kind.SPACE, path, "")])
    monkeypatch.setattr(contests, "_MERGED_COUNTS", (20, 900))
    for name, trial in TRIALS.items():
        monkeypatch.setitem(
            TRIALS, name, replace(trial, run=shrunk(trial.run), baseline=shrunk(trial.baseline))
        )
    lines = [
        f"{line} {('said', 'nuclear', 'box office', 'right bad')[n % 4]}"
        for n, line in enumerate(topic_text().splitlines())
    ]
    reviews = "".join(f"{tree}\n".replace("dull", "bad") for tree in toy_treebank.sentiment_trees())
    publish(
        server,
        text="\n".join(lines),
        vectors="".join(
            f"{word} {TOPIC_OF[word]}.5 {n}.5 {n % 5}.5 {n % 7}.5\n" for n, word in enumerate(WORDS)
        ),
        wordsim=RATED,
        simlex="word1\tword2\tPOS\tSimLex999\n" + "".join(f"{a}\t{b}\tN\t{n}\n" for a, b, n in PAIRS),
        phrases="participant type group input input input input sim\n"
        + "".join(f"participant1 compoundnouns 0 {a} sea {b} king {n // 2 + 1}\n" for a, b, n in PAIRS[::4]),
        trees=toy_treebank.trees(40),
        sentiment=[reviews] * 3,
        conllu="".join(
            conllu(line.split()[-4:], [2, 0, 2, 3], ["nsubj", "root", "obj", "amod"]) for line in lines
        ),
        bitext=[(f"{line} {NOUNS[n % 8]}", line.replace(" ", "é ") + "é") for n, line in enumerate(lines)],
        wordnet={
            "data.noun": "  1 A licence\n00000001 00 n 02 sea 0 lake 0 001 ! 00000002 n 0101 | a gloss\n"
            "00000002 00 n 02 king 0 duke 0 001 @ 00000003 n 0000 | a gloss\n"
            "00000003 00 n 02 crown 0 box_office 0 000 | a gloss\n"
        },
    )
    return server


def test_every_method_has_a_trial_whose_size_is_known():
    assert sorted(TRIALS) == sorted([*TRAINERS.names, *PARSERS.names])
    for trial in TRIALS.values():
        left = needs(trial, Library().entries())
        assert left.downloads and all(offer.size for offer in left.downloads)


def test_every_trial_runs_and_fetches_just_what_it_announced(published):
    library = Library()
    for name, trial in TRIALS.items():
        announced = [
            offer.sources[0].url.rpartition("/")[2] for offer in needs(trial, library.entries()).downloads
        ]
        published.requests.clear()
        outcome = run_trial(trial, library, Progress())
        assert [path[1:] for path, _ in published.requests] == announced
        assert outcome.entry.name == f"Trial · {name}" and outcome.baseline != outcome.entry
        assert re.search(rf": {name} (-?\d|no score)", outcome.verdict)
        assert needs(trial, library.entries()) == ([], 20 if name == "multisense" else 10)


def test_a_verdict_follows_the_measurement(tmp_path):
    (path := tmp_path / "ratings.tsv").write_text(RATED)
    noise = np.random.default_rng(0).normal(size=(2, len(WORDS), 3))
    good = Space(tuple(WORDS), np.eye(3)[list(TOPIC_OF.values())] + 0.1 * noise[0])
    poor = Space(tuple(WORDS), noise[1])
    for spaces, judgement in [
        ((good, poor), "a is clearly ahead."),
        ((poor, good), "a is clearly behind."),
        ((good, good), "The difference may be chance."),
    ]:
        assert contests.ratings(spaces, [Source(path)], Progress()).verdict("a", "b").endswith(judgement)


def test_a_phrase_and_a_sum_are_judged_by_a_synonym_beyond_their_own_words(tmp_path, monkeypatch):
    monkeypatch.setattr(contests, "_SYNONYM_PLACES", 1)
    (tmp_path / "data.noun").write_text("00000001 00 n 03 red_tape 0 bureaucracy 0 tape 0 000 | a gloss\n")
    words, phrases = ("red", "tape", "ribbon", "bureaucracy"), Space(("red tape",), np.array([[0.0, 1]]))
    for ribbon, scores in ((0.5, (1, 0)), (-9, (1, 1))):
        space = Space(words, np.array([[1.0, 0], [1, 0], [1, ribbon], [1, 3]]), phrases=phrases)
        contest = contests.phrase_synonyms([space, space], [Source(tmp_path)], Progress())
        assert (contest.own.value, contest.baseline.value) == scores


def run(app):
    page = app.tab("train").trials
    assert page.isVisible() and "from 127.0.0.1" in page.cost.text() and "Takes about" in page.cost.text()
    app.click(page.start)
    app.settle()
    assert app.window.tabs.current_name != "train", page.message.text
    assert f"{page.trial.run.label} " in app.window.message.text
    tab = app.window.tabs.current
    assert tab.error is None and tab.page.error is None
    return tab


@pytest.mark.parametrize(
    ("tab", "item", "title"),
    [
        ("explore", "Senses of a word…", "Senses"),
        ("explore", "Gates on a parse's arcs…", "Gates"),
        ("parse", "Sentiment trees…", "Inspect"),
    ],
)
def test_hidden_views_are_reached_from_the_examples(published, app, tab, item, title):
    (examples,) = [
        b for b in app.tab(tab).findChildren(QPushButton) if b.isVisible() and "Examples" in b.text()
    ]
    app.choose(examples, item)
    assert title == run(app).page.TITLE
    assert (app.state.parser_entry or app.state.space_entry).name.startswith("Trial")


@pytest.mark.parametrize(("method", "title"), [("PPMI", "Ranking"), ("Dependency skip-gram", "Two spaces")])
def test_a_trainer_ends_beside_its_baseline(published, app, method, title):
    app.choose(app.tab("train").setup.choice.box, method)
    app.click_button("Try this method")
    tab = run(app)
    assert title == tab.page.TITLE
    if method == "PPMI":
        assert [each.name for each in tab.page.scorer.spaces()] == ["Trial · ppmi", "Trial · hal"]
    else:
        assert tab.page.rival.currentText() == "Trial · cbow on the same text"


def test_a_parser_is_scored_on_trees_that_it_did_not_see(published, app):
    app.tab("parse").show_page("train")
    app.click_button("Try it")
    page = run(app).page
    assert page.treebanks.entry.name == "Penn Treebank sample, held out"
    assert [(row[0], row[-1]) for row in page.table.table()][1:] == [("Trial · cvg", 4), ("Trial · pcfg", 4)]
    assert parser_of(app.state.parser_entry).provenance.facts["trees"] == 36


def test_a_dead_link_is_reported_before_any_training(published, app):
    del published.files["wordsim353.zip"]
    app.choose(app.tab("train").setup.choice.box, "PPMI")
    app.click_button("Try this method")
    page = app.tab("train").trials
    app.click(page.start)
    app.settle()
    assert "127.0.0.1" in page.message.text and page.start.isEnabled()
    assert [each.name for each in app.state.library.entries(Kind.SPACE)] == ["Starter"]


def test_get_data_suggests_what_the_method_reads(app):
    kinds = {offer.kind for offer in offers()}
    assert all(library_kinds(trainer.takes)[0] in kinds for trainer in TRAINERS if trainer.takes)
    app.choose(app.tab("train").setup.choice.box, TRAINERS["sswe"].title)
    app.click_button("Get data…", app.tab("train"))
    assert app.dialog(DownloadsDialog).offer.name == "sentiment-sentences"


@pytest.mark.parametrize(
    ("method", "missing"),
    [
        ("syngcn", "spaCy"),
        ("deps", "spaCy"),
        ("sswe", "labels"),
        ("join", "two or more"),
        ("distil", "encoder"),
    ],
)
def test_a_form_says_what_is_missing(app, tmp_path, monkeypatch, method, missing):
    monkeypatch.setattr(parsed, "find_spec", lambda _: None)
    monkeypatch.setattr(parsed, "_pipeline", parsed._pipeline.__wrapped__)
    tab = app.tab("train")
    app.choose(tab.setup.choice.box, TRAINERS[method].title)
    tab.setup.data.set_paths([write_topics(tmp_path)])
    app.settle()
    said = " ".join(each.text() for each in tab.findChildren(QLabel) if each.isVisible())
    assert re.search(f"(needs|expected|parsed by) [^.]*{missing}", said) and "Ready to train" not in said


@pytest.mark.parametrize("name", [warm_up.PARSING, *TRAINERS.names])
def test_every_rehearsal_runs(name):
    warm_up.rehearse(name, Progress())


def test_the_chosen_method_is_warmed_first_and_only_once(app, tmp_path, monkeypatch):
    rehearsed = []
    monkeypatch.setattr(warm_up, "rehearse", lambda name, _: rehearsed.append(name))
    monkeypatch.setattr(compiled, "_kernel_folder", lambda: tmp_path)
    monkeypatch.setattr(launch.WarmUp, "_MILLISECONDS_A_TICK", 1)
    for _ in range(2):
        timer = launch.WarmUp(app.state)
        app.state.method_considered.emit("glove")
        app.wait(lambda timer=timer: not timer.isActive())
        app.settle()
    assert rehearsed == ["glove", "parsing", "skipgram"]


def test_the_strip_says_when_a_job_compiles(app):
    @compiled.inlined
    def doubled(value):
        return 2 * value

    def work(progress):
        doubled(1)
        while True:
            progress.check()
            time.sleep(0.005)

    job = app.state.jobs.run("A first run", work, id)
    labels = app.window.job_strip.rows[job].findChildren(QLabel)
    app.wait(lambda: any(each.text().startswith("Compiling") for each in labels), 30)
    app.wait(lambda: not any(each.text().startswith("Compiling") for each in labels), 30)
