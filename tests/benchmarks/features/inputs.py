"""A small and a large input for every kind of job. They are made once, and kept between runs."""

import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.harness import SCRATCH, command, unpacked
from phrasescope import Space, load, save
from real_data import DATA


@dataclass(frozen=True)
class Inputs:
    corpus: Path
    parallel: Path
    dependencies: Path
    labelled: Path
    treebank: Path
    sentences: Path
    space: Path
    text_vectors: Path
    binary_vectors: Path
    word_pairs: Path
    mapped: int


@cache
def inputs(size):
    def either(small, large):
        return {"small": small, "large": large}[size]

    def kept(ending):
        return SCRATCH / f"features-{size}.{ending}"

    files = Inputs(
        corpus=kept("txt"),
        parallel=kept("parallel.txt"),
        dependencies=unpacked(f"dependencies/{either('ewt-train', 'enwiki-parsed')}.conllu.xz"),
        labelled=DATA / f"treebanks/sentiment-{either('dev', 'train')}.txt",
        treebank=DATA / f"treebanks/gum-{either('dev', 'train')}.ptb",
        sentences=kept("sentences"),
        space=kept("space"),
        text_vectors=kept("vec"),
        binary_vectors=kept("bin"),
        word_pairs=DATA / "ratings" / either("wordsim353.tsv", "men-3k.txt"),
        mapped=either(1_000, 10_000),
    )
    if not files.binary_vectors.exists():
        _copy_lines("corpora/enwiki-3.txt.xz", files.corpus, either(5_000, None))
        _copy_lines("corpora/europarl-en-fr.txt.xz", files.parallel, either(3_000, None))
        files.sentences.write_text("\n".join(_web_sentences()[: either(20, 1_000)]), "utf-8")
        command("train", "skipgram", files.corpus, "-fo", files.space, "--set=dimensions=100")
        space = load(files.space)
        words_alone = Space(space.words, space.vectors)
        save(words_alone, files.text_vectors)
        save(words_alone, files.binary_vectors)
    return files


def _copy_lines(name, target, count):
    target.write_bytes(b"".join(unpacked(name).read_bytes().splitlines(keepends=True)[:count]))


def _web_sentences():
    with lzma.open(DATA / "dependencies/ewt-dev.conllu.xz", "rt") as treebank:
        blocks = [
            [line.split("\t") for line in block.splitlines()] for block in treebank.read().split("\n\n")
        ]
    return [" ".join(row[1] for row in block if row[0].isdigit()) for block in blocks]
