"""Try it: each method beside a baseline on public data, with a verdict that is measured on the spot."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from phrasescope.evaluation import contests
from phrasescope.files import replacing
from phrasescope.library.downloads import Offer, download, downloaded_entry, find_offer
from phrasescope.library.entries import Entry, Library, Origin
from phrasescope.parsing import methods
from phrasescope.parsing.methods import PARSERS
from phrasescope.parsing.storage import load_parser, save_parser
from phrasescope.parsing.trees.treebank import read_treebank
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind, Source
from phrasescope.reading.vectors import load
from phrasescope.reading.vectors.native import write_native
from phrasescope.settings import Value
from phrasescope.training.parser_run import train_parser_and_save
from phrasescope.training.run import train_and_save
from phrasescope.training.table import TRAINERS
from phrasescope.training.trainer import TrainingData

STARTER = "starter"
_PENN, _HELD_OUT = "penn-sample", "Penn Treebank sample, held out"


@dataclass(frozen=True)
class Run:
    """`inputs` are downloads, as `NAME` or `NAME/PART`, or other runs. `seconds` is for two cores."""

    method: str
    inputs: tuple["str | Run", ...]
    seconds: float
    settings: Mapping[str, Value] = field(default_factory=dict)
    base: "Run | str | None" = None
    #: What sets it apart from the method's own trial.
    variant: str = ""

    @property
    def label(self) -> str:
        return f"{self.method} {self.variant}".strip()

    @property
    def name(self) -> str:
        """In the library, where later trials find it."""
        return f"Trial · {self.label}"


@dataclass(frozen=True)
class Trial:
    """`view` is where to look afterwards, at `query`. The contest's own files are `tested_on`."""

    run: Run
    baseline: Run | str
    shows: str
    about: str
    tested_on: tuple[str, ...] = ("wordsim-353",)
    contest: Callable[[Sequence[Any], Sequence[Source], Progress], contests.Contest] = contests.ratings
    view: str = "scores"
    query: str = ""
    #: A forecast for the contest.
    seconds: float = 3
    #: If the baseline's own name would mislead.
    baseline_name: str = ""

    @property
    def title(self) -> str:
        return (PARSERS if self.run.method in PARSERS else TRAINERS)[self.run.method].title

    @property
    def baseline_label(self) -> str:
        return self.baseline_name or (
            self.baseline if isinstance(self.baseline, str) else self.baseline.label
        )


def _on_text8(method: str, seconds: float, **settings: Value) -> Run:
    return Run(method, ("text8",), seconds, {"phrases": 0, **settings})


def _on_wordnet(method: str, seconds: float, about: str) -> Trial:
    about += " SimLex asks for similarity, not association. WordNet lists some of its pairs."
    run = Run(method, ("wordnet",), seconds, base=STARTER)
    return Trial(run, STARTER, "What a lexicon adds", about, ("simlex-999",))


_SKIPGRAM = _on_text8("skipgram", 10, dimensions=100)
_CBOW = _on_text8("cbow", 10, dimensions=100)
_GLOVE = _on_text8("glove", 30, dimensions=100)
_SVD = _on_text8("ppmi-svd", 15, dimensions=100)
_PPMI, _HAL, _ONE_HOT = _on_text8("ppmi", 4), _on_text8("hal", 3), _on_text8("one-hot", 1)
_NNLM = _on_text8("nnlm", 60, epochs=1)
_REVIEWS = "sentiment-sentences/train", "sentiment-sentences/test"
_SSWE = Run("sswe", _REVIEWS[:1], 6)
_WINDOWS = Run("cbow", ("ewt-train",), 3, {"dimensions": 100, "phrases": 0}, variant="on the same text")
_SENSES = Run("multisense", ("comtrans",), 10)
_DISTIL = Run("distil", ("minilm",), 15, {"phrases": 0})
_PCFG, _RNN = Run("pcfg", (_PENN,), 13), Run("rnn", (_PENN,), 17)
_TREES = tuple(f"sentiment-treebank/{part}" for part in ("train", "dev", "test"))

_sentiment = partial(Trial, tested_on=_REVIEWS, contest=contests.polarity, view="compare", query="bad")
_syntax = partial(Trial, tested_on=(), contest=contests.word_classes, view="compare", query="said")
_parsing = partial(Trial, tested_on=(_HELD_OUT,), contest=contests.brackets, view="parsers", seconds=5)

