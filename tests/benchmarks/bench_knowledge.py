"""Spaces from syntax and from lexicons, senses, and the comparison of two spaces."""

import lzma
import os
from collections import Counter
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from scipy.stats import spearmanr

from benchmarks.harness import SCRATCH, command, report, timed, unpacked
from phrasescope import Progress, load
from phrasescope.arrays import cosine
from phrasescope.evaluation.contests import pseudo_word_indices, pseudo_words
from phrasescope.projection.two_spaces import compare_spaces
from phrasescope.spaces.senses import Senses
from phrasescope.training.lexicon import (
    COUNTERFIT,
    RETROFIT,
    LexiconSettings,
    graph_of,
    read_graph,
)
from phrasescope.training.multisense.alignment import ITERATIONS, Aligner
from phrasescope.training.multisense.mixture import MultisenseSettings
from phrasescope.training.multisense.model import read_languages, train_multisense
from phrasescope.training.run import train
from phrasescope.training.semgcn import SEMGCN, SemGcnSettings, train_semgcn
from phrasescope.training.syntax.parsed import SyntaxSettings, read_parsed
from phrasescope.training.trainer import TrainingData
from phrasescope.training.word2vec.model import Word2VecSettings, train_word2vec
from real_data import DATA


def ratings(name, column=2):
    rows = [line.lower().split() for line in (DATA / "ratings" / name).read_text().splitlines()]
    return [(row[0], row[1], float(row[column])) for row in rows if row and row[0] != "word1"]


def scores(space):
    """Settings were chosen on the odd-numbered pairs of SimLex and MEN, so the even ones are given too."""
    simlex, men = ratings("SimLex-999.txt", 3), ratings("men-3k.txt")
    sets = {"SimLex": simlex, "SimLex-even": simlex[1::2], "MEN": men, "MEN-even": men[1::2]}
    sets |= {f"WordSim-{part}": ratings(f"wordsim353-{part}.txt") for part in ("sim", "rel")}
    found = {}
    for name, pairs in sets.items():
        known = [
            (space.index[a], space.index[b], rating) for a, b, rating in pairs if a in space and b in space
        ]
        first, second, human = zip(*known, strict=True)
        found[name] = round(spearmanr(cosine(space.rows(first), space.rows(second)), human)[0], 3)
    return found


def bench_syntax():
    path, output = unpacked("dependencies/enwiki-parsed.conllu.xz"), SCRATCH / "syntax.space"
    seconds, parsed = timed(lambda: read_parsed([path], SyntaxSettings()))
    report("read CoNLL-U", seconds, tokens=parsed.corpus.token_count)
    same_tokens = SimpleNamespace(corpus=lambda *_: parsed.corpus)
    for seed in (1, 2, 3):
        settings = Word2VecSettings(dimensions=100, epochs=5, seed=seed)
        seconds, space = timed(partial(train_word2vec, same_tokens, settings, Progress(), averaged=True))
        report(f"cbow on the same tokens, seed {seed}", seconds, **scores(space))
        for method in ("deps", "syngcn"):
            options = "--set=dimensions=100", "--set=epochs=5", f"--set=seed={seed}"
            seconds, peak, _ = command("train", method, path, "-fo", output, *options)
            report(f"{method}, whole command, seed {seed}", seconds, MB=peak, **scores(load(output)))


