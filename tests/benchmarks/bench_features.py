"""Each everyday job through the library, the command line and the window, on inputs that tuned nothing.

Every run is a new process with an empty library. The library's time and its peer's leave out the import
statements. The command's and its peer's are the whole process. The window's runs from click to result.
"""

import lzma
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import SCRATCH, command, in_new_process, report, unpacked
from real_data import DATA

ANALOGIES = DATA / "ratings" / "questions-words.txt"
TRAINING = {"dimensions": 100, "epochs": 5, "min_count": 5}
SETS = [word for name, value in TRAINING.items() for word in ("--set", f"{name}={value}")]


@dataclass(frozen=True)
class Inputs:
    corpus: Path
    vectors: Path
    sentences: Path
    mapped: int


@dataclass(frozen=True)
class Feature:
    """`library` and `peer` are imports, then the code to time. `window` prepares, and gives the action."""

    library: tuple[str, str]
    command: Callable
    window: Callable
    peer: tuple[str, str] | None = None


def inputs(size):
    lines, sentence_count, mapped = {"small": (5_000, 20, 1_000), "large": (None, 1_000, 10_000)}[size]
    made = Inputs(*(SCRATCH / f"features-{size}.{ending}" for ending in ("txt", "vec", "sentences")), mapped)
    if not made.vectors.exists():
        text = unpacked("corpora/enwiki-3.txt.xz").read_bytes()
        made.corpus.write_bytes(b"".join(text.splitlines(keepends=True)[:lines]))
        with lzma.open(DATA / "dependencies" / "ewt-dev.conllu.xz", "rt") as treebank:
            blocks = treebank.read().split("\n\n")[:sentence_count]
        rows = [[line.split("\t") for line in block.splitlines()] for block in blocks]
        sentences = [" ".join(row[1] for row in block if row[0].isdigit()) for block in rows]
        made.sentences.write_text("\n".join(sentences), "utf-8")
        command("train", "skipgram", made.corpus, "-o", made.vectors, *SETS, "--set", "phrases=0")
    return made


def on_tab(driver, files, name):
    driver.open(files.vectors)
    tab = driver.tab(name)
    driver.settle()
    return tab


def train_by_clicks(driver, files):
    driver.open(files.corpus)
    setup = driver.tab("train").setup
    for name, value in TRAINING.items():
        driver.type(setup.form.editors[name], str(value))
    driver.settle()
    return lambda: driver.click(setup.start)


def compose_by_typing(driver, files):
    tab = on_tab(driver, files, "compose")
    return lambda: driver.type(driver.field(tab), "new music")


def map_by_clicks(driver, files):
    model = on_tab(driver, files, "explore").model
    model.change(projection="tsne")
    model.set_projection_settings(model.projection_settings.updated({"words": files.mapped}))
    driver.settle()
    return lambda: driver.click_button("All words")


def evaluate_by_clicks(driver, files):
    on_tab(driver, files, "evaluate")
    return lambda: driver.window.open_files([ANALOGIES])


def parse_by_typing(driver, files):
    """The tab parses the sentence that it shows, so this is the longest one."""
    tab = driver.tab("parse")
    driver.settle()
    return lambda: driver.type(tab.field, max(files.sentences.read_text("utf-8").splitlines(), key=len))


