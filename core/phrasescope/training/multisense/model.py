"""Senses after Upadhyay et al. (2017), learned in three stages.

Skip-gram gives every word a vector. Each word's uses are then clustered into senses, by
their contexts and their aligned foreign words. Last, each sense takes skip-gram steps weighted by its
posterior, and learns to be picked by the context alone. The output table stays fixed for those steps, which
keeps senses comparable with words.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from phrasescope.arrays import Floats, Ints, padded, padded_table, unit
from phrasescope.errors import SettingError
from phrasescope.limits import require_memory
from phrasescope.numerics.sampling import NegativeSampler
from phrasescope.numerics.threads import cancellable, map_on_threads, one_blas_thread
from phrasescope.progress import SILENT, Progress
from phrasescope.reading.corpora.files import read_files
from phrasescope.reading.corpora.opened import CorpusFile
from phrasescope.reading.corpora.tables import is_table
from phrasescope.reading.corpora.translations import (
    BARS,
    has_bars,
    language_columns,
    languages_differ,
    mixes_languages,
    one_side,
)
from phrasescope.reading.roles import Columns
from phrasescope.reading.source import Source
from phrasescope.spaces.senses import CONTEXT_PARTS, ContextModel, Senses
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import EncodedCorpus, Subsampler
from phrasescope.training.corpus.scanning import joined_text, scan
from phrasescope.training.epochs import run_epochs
from phrasescope.training.multisense.alignment import Aligner
from phrasescope.training.multisense.kernels import (
    Batch,
    SkipGram,
    Terms,
    learn_pickers,
    learn_vectors,
    read_contexts,
)
from phrasescope.training.multisense.mixture import Metric, Mixture, MultisenseSettings, rank_translations
from phrasescope.training.multisense.uses import Uses, by_word, sample_uses, spans
from phrasescope.training.settings import suited_epochs
from phrasescope.training.trainer import DataKind, Trainer, TrainingData, with_facts
from phrasescope.training.word2vec.model import Model, Word2VecSettings

# A sample of this many uses is enough to find a word's senses, and of this many to measure all contexts.
_USES_A_WORD, _METRIC_USES = 1000, 20_000
# The topic tells senses apart too, so their contexts reach this many times as far as skip-gram's window.
_REACH = 3
# Each pass over the corpus gathers this many bytes of uses, or more if it would take too many passes.
_PASS_BYTES, _MOST_PASSES = 50e6, 20
_BATCH_NUMBERS = 1 << 22
_LEARNING_PASSES = 5
_PICKER_RATE = 1.0
# A word with this share of the text has half the weight of a rare one in a context.
_COMMON_SHARE = 2e-3
_STATISTICS_WORDS = 20_000
_SKIPGRAM_SETTINGS = ("dimensions", "window", "negatives", "subsample", "learning_rate", "threads", "seed")
_FORMS = f"two files, two columns, or lines with {BARS} between the languages"


def train_multisense(data: TrainingData, settings: MultisenseSettings, progress: Progress) -> Space:
    corpus, foreign = read_languages(data, settings, progress)
    if foreign is not None:
        # One setting serves both languages, so what is recorded for it must hold for both.
        segmented = corpus.text.segmented | foreign.text.segmented
        corpus = replace(corpus, text=replace(corpus.text, segmented=segmented))
    finder = _SenseFinder(corpus, settings, progress)
    size = 4 * 5 * len(corpus.words) * (settings.dimensions + 8) + finder.memory
    require_memory(size, f"Training {len(corpus.words):,} words", "Lower dimensions, or raise sense_count.")
    links = None if foreign is None else Aligner(corpus, foreign, progress).links()
    shared = Word2VecSettings().updated({name: getattr(settings, name) for name in _SKIPGRAM_SETTINGS})
    skipgram = cancellable(progress, Model, corpus, None, shared, False)
    epochs = suited_epochs(settings.epochs, corpus.token_count)
    space = run_epochs(skipgram.sizes, skipgram.learn, skipgram.space, epochs, settings, progress)
    space = with_facts(space, {"parallel": foreign is not None})
    if not finder.samples.any():
        note = (
            f"No word occurs {2 * settings.sense_count:,} times, so none has two senses. Lower sense_count."
        )
        return replace(space, notes=(*space.notes, note))
    foreign_words = () if foreign is None else foreign.words
    senses = None if progress.stopping else finder.find(space, skipgram, links, foreign_words)
    if senses is None:
        return replace(space, notes=(*space.notes, "Training was stopped before it looked for senses."))
    if progress.stopping:
        space = replace(space, notes=(*space.notes, "Training was stopped, so rarer words may lack senses."))
    facts = {"words with several senses": len(np.unique(senses.owners))}
    if links is not None:
        facts["aligned tokens"] = int(np.count_nonzero(links >= 0))
    return with_facts(space, facts).attach(senses)


def context_model(space: Space, counts: Ints, window: int) -> ContextModel:
    """Whitening goes half the way, which tames the strongest directions without raising the noise."""
    weights = (_COMMON_SHARE / (_COMMON_SHARE + counts / counts.sum())).astype(np.float32)
    shares = (counts * weights)[:_STATISTICS_WORDS]
    vectors, shares = space.rows(np.arange(len(shares))), shares / shares.sum()
    centre = shares @ vectors
    variances, axes = np.linalg.eigh(((vectors - centre).T * shares) @ (vectors - centre))
    whitening = axes / (np.maximum(variances, 0) + 0.01 * variances.mean() + 1e-30) ** 0.25
    offset = shares @ unit((vectors - centre) @ whitening)
    centre, whitening, offset = (array.astype(np.float32) for array in (centre, whitening, offset))
    return ContextModel(centre, whitening, offset, weights, window)


class _SenseFinder:
    """`samples` has how many uses of each word it looks at: none of a word too rare for two senses."""

    def __init__(self, corpus: EncodedCorpus, settings: MultisenseSettings, progress: Progress) -> None:
        self._corpus, self._settings, self._progress = corpus, settings, progress
        self._reach = _REACH * settings.window
        most = max(_USES_A_WORD, 20 * settings.sense_count)
        self.samples = np.minimum(corpus.counts, most) * (corpus.counts >= 2 * settings.sense_count)
        use_bytes = 4 * (2 * self._reach + 1)
        self._pass_uses = max(_PASS_BYTES / use_bytes, self.samples.sum() / _MOST_PASSES)
        # A pass's uses are copied once, and so are the senses' vectors and pickers, at about two a word.
        found = 8 * (1 + CONTEXT_PARTS) * settings.dimensions * np.count_nonzero(self.samples)
        self.memory = 2 * int(self._pass_uses * use_bytes + found)

    def find(
        self, space: Space, skipgram: Model, links: Ints | None, foreign: tuple[str, ...]
    ) -> Senses | None:
        """Commonest words first, so that Stop leaves those with their senses. None if it left none."""
        settings, progress, counts = self._settings, self._progress, self._corpus.counts
        progress.stage("Finding the senses", int(self.samples.sum()))
        model = cancellable(progress, context_model, space, counts, self._reach)
        terms = Terms(padded(model.directions(space, np.arange(len(space)))), model.weights)
        sample = partial(sample_uses, self._corpus, links, reach=self._reach, seed=settings.seed)
        chances, size = self.samples / counts, CONTEXT_PARTS * settings.dimensions
        typical = sample(chances * min(_METRIC_USES / self.samples.sum(), 1), progress=progress)
        metric = cancellable(progress, lambda: Metric.of(_contexts(typical, terms), size))
        keeps = Subsampler(counts, settings.subsample).probabilities
        tables = SkipGram(skipgram.inputs, skipgram.outputs, keeps, settings.window)
        learner = _Learner(terms, metric, tables, NegativeSampler(counts), foreign, settings)

        def learn(uses: Uses, places: Ints) -> _Found | None:
            progress.advance(len(places))
            return None if progress.stopping else learner.learn(uses.at(places))

        found: list[_Found] = []
        for span in spans(self.samples[self.samples > 0], self._pass_uses):
            wanted = np.zeros(len(counts))
            wanted[span] = chances[span]
            uses = sample(wanted, progress=progress)
            batches = by_word(uses, _BATCH_NUMBERS // size, settings.seed)
            with one_blas_thread:
                found += filter(None, map_on_threads(partial(learn, uses), batches, settings.threads))
            if progress.stopping:
                break
        if not found:
            return None
        *arrays, translations = zip(*found, strict=True)
        owners, shares, vectors, pickers = map(np.concatenate, arrays)
        return Senses(owners, shares, vectors, pickers, tuple(chain(*translations)), model)


class _Found(NamedTuple):
    """A batch's part of `Senses`."""

    owners: Ints
    shares: Floats
    vectors: Floats
    pickers: Floats
    translations: tuple[str, ...]