def bench_lexicons():
    base, lexicons = load(unpacked("vectors/glove-100k-50d.txt.xz")), sorted((DATA / "lexicons").iterdir())
    report("glove-100k-50d", 0, **scores(base))
    graph = read_graph(TrainingData(lexicons, base), LexiconSettings())
    rated = {(base.index.get(a), base.index.get(b)) for a, b, _ in ratings("SimLex-999.txt", 3)}
    unrated = {
        name: pairs[[(a, b) not in rated and (b, a) not in rated for a, b in pairs.tolist()]]
        for name, pairs in graph.pairs.items()
    }
    for trainer, module in (RETROFIT, "lexicon"), (COUNTERFIT, "lexicon"), (SEMGCN, "semgcn"):
        data, settings = TrainingData(lexicons, base), trainer.settings()
        with patch(f"phrasescope.training.{module}.read_graph", return_value=graph_of(base, unrated)):
            without = scores(train(trainer, data, settings))["SimLex"]
        seconds, space = timed(lambda: train(trainer, data, settings))  # noqa: B023
        report(trainer.name, seconds, **scores(space), **{"SimLex without its pairs": without})
    seconds, untrained = timed(lambda: train_semgcn(graph, SemGcnSettings(epochs=1, learning_rate=1e-6)))
    report("semgcn's layer before training", seconds, **scores(untrained))
    report("compare two spaces", timed(lambda: compare_spaces(base, space))[0])


def unambiguous_nouns():
    """Those with one sense in WordNet over all parts of speech, and no ending that a verb's form has."""
    wordnet, senses = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")), Counter()
    for part in "noun", "verb", "adj", "adv":
        for line in (wordnet / f"index.{part}").read_text().splitlines():
            if not line.startswith(" "):
                word, _, count, *_ = line.split()
                senses[word] += int(count) + (part != "noun")
    return {word for word, count in senses.items() if count == 1 and not word.endswith(("s", "ing", "ed"))}


def planted_run(title, sentences, translations, merged, **values):
    lines, settings = list(zip(sentences, translations, strict=True)), MultisenseSettings(**values)
    spaces = []

    def train_and_keep(*arguments):
        spaces.append(train_multisense(*arguments))
        return spaces[0]

    with patch("phrasescope.evaluation.contests.train_multisense", train_and_keep):
        seconds, indices = timed(lambda: pseudo_word_indices(lines, merged, settings, Progress()))
    space, plain = spaces[0], unambiguous_nouns()
    rows = [row for row, word in enumerate(space.words) if word in plain and space.counts[row] >= 40]
    split = np.isin(rows, space.attachment(Senses).owners).sum()
    figures = {"mean ARI": np.mean(indices), "median": np.median(indices)}
    report(title, seconds, pairs=len(indices), **figures, **{"unambiguous nouns": len(rows), "split": split})


def europarl():
    text = lzma.decompress((DATA / "corpora/europarl-en-fr.txt.xz").read_bytes()).decode().lower()
    return [line.split(" ||| ") for line in text.split("\n") if " ||| " in line]


def bench_senses():
    lines = europarl()
    sentences, tails = [own.split() for own, _ in lines], [foreign for _, foreign in lines]
    merged = pseudo_words(sentences, 150, 900)
    planted_run("Europarl with French", sentences, tails, merged)
    planted_run("Europarl alone", sentences, tails, merged, parallel=False)


def bench_senses_in_wikipedia():
    sentences = [line.split() for line in unpacked("corpora/enwiki-1.txt.xz").open(encoding="utf_8")]
    planted_run("Wikipedia alone", sentences, [""] * len(sentences), pseudo_words(sentences, 1000, 2000))


def bench_alignment():
    from nltk.translate import AlignedSent, IBMModel1

    lines, path = europarl()[:1000], SCRATCH / "aligned.txt"
    path.write_text("".join(f"{own} ||| {foreign}\n" for own, foreign in lines), "utf_8")
    settings = MultisenseSettings(min_count=1, split_punctuation=False)
    ours, _ = timed(lambda: Aligner(*read_languages(TrainingData([path]), settings)).links(), repeat=2)
    ways = [[AlignedSent(line[side].split(), line[1 - side].split()) for line in lines] for side in range(2)]
    report(
        "Model 1 both ways, 1,000 lines",
        ours,
        timed(lambda: [IBMModel1(way, ITERATIONS) for way in ways])[0],
        "NLTK",
    )
