"""Mikolov's skip-gram and continuous bag of words: their tables, and how text reaches their kernels."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from phrasescope.arrays import Floats, Ints
from phrasescope.errors import SettingError
from phrasescope.numerics.sampling import NegativeSampler, randomise
from phrasescope.numerics.shared_table import SharedTable
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import Progress
from phrasescope.settings import setting
from phrasescope.spaces.space import Space
from phrasescope.training.corpus.encoded import BLOCK_TOKENS, EncodedCorpus, Subsampler, taken
from phrasescope.training.corpus.observed import ObservedPhrases, choose_phrases
from phrasescope.training.epochs import Step, run_epochs, thread_count
from phrasescope.training.settings import (
    CorpusSettings,
    PhraseSettings,
    dimensions_setting,
    epochs_setting,
    negatives_setting,
    subsample_setting,
    suited_epochs,
    window_setting,
)
from phrasescope.training.trainer import CorpusSize, Cost, Trainer, TrainingData
from phrasescope.training.word2vec.cbow import TILE, learn_cbow, new_tile
from phrasescope.training.word2vec.kernels import (
    Targets,
    Windows,
    learn_logistic,
    learn_softmax,
    new_scratch,
    place_phrases,
)

MAX_SOFTMAX_WORDS = 20_000
_PIECE_SECONDS = 0.05
_FINAL_RATE_SHARE = 0.004
# At first nearly all that is learned is in the busiest rows, so threads share them in full.
_WARM_UP_BLOCKS = 40
# A block's negatives come round again after this many windows. Drawing all would take a tenth of the run.
_MOST_DRAWS = 4096


@dataclass(frozen=True, kw_only=True)
class Word2VecSettings(PhraseSettings, CorpusSettings):
    dimensions: int = dimensions_setting()
    window: int = window_setting()
    epochs: int | None = epochs_setting()
    objective: str = setting(
        "negative",
        "Tell a word from a few random ones, find it down a Huffman tree, or score every word (slow).",
        choices=("negative", "hierarchical", "softmax"),
    )
    negatives: int = negatives_setting()
    subsample: float = subsample_setting()
    learning_rate: float | None = setting(
        None,
        "The size of the first steps of learning. Auto is 0.025 for skip-gram and 0.05 for CBOW.",
        minimum=1e-6,
        maximum=100,
        advanced=True,
    )
    vectors: str = setting(
        "input",
        "The table that becomes the space. The hierarchical objective has no output table of words.",
        choices=("input", "output", "sum"),
        advanced=True,
    )


def check_settings(words: int, settings: Word2VecSettings) -> None:
    if settings.objective == "softmax" and words > MAX_SOFTMAX_WORDS:
        raise SettingError(
            "max_words",
            f"The exact softmax takes up to {MAX_SOFTMAX_WORDS:,} words, not {words:,}. "
            "Set max_words, or choose another objective.",
        )
    if settings.objective == "hierarchical" and settings.vectors != "input":
        raise SettingError(
            "vectors", "The hierarchical objective has no output vectors. Set vectors to input."
        )


def epochs_for(tokens: int, settings: Word2VecSettings, averaged: bool) -> int:
    """CBOW takes one step for a window where skip-gram takes several, so a small text needs more passes."""
    return suited_epochs(settings.epochs, tokens, growth=0.8 if averaged else 0.65)


def window_seconds(words: int, settings: Word2VecSettings, averaged: bool) -> float:
    """About how long one core takes over one window."""
    lanes, context = math.ceil(settings.dimensions / 16), settings.window + 1
    if settings.objective == "softmax":
        return words * (4 + 0.9 * lanes) * 1e-9
    targets = settings.negatives + 1 if settings.objective == "negative" else 0.7 * math.log2(words + 1) + 3
    groups = math.ceil(targets / 6)
    group = 30 + 7 * lanes if averaged else 20 + context * (7 + 3.2 * lanes)
    return (40 + groups * group + lanes * context) * 1e-9


def _cost(size: CorpusSize, settings: Word2VecSettings, averaged: bool) -> Cost:
    check_settings(size.words, settings)
    epochs = epochs_for(size.tokens, settings, averaged)
    # The share of English text that subsampling keeps: 3/4 at 1e-3, 1/3 at 1e-5.
    kept = min(2.5 * settings.subsample**0.175, 1) if settings.subsample else 1
    windows = kept * size.tokens * epochs
    # The two tables, and the copy that becomes the space.
    memory = 4 * (3 * size.words + 2 * min(settings.phrases, size.tokens // 200)) * (settings.dimensions + 8)
    return Cost(windows * window_seconds(size.words, settings, averaged), memory, epochs)


def train_word2vec(
    data: TrainingData, settings: Word2VecSettings, progress: Progress, averaged: bool
) -> Space:
    corpus = data.corpus(settings, progress)
    check_settings(len(corpus.words), settings)
    # Where a word is known by the vector that predicts its neighbours, a phrase can be too. The other
    # variants leave their phrases to `run.train`.
    trains_phrases = not averaged and settings.objective != "softmax"
    phrases = choose_phrases(corpus, settings, progress) if trains_phrases and settings.phrases else None
    progress.stage("Preparing the model")
    model = cancellable(progress, Model, corpus, phrases, settings, averaged)
    epochs = epochs_for(corpus.token_count, settings, averaged)
    return run_epochs(model.sizes, model.learn, model.space, epochs, settings, progress)


class Model:
    """`inputs` has a padded row for each word and then each phrase, and `outputs` for each target."""

    def __init__(
        self,
        corpus: EncodedCorpus,
        phrases: ObservedPhrases | None,
        settings: Word2VecSettings,
        averaged: bool,
    ) -> None:
        corpus.require_contexts()
        self._corpus, self._phrases, self._settings, self._averaged = corpus, phrases, settings, averaged
        words = len(corpus.words)
        # The rates of the original word2vec.
        self._rate = settings.learning_rate or (0.05 if averaged else 0.025)
        self._subsampler = Subsampler(corpus.counts, settings.subsample)
        self._sampler = NegativeSampler(corpus.counts)
        self._negatives = settings.negatives if settings.objective == "negative" else 0
        # Slow settings take a block in several pieces, so that Stop and Cancel stay prompt.
        self._parts = math.ceil(BLOCK_TOKENS * window_seconds(words, settings, averaged) / _PIECE_SECONDS)
        self.sizes = np.diff(np.outer(corpus.block_sizes, np.arange(self._parts + 1)) // self._parts).ravel()

        shares = corpus.counts / corpus.token_count * (settings.objective != "softmax")
        target_shares = shares
        self._paths: tuple[Ints, Ints] = np.empty(0, np.int64), np.empty(0, np.int32)
        if settings.objective == "hierarchical":
            tree = HuffmanTree(corpus.counts)
            self._paths, target_shares = tree.paths(), tree.fork_weights / corpus.token_count
        threads = thread_count(settings, len(self.sizes))
        self._inputs = SharedTable(words + len(phrases or ()), settings.dimensions, shares, threads)
        self._outputs = SharedTable(words, settings.dimensions, target_shares, threads)
        self.inputs, self.outputs = self._inputs.rows, self._outputs.rows
        self._steps_taken = itertools.count()
        randomise(self.inputs[:, : settings.dimensions], settings.seed)

    def learn(self, step: Step) -> tuple[float, float]:
        windows, settings = self._windows(step), self._settings
        # In skip-gram each word of a window pulls on its negatives, and sharing them further harms analogies.
        draws = (windows.last - windows.first) // (TILE if self._averaged else 1) + 2
        drawn = self._sampler.draw(min(draws, _MOST_DRAWS) * self._negatives, step.seed + 2)
        negatives = np.tile(drawn, draws // _MOST_DRAWS + 1)[: draws * self._negatives]
        negatives = negatives.reshape(draws, self._negatives)
        copies = next(self._steps_taken) >= _WARM_UP_BLOCKS * self._parts
        with self._inputs.for_thread(copies) as inputs, self._outputs.for_thread(copies) as outputs:
            if self._averaged and self._negatives:
                return learn_cbow(
                    inputs, outputs, windows, negatives, new_tile(settings.dimensions, settings.window)
                )
            scratch = new_scratch(settings.dimensions, settings.window, self._negatives)
            if settings.objective == "softmax":
                return learn_softmax(inputs, self.outputs, windows, scratch)
            return learn_logistic(inputs, outputs, windows, Targets(negatives, *self._paths), scratch)

    def _windows(self, step: Step) -> Windows:
        number, part = divmod(step.piece, self._parts)
        block = self._corpus.block(number)
        places = self._subsampler.kept_places(block, step.seed)
        first, last = (len(places) * end // self._parts for end in (part, part + 1))
        rate, final_rate = (
            self._rate * (1 - done * (1 - _FINAL_RATE_SHARE)) for done in (step.start, step.end)
        )
        return Windows(
            tokens=taken(block, places),
            phrases=self._occurrences(block, places),
            first=first,
            last=last,
            size=self._settings.window,
            averaged=self._averaged,
            rate=rate,
            rate_step=(final_rate - rate) / max(last - first, 1),
            seed=step.seed + 1,
        )

    def _occurrences(self, block: Ints, places: Ints) -> Ints:
        if not self._phrases:
            return np.empty((0, 3), np.int32)
        return place_phrases(places, *self._phrases.find(block), len(self._corpus.words))

    def space(self) -> Space:
        words, dimensions = len(self._corpus.words), self._settings.dimensions
        inputs, outputs = self.inputs[:words, :dimensions], self.outputs[:, :dimensions]
        choice = self._settings.vectors
        vectors = inputs + outputs if choice == "sum" else (inputs if choice == "input" else outputs).copy()
        space = self._corpus.space(vectors, {"learning_rate": self._rate})
        if not self._phrases:
            return space
        rows = self.inputs[words:, :dimensions]
        # Phrases are never targets, so they borrow the linear map that best gives the words' vectors.
        rows = rows.copy() if choice == "input" else rows @ _linear_map(inputs, vectors)
        return replace(space, phrases=self._phrases.space(rows))


def _linear_map(sources: Floats, targets: Floats) -> Floats:
    """By ridge regression, with just enough of a ridge to be solvable."""
    gram = (sources.T @ sources).astype(np.float64)
    ridge = 1e-6 * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.linalg.solve(gram + ridge, sources.T @ targets).astype(np.float32)


@dataclass(frozen=True)
class Fork:
    """An inner node on a word's path: the turn taken there, and what lies down the other branch."""

    turn: int
    share: float
    other_count: int
    other_words: tuple[str, ...]


