"""Every feature three ways, and its peer. A new trainer, parser or projection joins by itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import phrasescope as ps
from benchmarks.features import clicks
from benchmarks.features.inputs import inputs, training_data
from phrasescope.parsing.methods import PARSERS
from phrasescope.projection.projections import PROJECTIONS
from phrasescope.training.table import TRAINERS
from real_data import DATA


@dataclass(frozen=True)
class Program:
    imports: str
    timed: str


@dataclass(frozen=True)
class Feature:
    library: Program
    command: Sequence
    window: Callable | None = None
    peer: Program | None = None


def ours(timed):
    """The functions are named here, since `phrasescope` imports each one's module when it is first used."""
    names = {name for name in ps.__all__ if re.search(rf"(?<![.\w]){name}\(", timed)}
    return Program(f"from phrasescope import {', '.join(sorted(names))}", timed)


def gensim(timed, imports=""):
    own = "from gensim.models import KeyedVectors, Word2Vec\nload = KeyedVectors.load_word2vec_format"
    return Program(f"{own}\n{imports}", timed)


def quoted(path):
    return repr(str(path))


def as_options(settings):
    return [f"--set={name}={value}" for name, value in settings.items()]


def features(size):
    files = inputs(size)
    families = _files, _operators, _maps, _evidence, _evaluations, _parsing, _trainers, _parser_trainers
    return {name: feature for family in families for name, feature in family(files)}


def _files(files):
    for space, word in (("starter", "music"), ("starter-zh", "音乐")):
        yield (
            f"query-{space}",
            Feature(ours(f"load({space!r}).neighbours({word!r})"), ["neighbours", space, word]),
        )
    for name, path in (("text", files.text_vectors), ("binary", files.binary_vectors)):
        yield (
            f"open-{name}",
            Feature(
                ours(f"load({quoted(path)}).neighbours('music')"),
                ["neighbours", path, "music"],
                partial(clicks.open_vectors, path=path),
                gensim(f"load({quoted(path)}, binary={name == 'binary'}).most_similar('music')"),
            ),
        )
    path = files.binary_vectors
    yield (
        "write-text",
        Feature(
            ours(f"save(load({quoted(path)}), 'out.txt')"),
            ["convert", path, "out.txt"],
            partial(clicks.save_vectors, space=path, name="out.txt"),
            gensim(f"load({quoted(path)}, binary=True).save_word2vec_format('out.txt')"),
        ),
    )


def _operators(files):
    """One that needs no fit, one fitted by regression, and the slowest to fit."""
    for name in ("additive", "lexical-function", "quadratic"):
        yield (
            f"compose-{name}",
            Feature(
                ours(f"compose({quoted(files.space)}, 'new music', {name!r}).neighbours()"),
                ["compose", files.space, "new music", f"--operator={name}"],
                partial(clicks.compose, space=files.space, phrase="new music", operator=name),
            ),
        )
    yield (
        "compose-list",
        Feature(
            ours(f"save(compose_all('starter', {quoted(files.phrases)}).table('neighbours'), 'out.csv')"),
            ["compose", "starter", "--phrases", files.phrases, "--table=neighbours", "-o", "out.csv"],
            partial(clicks.compose_list, phrases=files.phrases),
        ),
    )


def _evidence(files):
    corpora = files.corpus, files.other_corpus
    yield (
        "passages",
        Feature(
            ours(f"str(passages({quoted(files.corpus)}, 'music'))"),
            ["passages", files.corpus, "music"],
            partial(clicks.passages, corpus=files.corpus, word="music"),
        ),
    )
    yield (
        "compare",
        Feature(
            ours(f"compare({', '.join(map(quoted, corpora))})"),
            ["compare", *corpora],
            partial(clicks.compare, corpora=corpora),
        ),
    )


# Several times as fast as openTSNE's defaults, and keeps as many neighbours.
_QUICK_TSNE = (
    "TSNE(perplexity=10, neighbors='exact', negative_gradient_method='bh', theta=1, "
    "early_exaggeration_iter=75, n_iter=200, n_jobs=2).fit"
)