OURS = "from phrasescope import load, save"
GENSIM = "from gensim.models import KeyedVectors, Word2Vec; load = KeyedVectors.load_word2vec_format"
FEATURES = {
    "train": Feature(
        (
            f"{OURS}; from phrasescope.training.run import train, TrainingData\n"
            "from phrasescope.training.methods.word2vec import SKIPGRAM",
            f"save(train(SKIPGRAM, TrainingData([corpus]), SKIPGRAM.settings(**{TRAINING})), 'out.space')",
        ),
        lambda files: ["train", "skipgram", files.corpus, "-o", "out.space", "-f", *SETS],
        train_by_clicks,
        (GENSIM, "Word2Vec(corpus_file=corpus, sg=1, vector_size=100, epochs=5, workers=2).wv.save('out')"),
    ),
    "neighbours": Feature(
        (OURS, "load(vectors).neighbours('music')"),
        lambda files: ["neighbours", files.vectors, "music"],
        lambda driver, files: lambda: driver.window.open_files([files.vectors]),
        (GENSIM, "load(vectors).most_similar('music')"),
    ),
    "compose": Feature(
        (
            f"{OURS}; from phrasescope.composition.composer import make_composer\n"
            "from phrasescope.composition.comparison import compare_operators",
            "compare_operators([make_composer(load(vectors), 'dilation')], ('new', 'music'), k=10)",
        ),
        lambda files: ["compose", files.vectors, "new music", "--operator", "dilation"],
        compose_by_typing,
    ),
    "tsne": Feature(
        (
            f"{OURS}; from phrasescope.projection.projections import project",
            "project(load(vectors, limit=mapped), 'tsne', {})",
        ),
        lambda files: [
            "project",
            files.vectors,
            "--method=tsne",
            f"--limit={files.mapped}",
            "-fo",
            "out.tsv",
        ],
        map_by_clicks,
        (
            f"{GENSIM}; from openTSNE import TSNE",
            "TSNE(n_jobs=2).fit(load(vectors, limit=mapped).get_normed_vectors())",
        ),
    ),
    "analogies": Feature(
        (
            f"{OURS}; from phrasescope.evaluation.tasks import evaluate",
            f"evaluate(load(vectors), {str(ANALOGIES)!r})",
        ),
        lambda files: ["evaluate", files.vectors, ANALOGIES],
        evaluate_by_clicks,
        (GENSIM, f"load(vectors).evaluate_word_analogies({str(ANALOGIES)!r})"),
    ),
    "parse": Feature(
        (
            "from phrasescope.parsing.storage import load_parser",
            "list(load_parser('starter').parse_all([line.split() for line in open(sentences)]))",
        ),
        lambda files: ["parse", "starter", files.sentences, "--tokenized"],
        parse_by_typing,
    ),
}


def isolated(*arguments, **environment):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        return in_new_process(
            *arguments, environment={"PHRASESCOPE_HOME": folder, "PYTHONPATH": path} | environment
        )


def in_python(code, files):
    names = "; ".join(f"{name} = {v if name == 'mapped' else str(v)!r}" for name, v in vars(files).items())
    program = (
        f"import time; {code[0]}\n{names}\nt = time.perf_counter(); {code[1]}\nprint(time.perf_counter() - t)"
    )
    whole, megabytes, output = isolated("-c", program)
    return float(output), megabytes, whole


def act_in_window(name, size):
    from benchmarks.explore_window import Watch, real_window

    with real_window() as driver:
        act = FEATURES[name].window(driver, inputs(size))
        with Watch() as watch:
            act()
            driver.settle()
        print(watch.seconds, watch.longest_pause)


def measure(size):
    files = inputs(size)
    for name, feature in FEATURES.items():
        arguments = ["-m", "phrasescope_app", *feature.command(files)]
        isolated("-m", "phrasescope_app", *feature.command(inputs("small")))
        peer, peer_megabytes, peer_whole = in_python(feature.peer, files) if feature.peer else (None, 0, None)
        seconds, megabytes, _ = in_python(feature.library, files)
        report(f"{name}, library", seconds, peer, "peer", MB=round(megabytes), peer_MB=round(peer_megabytes))
        seconds, megabytes, _ = isolated(*arguments)
        report(f"{name}, command", seconds, peer_whole, "peer", MB=round(megabytes))
        _, megabytes, output = isolated("-c", f"from {__name__} import *; act_in_window({name!r}, {size!r})")
        seconds, pause = map(float, output.split())
        report(f"{name}, window", seconds, MB=round(megabytes), longest_pause_ms=round(1000 * pause))


def bench_small():
    measure("small")


def bench_large():
    measure("large")


def bench_first_use():
    """What compiling adds, once, to each command."""
    for name, feature in FEATURES.items():
        arguments = ["-m", "phrasescope_app", *feature.command(inputs("small"))]
        with tempfile.TemporaryDirectory() as cache:
            first, second = (isolated(*arguments, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
        report(f"{name}, compiling", first - second)
