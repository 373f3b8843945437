"""The longest that each job goes without looking for Cancel, at a thousand dimensions or on large files.

Gaps are in processor time, so a busy machine does not lengthen them, and several threads overstate them.
`PHRASESCOPE_FEATURES` is a regular expression that picks jobs.
"""

import gc
import os
import re
import sys
import tempfile
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

import phrasescope as ps
from benchmarks.explore_window import made_up_space
from benchmarks.features.inputs import inputs, training_data
from benchmarks.harness import report, unpacked
from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import Cancelled
from phrasescope.numerics.threads import one_blas_thread
from phrasescope.parsing.methods import PARSERS
from phrasescope.projection.projections import PROJECTIONS
from phrasescope.training.table import TRAINERS
from real_data import DATA

DIMENSIONS = 1000
_STOP_AFTER, _CANCEL_AFTER = 1.5, 30


class Gaps(ps.Progress):
    """Asks for a snapshot and stops a job early, so that those stages are seen. Cancels one that goes on."""

    def __init__(self):
        super().__init__()
        self._began = self._last = time.process_time()
        self._place = "its start"
        self.longest = 0.0, ""
        self.wants_checkpoint = True

    def look(self, place):
        now = time.process_time()
        self.longest = max(self.longest, (now - self._last, f"{self._place} and {place}"))
        self._last, self._place = now, place
        self.stopping, self.cancelled = (now - self._began > limit for limit in (_STOP_AFTER, _CANCEL_AFTER))

    def check(self):
        caller = sys._getframe(1)
        while caller.f_code.co_filename.endswith(("progress.py", "threads.py")):
            caller = caller.f_back
        self.look(f"{caller.f_code.co_filename.rpartition(os.sep)[2]}:{caller.f_lineno}")
        super().check()


@cache
def wide():
    space = ps.load("starter")
    mixing = np.random.default_rng(0).standard_normal((space.dimensions, DIMENSIONS), np.float32)
    phrases = replace(space.phrases, vectors=np.tanh(space.phrases.vectors @ mixing / 9))
    return ps.load(replace(space, vectors=np.tanh(space.vectors @ mixing / 9), phrases=phrases))


def measure(jobs):
    # As in the window, there is no full collection of garbage while a job runs.
    gc.set_threshold(*gc.get_threshold()[:2], 2**30)
    with tempfile.TemporaryDirectory() as os.environ["PHRASESCOPE_HOME"]:
        for name, job in jobs(Path(os.environ["PHRASESCOPE_HOME"])):
            if re.search(os.environ.get("PHRASESCOPE_FEATURES", ""), name):
                gc.collect()
                gaps = Gaps()
                # BLAS's spinning threads would count as a gap.
                with suppress(Cancelled), one_blas_thread:
                    job(progress=gaps)
                gaps.look("its end")
                report(name, gaps.longest[0], between=gaps.longest[1], last=gaps.status.stage)


def _trainers(folder):
    train = partial(ps.train, output=folder / "out.space", overwrite=True)
    for trainer in TRAINERS:
        if trainer.name not in ("distil", "join"):
            wanted = {"dimensions": DIMENSIONS, "threads": 1}
            settings = {name: wanted[name] for name in wanted.keys() & trainer.settings().values().keys()}
            data, base = training_data(inputs("small"), trainer), wide() if trainer.needs_base else None
            yield trainer.name, partial(train, trainer.name, *data, base=base, **settings)
    yield "join", partial(train, "join", wide(), "starter")


def _views(_):
    files = inputs("small")
    for operator in OPERATORS:
        if operator.name not in ("encoder", "observed"):
            yield operator.name, partial(ps.compose, wide(), "red wine", operator.name)
    for projection in PROJECTIONS:
        if projection.name != "axes":
            yield projection.name, partial(ps.project, wide(), projection.name)
    yield "analogies", partial(ps.evaluate, wide(), DATA / "ratings/questions-words.txt")
    yield "held-out", partial(ps.evaluate, wide())
    yield "compare", partial(ps.compare, files.corpus, files.other_corpus, vectors=wide())


def _parsing(folder):
    for name in PARSERS.names:
        trees = DATA / "treebanks" / ("sentiment-train.txt" if name == "sentiment" else "wsj-train.mrg")
        yield name, partial(ps.train_parser, name, trees, output=folder / f"{name}.parser")
    parser, sentences = ps.load_parser(), inputs("small").sentences.read_text("utf-8").split()
    longest = [np.resize(sentences, 150).tolist()] * 200
    yield "parse", lambda progress: deque(parser.parse_all(longest, progress, rated=True), 0)
    yield "score", partial(ps.evaluate, parser, DATA / "treebanks/gum-dev.ptb")
    yield "find", partial(ps.find, [unpacked("treebanks/craft-train.tree.xz")] * 2, "NP=n << (PP >> =n)")


def _files(folder):
    for shape in ((100_000, DIMENSIONS), (2_000_000, 20)):
        space = ps.load(made_up_space(*shape))
        for ending in ("space", "bin", "txt", "tsv"):
            path = folder / f"{shape[0]}x{shape[1]}.{ending}"
            yield f"save {path.name}", partial(ps.save, space, path)
            yield f"open {path.name}", partial(ps.load, path)
            path.unlink(missing_ok=True)


bench_trainers, bench_views = partial(measure, _trainers), partial(measure, _views)
bench_parsing, bench_files = partial(measure, _parsing), partial(measure, _files)