class HuffmanTree:
    """Of V words, most frequent first, which are the nodes below V. The inner nodes follow."""

    def __init__(self, counts: Ints) -> None:
        words = len(counts)
        weights: list[int] = counts.tolist()
        parents, turns = [0] * (2 * words - 1), [0] * (2 * words - 1)
        # Both the words, read backwards, and the inner nodes come in order of weight, so no heap is needed.
        word, inner = words - 1, words
        for node in range(words, 2 * words - 1):
            weight = 0
            for turn in (0, 1):
                if word >= 0 and (inner == node or weights[word] <= weights[inner]):
                    child, word = word, word - 1
                else:
                    child, inner = inner, inner + 1
                parents[child], turns[child] = node, turn
                weight += weights[child]
            weights.append(weight)
        self.word_count = words
        self.root = 2 * words - 2
        self.parents, self.turns = np.array(parents), np.array(turns)
        self.fork_weights = np.array(weights[words:][::-1], np.int64)

    def paths(self) -> tuple[Ints, Ints]:
        """Word w's path down is `steps[bounds[w] : bounds[w + 1]]`.

        A step is 2·fork + turn, with the forks numbered from the root in order of weight.
        """
        levels = []
        words = nodes = np.arange(self.word_count)
        depths = np.zeros(self.word_count, np.int64)
        while (below_root := nodes != self.root).any():
            words, nodes = words[below_root], nodes[below_root]
            depths[words] += 1
            levels.append((words, 2 * (self.root - self.parents[nodes]) + self.turns[nodes]))
            nodes = self.parents[nodes]
        bounds = np.concatenate([[0], depths.cumsum()])
        steps = np.empty(bounds[-1], np.int32)
        for height, (words, level) in enumerate(levels, 1):
            steps[bounds[words + 1] - height] = level
        return bounds, steps