_TRIALS = (
    Trial(_SKIPGRAM, _SVD, "Similar words", "Predicting contexts, against counting them.", ("simlex-999",)),
    Trial(_CBOW, _PPMI, "Related words", "Predicting a word from its context, against counting contexts."),
    Trial(_GLOVE, _HAL, "Related words", "Vectors fitted to the logarithms of counts, against plain counts."),
    Trial(_SVD, _PPMI, "Related words", "A hundred strong directions, against the whole sparse matrix."),
    Trial(
        _on_text8("lsa", 6, dimensions=100, document="passage"),
        _HAL,
        "Topics",
        "Shared passages, against shared neighbours.",
    ),
    Trial(_PPMI, _HAL, "Related words", "Counts weighed by how surprising they are, against plain counts."),
    Trial(
        _on_text8("ratio", 4),
        _SKIPGRAM,
        "Multiplying vectors",
        "Phrases made by multiplication, in a space whose dimensions are contexts and in a dense one.",
        ("mitchell-lapata",),
    ),
    Trial(_HAL, _ONE_HOT, "Related words", "Plain counts of neighbours, against knowing nothing."),
    Trial(_ONE_HOT, _HAL, "Why the rest exist", "No word resembles another, so even plain counts do more."),
    Trial(
        _NNLM,
        replace(
            _NNLM, seconds=35, settings={**_NNLM.settings, "window": 1}, variant="with one word of context"
        ),
        "The next word",
        "Predicting from several words, against predicting from the last alone.",
        (),
        contests.perplexity,
        "compare",
        "nuclear",
    ),
    _syntax(
        _on_text8("ranking", 35, epochs=2),
        _SKIPGRAM,
        "Parts of speech",
        "A network that sees the order of a window, against a bag of words.",
    ),
    _sentiment(
        _SSWE,
        replace(_SSWE, settings={"sentiment": 0}, variant="without labels"),
        "Good apart from bad",
        "The same network on the same film reviews, with their labels and without.",
    ),
    _sentiment(
        Run("reembed", _REVIEWS[:1], 6, base=_SKIPGRAM),
        _SKIPGRAM,
        "Good apart from bad",
        "Skip-gram, before and after labelled film reviews move its words.",
    ),
    _syntax(
        Run("syngcn", ("ewt-train",), 5),
        _WINDOWS,
        "Gates on a parse's arcs",
        "Neighbours in the parse, against neighbours in the line. Gates shows which arcs it listens to.",
        view="gates",
    ),
    _syntax(
        Run("deps", ("ewt-train",), 5, {"dimensions": 100}),
        _WINDOWS,
        "Parts of speech",
        "Neighbours in the parse, against neighbours in the line.",
    ),
    Trial(
        _SENSES,
        replace(_SENSES, settings={"parallel": False}, variant="without French"),
        "Senses of a word",
        "Senses found with a French translation, against those found from English alone.",
        ("comtrans",),
        contests.merged_nouns,
        "senses",
        "right",
        20,
    ),
    _on_wordnet("retrofit", 5, "The starter space, before and after synonyms draw together."),
    _on_wordnet("counterfit", 10, "The starter space, before and after antonyms are pushed apart."),
    _on_wordnet("semgcn", 15, "The starter space, before and after it learns from four relations."),
    Trial(_DISTIL, _SKIPGRAM, "Similar words", "A transformer's words, against a corpus's.", ("simlex-999",)),
    Trial(
        Run("join", (_SKIPGRAM, _DISTIL), 3),
        _SKIPGRAM,
        "Related words",
        "A corpus's vectors joined with a transformer's, against the corpus's alone.",
    ),
    Trial(
        Run("centre", (), 6, {"components": 2}, "glove-100"),
        "glove-100",
        "Related words",
        "The published GloVe vectors, before and after they lose their mean and two strongest directions.",
        seconds=8,
    ),
    Trial(
        Run("a-la-carte", ("text8",), 3, base=_SKIPGRAM),
        _SKIPGRAM,
        "A phrase's own vector",
        "A phrase placed by its contexts (Observed), beside the sum of its words (Additive).",
        ("wordnet",),
        contests.phrase_synonyms,
        "compose",
        "box office",
        baseline_name="additive",
    ),
    _parsing(Run("cvg", (_PENN,), 120), _PCFG, "Trees", "A grammar with word vectors, against one without."),
    _parsing(_PCFG, _RNN, "Trees", "The best tree under counted rules, against a network's greedy merges."),
    _parsing(
        _RNN,
        replace(_RNN, seconds=12, settings={"context": False}, variant="without context"),
        "Trees",
        "Merges that see the words on either side, against merges that do not.",
    ),
    _parsing(
        Run("su-rnn", (_PENN,), 60),
        _RNN,
        "Trees",
        "Untied matrices and a beam, against one matrix and greedy merges. The beam does most of the work.",
    ),
    Trial(
        Run("sentiment", _TREES[:2], 40),
        STARTER,
        "Sentiment trees",
        "Sentiment composed node by node, against a classifier on the mean of the starter's word vectors.",
        _TREES[::2],
        contests.polarity,
        "tree",
        "The plot is not very good, but the actors are wonderful.",
        baseline_name="mean vectors",
    ),
)
TRIALS = {trial.run.method: trial for trial in _TRIALS}


class Needs(NamedTuple):
    """What a trial has yet to do, given what the library holds."""

    downloads: list[Offer]
    seconds: float