class _Learner(NamedTuple):
    """`tables` has the words' vectors, from which their senses start."""

    terms: Terms
    metric: Metric
    tables: SkipGram
    sampler: NegativeSampler
    foreign: tuple[str, ...]
    settings: MultisenseSettings

    def learn(self, uses: Uses) -> _Found:
        settings = self.settings
        words, owners = np.unique(uses.words, return_inverse=True)
        foreign, ranks = rank_translations(owners, uses.links)
        batch = Batch(owners, _contexts(uses, self.terms), ranks)
        mixture = Mixture(batch, foreign, self.metric, settings)
        counts = mixture.sums.uses
        has_several = np.count_nonzero(counts, axis=1) > 1
        windows, *parts = (part[has_several[owners]] for part in (uses.windows, *batch))
        batch = Batch(*parts)
        posteriors = mixture.expect(batch)[1]

        tables = self.tables._replace(vectors=self.tables.vectors[words].repeat(counts.shape[1], axis=0))
        pickers = np.zeros_like(mixture.sums.contexts)
        with np.errstate(divide="ignore"):
            biases = np.log(counts)
        random = np.random.default_rng([settings.seed, words[0]])
        for turn in range(_LEARNING_PASSES):
            left = 1 - (turn + 0.5) / _LEARNING_PASSES
            negatives = self.sampler.draw(len(windows) * settings.negatives, int(random.integers(1 << 62)))
            negatives = negatives.reshape(-1, settings.negatives)
            learn_vectors(windows, batch.owners, posteriors, tables, negatives, settings.learning_rate * left)
            learn_pickers(batch, posteriors, pickers, biases, _PICKER_RATE * left)

        owners, numbers = np.nonzero((counts > 0) & has_several[:, None])
        order = np.lexsort((-counts[owners, numbers], owners))
        owners, numbers = owners[order], numbers[order]
        return _Found(
            words[owners].astype(np.int64),
            counts[owners, numbers] / counts.sum(axis=1)[owners],
            tables.vectors.reshape(*counts.shape, -1)[owners, numbers, : settings.dimensions],
            pickers.reshape(*counts.shape, CONTEXT_PARTS, -1)[owners, numbers, :, : settings.dimensions],
            tuple(
                "".join(f"{self.foreign[row]}\t" for row in mixture.translations(owner, number))
                for owner, number in zip(owners.tolist(), numbers.tolist(), strict=True)
            ),
        )