def is_hierarchical(space: Space) -> bool:
    return space.counts is not None and space.provenance.settings.get("objective") == "hierarchical"


def huffman_path(space: Space, row: int, examples: int = 4) -> list[Fork]:
    """The decisions that lead from the root to a word. The tree is rebuilt from the space's counts."""
    assert space.counts is not None
    tree = HuffmanTree(space.counts)
    bounds, steps = tree.paths()
    candidates = np.arange(len(space))
    forks = []
    for depth, step in enumerate(steps[bounds[row] : bounds[row + 1]].tolist()):
        alike = steps[bounds[candidates] + depth] == step
        others, candidates = candidates[~alike], candidates[alike]
        share = space.counts[candidates].sum() / tree.fork_weights[step // 2]
        names = tuple(space.words[other] for other in others[:examples])
        forks.append(Fork(step % 2, float(share), len(others), names))
    return forks


SKIPGRAM = Trainer(
    name="skipgram",
    title="Skip-gram",
    summary="Learns to predict the words around each word. The usual first choice, and good with rare words.",
    settings=Word2VecSettings,
    train=partial(train_word2vec, averaged=False),
    cost=partial(_cost, averaged=False),
)


CBOW = Trainer(
    name="cbow",
    title="CBOW",
    summary="Learns to predict each word from the mean of the words around it. Quicker than skip-gram.",
    settings=Word2VecSettings,
    train=partial(train_word2vec, averaged=True),
    cost=partial(_cost, averaged=True),
)