class Outcome(NamedTuple):
    entry: Entry
    baseline: Entry
    tested_on: list[Entry]
    verdict: str


def needs(trial: Trial, entries: Sequence[Entry]) -> Needs:
    missing = list(_missing([trial.run, trial.baseline, *trial.tested_on], entries))
    offers = {_offer(each)[0].name: _offer(each)[0] for each in missing if isinstance(each, str)}
    runs = {each.name: each.seconds for each in missing if isinstance(each, Run)}
    return Needs(list(offers.values()), 10 * math.ceil((trial.seconds + sum(runs.values())) / 10))


def run_trial(trial: Trial, library: Library, progress: Progress) -> Outcome:
    """All downloads come first, so that a dead link wastes no training. What is made stays in the library."""
    wanted = [trial.run, trial.baseline, *trial.tested_on]
    files = [_offer(each) for each in _missing(wanted, library.entries()) if isinstance(each, str)]
    for offer in {offer.name: offer for offer, _ in files}.values():
        parts = [part for other, part in files if other.name == offer.name and part]
        download(offer, library, parts, progress)
    own, baseline, *tested_on = (_made(each, library, progress) for each in wanted)
    models = [
        load_parser(each.path) if each.kind is Kind.PARSER else load(each.path, progress)
        for each in (own, baseline)
    ]
    progress.stage("Scoring both")
    contest = trial.contest(models, [each.source for each in tested_on], progress)
    return Outcome(own, baseline, tested_on, contest.verdict(trial.run.label, trial.baseline_label))


def _offer(wanted: str) -> tuple[Offer, str]:
    name, _, part = wanted.partition("/")
    offer = find_offer(name)
    return offer, part or next(iter(offer.chosen_parts()), "")


def _found(wanted: Run | str, entries: Sequence[Entry]) -> Entry | None:
    if wanted == STARTER:
        return next(entry for entry in entries if entry.id == STARTER)
    if isinstance(wanted, str) and wanted != _HELD_OUT:
        return downloaded_entry(*_offer(wanted), entries)
    name = wanted if isinstance(wanted, str) else wanted.name
    return next((e for e in entries if (e.name, e.origin) == (name, Origin.OWNED) and e.path.exists()), None)


def _missing(wanted: Sequence[Run | str | None], entries: Sequence[Entry]) -> Iterator[Run | str]:
    for each in wanted:
        if each and not _found(each, entries):
            if isinstance(each, Run):
                yield from _missing([*each.inputs, each.base], entries)
            yield from _missing([_PENN], entries) if each == _HELD_OUT else [each]


def _made(wanted: Run | str, library: Library, progress: Progress) -> Entry:
    if entry := _found(wanted, library.entries()):
        return entry
    if isinstance(wanted, str):
        trees = read_treebank(_made(_PENN, library, progress).path, progress)

        def write(path: Path) -> None:
            with replacing(path) as temporary:
                temporary.write_text("".join(f"{tree}\n" for tree in trees[_cut(trees) :]), "utf-8")

        return library.keep(_HELD_OUT, Kind.TREEBANK, ".mrg", write)
    inputs = [_made(each, library, progress) for each in wanted.inputs]
    train = _train_parser if wanted.method in PARSERS else _train_space
    return library.update(replace(train(wanted, inputs, library, progress), summary="Made by Try it"))


def _cut(trees: Sequence[object]) -> int:
    """The last tenth is held out: whole articles, which share no sentences with the rest."""
    return len(trees) * 9 // 10


def _train_space(run: Run, inputs: Sequence[Entry], library: Library, progress: Progress) -> Entry:
    trainer, base = TRAINERS[run.method], run.base and _made(run.base, library, progress)
    data = TrainingData([each.source for each in inputs if each.kind is not Kind.ENCODER])
    if isinstance(base, Entry):
        data = data.starting_from(
            load(base.path, progress), STARTER if run.base == STARTER else str(base.path)
        )

    def keep(space: Any) -> Entry:
        return library.keep(run.name, Kind.SPACE, ".space", partial(write_native, space, progress=progress))

    return train_and_save(trainer, data, trainer.settings().updated(run.settings), keep, progress)[1]


def _train_parser(run: Run, inputs: Sequence[Entry], library: Library, progress: Progress) -> Entry:
    method = PARSERS[run.method]
    trees, *dev = (read_treebank(each.path, progress) for each in inputs)
    space = load(STARTER) if method.needs_vectors else None
    taught = trees if dev else trees[: _cut(trees)]
    data = methods.TrainingData(taught, space, dev[0] if dev else (), (inputs[0].name,))

    def keep(parser: Any) -> Entry:
        return library.keep(run.name, Kind.PARSER, ".parser", partial(save_parser, parser))

    settings = method.settings().updated(run.settings)
    return train_parser_and_save(run.method, data, settings, keep, progress, library.folder)