def _contexts(uses: Uses, terms: Terms) -> Floats:
    parts = padded_table(len(uses.windows) * CONTEXT_PARTS, terms.directions.shape[1])
    read_contexts(uses.windows, terms, parts)
    return parts.reshape(len(uses.windows), -1)


class _Start(NamedTuple):
    source: Source
    text: str
    columns: Columns | None = None
    is_mixed: bool = False


def read_languages(
    data: TrainingData, settings: MultisenseSettings, progress: Progress = SILENT
) -> tuple[EncodedCorpus, EncodedCorpus | None]:
    """The first language, and the second if there is one. Their lines then match one for one."""
    starts = list(read_files(data.sources, settings, progress, lambda _: None, partial(_start_of, settings)))

    def encoded(read: Callable[[CorpusFile], Iterator[str]]) -> EncodedCorpus:
        notes: list[str] = []
        text = scan(read_files(data.sources, settings, progress, notes.append, read), settings, progress)
        text = joined_text(replace(text, notes=tuple(dict.fromkeys(notes))), settings, progress)
        return text.keeping(settings.min_count, settings.max_words)

    if any(start.columns or has_bars(start.text) for start in starts):
        columns = {_place(start.source): start.columns for start in starts}

        def side(number: int) -> EncodedCorpus:
            return encoded(
                lambda file: one_side(file, columns[_place(file.source)], number, settings.split_punctuation)
            )

        return side(0), None if settings.parallel is False else side(1)
    if settings.parallel is False:
        return data.corpus(settings, progress), None
    for start in starts:
        if start.is_mixed:
            problem = f"this looks like parallel text, but no separator was found. Give {_FORMS}."
            raise start.source.error(f"{problem} If it is one language, set parallel to false.")
    if len(starts) == 2 and (settings.parallel or languages_differ(starts[0].text, starts[1].text)):
        return _two_files(starts, encoded)
    if settings.parallel:
        raise SettingError("parallel", f"No translation was found. Give {_FORMS}, or set parallel to false.")
    return data.corpus(settings, progress), None


def _place(source: Source) -> object:
    return source.path, source.member, source.sheet


def _start_of(settings: MultisenseSettings, file: CorpusFile) -> Iterator[_Start]:
    start = _Start(file.source, file.head)
    is_one_column = settings.column is not None or (settings.parallel is False and is_table(file))
    if "translation" in file.source.columns or not (is_one_column or has_bars(file.head)):
        start = start._replace(
            columns=language_columns(file), is_mixed=not file.source.columns and mixes_languages(file)
        )
    yield start


def _two_files(
    starts: Sequence[_Start], encoded: Callable[[Callable[[CorpusFile], Iterator[str]]], EncodedCorpus]
) -> tuple[EncodedCorpus, EncodedCorpus]:
    lines = [0, 0]
    first, second = (start.source for start in starts)

    def file_lines(number: int, file: CorpusFile) -> Iterator[str]:
        if _place(file.source) != _place(starts[number].source):
            return
        file.notes.append(f"{second.name} was read as its translation.")
        seen = 0
        for passage in file.passages:
            if filled := passage.rstrip():
                lines[number] = seen + filled.count("\n") + 1
            seen += passage.count("\n")
            yield passage
        yield "\n"

    own, foreign = (encoded(partial(file_lines, number)) for number in range(2))
    if lines[0] != lines[1]:
        problem = f"this has {lines[1]:,} lines and {first.name} has {lines[0]:,}, so they are not aligned."
        raise second.error(f"{problem} If neither is a translation, set parallel to false.")
    return own, foreign


MULTISENSE = Trainer(
    name="multisense",
    title="Multi-sense",
    summary="Finds each word's senses from its contexts and, given a translation, from how it is translated.",
    settings=MultisenseSettings,
    train=train_multisense,
    check=read_languages,
    takes=(DataKind.PARALLEL, DataKind.CORPUS),
)