def _maps(files):
    path, words = files.binary_vectors, files.mapped
    peers = {
        "pca": ("from sklearn.decomposition import PCA", "PCA(2).fit_transform"),
        # openTSNE imports pynndescent wherever it is installed, and waits while that compiles.
        "tsne": ("import sys; sys.modules['pynndescent'] = None; from openTSNE import TSNE", _QUICK_TSNE),
        "umap": ("from umap import UMAP", "UMAP(metric='cosine').fit_transform"),
    }
    for projection in PROJECTIONS:
        name, (imports, call) = projection.name, peers.get(projection.name, (None, None))
        settings = {"words": words} if projection.settles else {}
        if name == "axes":
            settings = {"x": "music - war", "y": "city"}
        points = f"load({quoted(path)}, binary=True, limit={words}).get_normed_vectors()"
        yield (
            f"map-{name}",
            Feature(
                ours(f"project({quoted(path)}, {name!r}, limit={words}, **{settings})"),
                [
                    "project",
                    path,
                    f"--method={name}",
                    f"--limit={words}",
                    "-o",
                    "out.tsv",
                    *as_options(settings),
                ],
                partial(clicks.draw_map, space=path, projection=name, settings=settings),
                call and gensim(f"{call}({points})", imports),
            ),
        )


def _evaluations(files):
    jobs = {
        "word-pairs": (files.text_vectors, files.word_pairs, "evaluate_word_pairs({}, delimiter=None)"),
        "analogies": (
            files.text_vectors,
            DATA / "ratings/questions-words.txt",
            "evaluate_word_analogies({})",
        ),
        "phrases": (files.space, DATA / "ratings/mitchell-lapata-2010.txt", None),
    }
    for name, (space, data, call) in jobs.items():
        yield (
            f"evaluate-{name}",
            Feature(
                ours(f"evaluate(load({quoted(space)}), {quoted(data)})"),
                ["evaluate", space, data],
                partial(clicks.evaluate, space=space, data=data),
                call and gensim(f"load({quoted(space)}).{call.format(quoted(data))}"),
            ),
        )


def _parsing(files):
    yield (
        "evaluate-parser",
        Feature(
            ours(f"evaluate(load_parser('starter'), {quoted(files.treebank)})"),
            ["evaluate", "starter", files.treebank],
            partial(clicks.score_parser, treebank=files.treebank),
        ),
    )
    yield (
        "parse",
        Feature(
            ours(
                f"list(load_parser('starter').parse_all([*map(str.split, open({quoted(files.sentences)}))]))",
            ),
            ["parse", "starter", files.sentences, "--tokenized"],
            partial(clicks.parse, sentences=files.sentences),
        ),
    )
    pattern = "VP < (PP < (IN < with))"
    yield (
        "find",
        Feature(
            ours(f"list(find({quoted(files.treebank)}, {pattern!r}))"),
            ["find", files.treebank, pattern],
            partial(clicks.find, treebank=files.treebank, pattern=pattern),
        ),
    )


_WORD2VEC = "Word2Vec(corpus_file={}, sg={}, vector_size=100, epochs=5, workers=2).wv.save('out')"
_BESIDE_PEER = {"dimensions": 100, "epochs": 5, "min_count": 5}
# One pass shows their speed, and all their passes would take many minutes.
_ONE_EPOCH = {"nnlm", "ranking", "sswe", "syngcn", "deps", "multisense", "glove"}


def _trainers(files):
    corpus = quoted(files.corpus)
    peers = {
        "skipgram": gensim(_WORD2VEC.format(corpus, 1)),
        "cbow": gensim(_WORD2VEC.format(corpus, 0)),
        "lsa": Program("from benchmarks.peers import gensim_lsa", f"gensim_lsa({corpus}, 'out')"),
    }
    for trainer in TRAINERS:
        if trainer.name in ("distil", "join"):  # These start from models: see bench_encoders.
            continue
        name, paths = trainer.name, training_data(files, trainer)
        base = files.binary_vectors if trainer.needs_base else None
        settings = _BESIDE_PEER if name in peers else {"epochs": 1} if name in _ONE_EPOCH else {}
        given = f"{name!r}, *{list(map(str, paths))}, base={base and quoted(base)}"
        yield (
            f"train-{name}",
            Feature(
                ours(f"train({given}, output='out.space', overwrite=True, **{settings})"),
                [
                    "train",
                    name,
                    *paths,
                    "-o",
                    "out.space",
                    *as_options(settings),
                    *[f"--from={base}"] * bool(base),
                ],
                partial(clicks.train, method=name, paths=paths, base=base, settings=settings),
                peers.get(name),
            ),
        )


def _parser_trainers(files):
    for method in PARSERS:
        name, treebank = method.name, files.labelled if method.name == "sentiment" else files.treebank
        settings = {key: 1 for key in method.settings().values() if key.endswith("epochs")}
        yield (
            f"train-parser-{name}",
            Feature(
                ours(f"save(train_parser({name!r}, {quoted(treebank)}, **{settings}), 'out.parser')"),
                ["train-parser", name, treebank, "-o", "out.parser", *as_options(settings)],
                partial(clicks.train_parser, method=name, treebank=treebank, settings=settings),
            ),
        )
