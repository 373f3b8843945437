"""Every trial, with the data sets at hand in the place of the downloads. `PHRASESCOPE_TRIALS` picks some."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.bench_knowledge import europarl
from benchmarks.harness import unpacked
from loopback import serving
from phrasescope import Progress
from phrasescope.library.entries import Library
from phrasescope.library.trials import TRIALS, needs, run_trial
from phrasescope.parsing.trees.treebank import read_treebank
from publishers import publish
from real_data import DATA


def read(name):
    return (unpacked(name) if name.endswith(".xz") else DATA / name).read_text("utf-8")


@contextmanager
def published():
    wordnet = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    train, dev = (
        read(f"treebanks/sentiment-{part}.txt").splitlines(keepends=True) for part in ("train", "dev")
    )
    # About as many are tested on as the real test part has.
    reviews = [tree for n, tree in enumerate(train) if n % 8 and n % 16 != 1], train[1::16], dev + train[::8]
    with (
        tempfile.TemporaryDirectory() as folder,
        pytest.MonkeyPatch.context() as patch,
        serving(Path(folder), patch) as server,
    ):
        publish(
            server,
            text=read("corpora/enwiki-2.txt.xz"),
            vectors=read("vectors/glove-100k-50d.txt.xz"),
            wordsim=read("ratings/wordsim353.tsv").split("\n", 2)[2],
            simlex=read("ratings/SimLex-999.txt"),
            phrases=read("ratings/mitchell-lapata-2010.txt"),
            trees=read_treebank(DATA / "treebanks/wsj-train.mrg"),
            sentiment=["".join(part) for part in reviews],
            conllu=read("dependencies/ewt-train.conllu.xz"),
            bitext=europarl(),
            wordnet={path.name: path.read_bytes() for path in wordnet.glob("data.*")},
        )
        yield


def bench_trials():
    """Those that need an encoder run only if the library has it."""
    library = Library()
    with published():
        for name in os.environ.get("PHRASESCOPE_TRIALS", "").split() or TRIALS:
            left, started = needs(TRIALS[name], library.entries()), time.process_time()
            if all(offer.kind != "encoder" for offer in left.downloads):
                verdict = run_trial(TRIALS[name], library, Progress()).verdict
                spent = time.process_time() - started
                print(f"{spent:.0f} processor s (forecast {left.seconds:.0f} s). {verdict}", flush=True)
