"""Training, from a file to a saved space. Each side runs in a new process, on two threads."""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import SCRATCH, command, in_new_process, report, timed, unpacked
from phrasescope import load
from phrasescope.evaluation.report import EvaluationSettings
from phrasescope.evaluation.tasks import evaluate
from phrasescope.training.settings import CorpusSettings
from phrasescope.training.trainer import TrainingData
from real_data import DATA

RATINGS = {
    "WordSim": "wordsim353.tsv",
    "SimLex": "SimLex-999.txt",
    "MEN": "men-3k.txt",
    "analogies": "questions-words.txt",
}
USUAL = {"dimensions": 100, "epochs": 5, "threads": 2, "window": 5, "negatives": 5, "objective": "negative"}
GENSIM = """
from gensim.models import Word2Vec
model = Word2Vec(corpus_file={corpus!r}, sg={sg}, hs={hs}, negative={negatives} * (1 - {hs}), window={window},
                 vector_size={dimensions}, epochs={epochs}, workers={threads})
model.wv.save_word2vec_format({output!r}, binary=True)
"""


def enwiki(part=1):
    return unpacked(f"corpora/enwiki-{part}.txt.xz")


def five_million_tokens():
    path = SCRATCH / "enwiki-five-million.txt"
    with enwiki(4).open("rb") as source:
        path.write_bytes(b"".join(source.readlines(30_000_000)))
    return path


def million_tokens():
    path = SCRATCH / "enwiki-million.txt"
    with enwiki(2).open("rb") as source:
        path.write_bytes(b"".join(source.readlines(6_150_000)))
    return path


def ours(method, corpora, output, **settings):
    options = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    return command("train", method, *corpora, "-o", output, "--force", *options)


def scores(*paths):
    spaces, common = [load(path) for path in paths], EvaluationSettings(vocabulary=30_000, resamples=0)
    return {
        name: " against ".join(
            f"{evaluate(s, DATA / 'ratings' / file, settings=common).score:.3f}" for s in spaces
        )
        for name, file in RATINGS.items()
    }


def beside_gensim(method, corpus, **changes):
    settings = USUAL | changes
    with tempfile.TemporaryDirectory() as folder:
        mine, theirs = Path(folder, "ours.space"), Path(folder, "gensim.bin")
        # The first run ever compiles the kernels.
        ours(method, [million_tokens()], mine, **settings | {"epochs": 1, "dimensions": 16})
        seconds, megabytes, _ = ours(method, [corpus], mine, **settings)
        flags = {"sg": int(method == "skipgram"), "hs": int(settings["objective"] == "hierarchical")}
        script = GENSIM.format(corpus=str(corpus), output=str(theirs), **flags, **settings)
        peer, _, _ = in_new_process("-c", script, environment={"OPENBLAS_NUM_THREADS": "1"})
        # Written in gensim's format, a space has no observed phrases, so the two do the same job.
        alike, _, _ = ours(method, [corpus], Path(folder, "ours.bin"), **settings)
        report(
            f"{method} {corpus.stem} {changes}",
            seconds,
            peer,
            "gensim",
            without_phrases=f"{alike:.3g} s, {peer / alike:.1f}x",
            MB=round(megabytes),
            **scores(mine, theirs),
        )


def bench_five_million():
    corpus = five_million_tokens()
    for method, changes in ("skipgram", {}), ("cbow", {}), ("skipgram", {"objective": "hierarchical"}):
        beside_gensim(method, corpus, **changes)


def bench_skipgram():
    beside_gensim("skipgram", enwiki())


def bench_skipgram_300():
    beside_gensim("skipgram", enwiki(), dimensions=300)


def bench_cbow():
    beside_gensim("cbow", enwiki())


def bench_skipgram_hierarchical():
    beside_gensim("skipgram", enwiki(), objective="hierarchical")


def bench_cbow_hierarchical():
    beside_gensim("cbow", enwiki(), objective="hierarchical")


def bench_small_and_odd():
    for changes in ({}, {"dimensions": 50}, {"dimensions": 301}, {"negatives": 15}, {"window": 10}):
        beside_gensim("skipgram", million_tokens(), **changes)


def bench_small_in_process():
    """A second run in one process, as in the window or a notebook: no start-up on either side."""
    from gensim.models import Word2Vec

    from phrasescope import save
    from phrasescope.training.run import train
    from phrasescope.training.word2vec.model import SKIPGRAM

    corpus, settings = million_tokens(), SKIPGRAM.settings(**USUAL)
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = timed(
            lambda: save(train(SKIPGRAM, TrainingData([corpus]), settings), Path(folder, "a.space")), repeat=2
        )
    peer, _ = timed(lambda: Word2Vec(corpus_file=str(corpus), sg=1, workers=2))
    report("skipgram, a million tokens", seconds, peer, "gensim")


def bench_fasttext():
    """Without subwords, and with word2vec's rate and subsampling."""
    if not shutil.which("fasttext"):
        print("fasttext is not installed")
        return
    corpus = million_tokens()
    with tempfile.TemporaryDirectory() as folder:
        mine, theirs = Path(folder, "ours.space"), Path(folder, "fasttext")
        seconds, _, _ = ours("skipgram", [corpus], mine, **USUAL)
        options = shlex.split("-dim 100 -epoch 5 -thread 2 -maxn 0 -bucket 0 -lr 0.025 -t 0.001 -verbose 0")
        peer, _ = timed(
            lambda: subprocess.run(
                ["fasttext", "skipgram", "-input", corpus, "-output", theirs, *options], check=True
            )
        )
        report(
            "skipgram, a million tokens",
            seconds,
            peer,
            "fasttext",
            **scores(mine, theirs.with_suffix(".vec")),
        )


def bench_phrases():
    """Reading the file, finding the phrases, and rewriting the corpus with them."""
    from gensim.models.phrases import Phrases
    from gensim.models.word2vec import LineSentence

    settings = CorpusSettings(join_passes=1)
    seconds, corpus = timed(lambda: TrainingData([enwiki()]).corpus(settings), repeat=2)
    lines = LineSentence(str(enwiki()))
    finding, model = timed(lambda: Phrases(lines).freeze())
    rewriting, _ = timed(lambda: sum(map(len, model[lines])))
    joined = sum("_" in word for word in corpus.words)
    report("phrases", seconds, finding + rewriting, "gensim", gensim_finding_alone=finding, joined=joined)


def bench_growth():
    """In ten copies of a part every word passes min_count, so they have the largest vocabulary."""
    with tempfile.TemporaryDirectory() as folder:
        for name, corpora in [
            ("1 part", [enwiki()]),
            ("4 parts", map(enwiki, (1, 2, 3, 4))),
            ("1 part ten times", [enwiki()] * 10),
        ]:
            output = Path(folder, "ours.space")
            seconds, megabytes, _ = ours("skipgram", corpora, output, **USUAL)
            report(name, seconds, MB=round(megabytes), words=len(load(output)))


def bench_window():
    """From the click on Train to the library, and the longest that the window went without an event."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from driver import Driver
    from phrasescope_app.launch import start

    with tempfile.TemporaryDirectory() as os.environ["PHRASESCOPE_HOME"]:
        application = QApplication.instance() or QApplication([])
        app = Driver(start([]))
        tab = app.tab("train")
        app.settle()
        ticks = []
        tab.setup.change_setting("dimensions", 100)
        tab.setup.data.set_paths([enwiki()])
        app.click(tab.setup.start)
        app.wait(lambda: ticks.append(time.perf_counter()) or tab.runs.run.is_over)
        longest = max(later - earlier for earlier, later in pairwise(ticks))
        report("skipgram in the window", ticks[-1] - ticks[0], longest_pause_ms=round(1000 * longest))
        app.window.close_unasked()
        application.processEvents()
