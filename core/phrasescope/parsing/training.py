"""What training has in common: the material, and passes judged on the dev trees, the best being kept."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.errors import PhrasescopeError
from phrasescope.numerics.optimisers import AdaGrad, Adam, Optimiser
from phrasescope.parsing.networks.lstm import like_lengths
from phrasescope.parsing.networks.weights import Weights, as_float32, as_stored, zeros_like
from phrasescope.parsing.networks.word_vectors import WordVectors
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.trees import Node, Tree, binarise, restore
from phrasescope.parsing.trees.candidates import Candidates, Inventory
from phrasescope.parsing.trees.scoring import matches, summed
from phrasescope.parsing.trees.tokens import Tokenisation, model_forms
from phrasescope.progress import Progress
from phrasescope.settings import Method, S, Settings, setting
from phrasescope.spaces.space import Provenance


class Pass(NamedTuple):
    """The snapshot that training reports. `score` is a percentage on the dev trees, named by `measure`."""

    stage: str
    number: int
    loss: float | None
    score: float
    measure: str

    def __str__(self) -> str:
        loss = "" if self.loss is None else f"loss {self.loss:.2f}, "
        return f"{self.stage}, pass {self.number}: {loss}dev {self.measure} {self.score:.2f}"


@dataclass(frozen=True, eq=False)
class Material:
    """`roots`, `gold` and `forms` hold each training tree binarised, as arrays, and as words."""

    roots: Sequence[Node]
    gold: Sequence[Candidates]
    forms: Sequence[Sequence[str]]
    dev: Sequence[Tree]
    inventory: Inventory
    tokenisation: Tokenisation
    provenance: Provenance
    vectors: WordVectors | None

    @classmethod
    def prepared(
        cls,
        trees: Sequence[Tree],
        dev: Sequence[Tree],
        provenance: Provenance,
        vectors: WordVectors | None,
        progress: Progress,
    ) -> Self:
        progress.stage("Binarising the trees", 2 * len(trees))
        roots, sentences, forms, gold = [], [], [], []
        for tree in trees:
            roots.append(binarise(tree))
            sentences.append(tree.words())
            forms.append(model_forms(sentences[-1]))
            progress.advance()
        inventory = Inventory.of(progress.checking(roots))
        for root in roots:
            gold.append(inventory.arrays(root))
            progress.advance()
        return cls(roots, gold, forms, dev, inventory, Tokenisation.learn(sentences), provenance, vectors)

    @cached_property
    def dev_forms(self) -> list[list[str]]:
        return [model_forms(tree.words()) for tree in self.dev]

    def dev_f1(self, guesses: Iterable[Node]) -> float:
        return summed(matches(gold, restore(guess)) for gold, guess in zip(self.dev, guesses, strict=True)).f1

    def judge(self, parser: Parser, progress: Progress) -> float:
        """A parser's F1 on the dev trees."""
        forms = self.dev_forms
        return self.dev_f1(
            parser.search_all(
                forms, 1, lambda row, found: parser.tree(found, found.best, forms[row]), progress
            )
        )


Example = TypeVar("Example")

_ADAM_RATE = 4e-3
_WORDS_A_STEP = 400
_FEWEST_STEPS = 20


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(Settings):
    dimensions: int = setting(32, "Length of a node's vector.", minimum=2, maximum=128)
    epochs: int = setting(8, "Passes over the treebank, or steps of L-BFGS.", minimum=1, maximum=10_000)
    optimiser: str = setting("adagrad", "L-BFGS needs many more passes.", choices=("adagrad", "lbfgs"))
    learning_rate: float = setting(0.05, "AdaGrad's step.", minimum=1e-6, maximum=10, advanced=True)
    batch: int = setting(20, "Trees in each step of AdaGrad.", minimum=1, maximum=10_000, advanced=True)
    l2: float = setting(1e-4, "Pulls the weights towards zero.", minimum=0, maximum=1, advanced=True)
    seed: int = setting(1, "The same seed gives the same parser.", minimum=0, advanced=True)


def margin_setting(default: float) -> float:
    help = "How far the right tree must lead, for each wrong node."
    return setting(default, help, minimum=0.001, maximum=100, advanced=True)


@dataclass(frozen=True, kw_only=True)
class ParserMethod(Method[S]):
    train: Callable[[Material, S, Progress], Parser]
    #: From a parser's `own_record`, and the fields that all parsers have as keywords.
    load: Callable[..., Parser]
    needs_vectors: bool = True
    #: Whether its trees have sentiment classes in place of categories.
    learns_sentiment: bool = False


@dataclass(frozen=True)
class Course(Generic[Example]):
    """What one network is to learn. `learn` adds a batch's gradient and gives its loss, under `weights`."""

    stage: str
    weights: Weights
    examples: Sequence[Example]
    learn: Callable[[Iterable[Example], Weights], float]
    judge: Callable[[Weights], float]
    measure: str = "F1"
    #: For the weights that learn faster or slower than the rest, by what factor.
    paces: Mapping[str, float] = field(default_factory=dict)
    #: Makes a usable parser of some weights, so that the best so far can be kept against a crash.
    parser: Callable[[Weights], Parser] | None = None

    def rates(self, rate: float) -> dict[str, float]:
        return {name: rate * self.paces.get(name, 1) for name in self.weights}


def train_recursive(course: Course[Any], settings: NetworkSettings, progress: Progress) -> Weights:
    """By AdaGrad or L-BFGS."""
    progress.stage(course.stage, settings.epochs * len(course.examples))
    if settings.optimiser == "lbfgs":
        return _by_lbfgs(course, settings, progress)
    rng, count = np.random.default_rng(settings.seed), len(course.examples)

    def batches(_: int) -> Iterator[tuple[list[int], float]]:
        order = rng.permutation(count).tolist()
        return ((order[start : start + settings.batch], 1.0) for start in range(0, count, settings.batch))

    optimiser = Optimiser(course.weights, course.rates(settings.learning_rate), AdaGrad(), settings.l2)
    return _by_steps(course, optimiser, batches, settings.epochs, progress)


def shuffled_batches(lengths: Sequence[int], words: int, rng: np.random.Generator) -> list[list[int]]:
    """Positions in batches of like length, which differ from one call to the next."""
    batches = like_lengths((lengths * rng.uniform(0.93, 1.07, len(lengths))).tolist(), words)
    return [batches[number] for number in rng.permutation(len(batches))]


def train_context(
    course: Course[Any], lengths: Sequence[int], epochs: int, seed: int, progress: Progress
) -> Weights:
    """By Adam, on batches of like length, at a rate that falls over the second half."""
    progress.stage(course.stage, epochs * len(course.examples))
    rng = np.random.default_rng(seed)
    words = min(_WORDS_A_STEP, sum(lengths) // _FEWEST_STEPS + 1)

    def batches(done: int) -> Iterator[tuple[list[int], float]]:
        rate = min(1.0, 0.2 + 1.6 * (1 - done / epochs))
        return ((rows, rate) for rows in shuffled_batches(lengths, words, rng))

    optimiser = Optimiser(course.weights, course.rates(_ADAM_RATE), Adam())
    return _by_steps(course, optimiser, batches, epochs, progress)


class _Best:
    def __init__(self, course: Course[Any], progress: Progress) -> None:
        self._course, self._progress = course, progress
        self._score = -np.inf
        self.weights = course.weights
        self.passes = 0

    def consider(self, weights: Weights, loss: float) -> None:
        course = self._course
        if not np.isfinite(loss):
            raise PhrasescopeError("Training diverged. Lower learning_rate and try again.")
        self.passes += 1
        weights = as_float32(as_stored(weights))
        score = course.judge(weights)
        self._progress.snapshot(
            Pass(course.stage, self.passes, loss / len(course.examples), score, course.measure)
        )
        if score >= self._score:
            self._score, self.weights = score, weights
        self.offer()

    def offer(self) -> None:
        if make := self._course.parser:
            self._progress.checkpoint(lambda: _unfinished(make(as_float32(as_stored(self.weights)))))


def _unfinished(parser: Parser) -> Parser:
    facts = {**parser.provenance.facts, "stopped early": True}
    return replace(parser, provenance=replace(parser.provenance, facts=facts))


def _by_steps(
    course: Course[Any],
    optimiser: Optimiser[str],
    batches: Callable[[int], Iterator[tuple[list[int], float]]],
    epochs: int,
    progress: Progress,
) -> Weights:
    best = _Best(course, progress)
    for done in range(epochs):
        loss = 0.0
        for rows, rate in batches(done):
            loss += course.learn(
                (course.examples[row] for row in progress.checking(rows)), optimiser.gradient
            )
            optimiser.step(len(rows), rate)
            best.offer()
            progress.advance(len(rows))
            if progress.stopping:
                break
        if not (progress.stopping and best.passes):
            best.consider(optimiser.average, loss)
        if progress.stopping:
            break
    return best.weights


def _by_lbfgs(course: Course[Any], settings: NetworkSettings, progress: Progress) -> Weights:
    from scipy.optimize import OptimizeResult, minimize

    best, weights, count = _Best(course, progress), course.weights, len(course.examples)
    bounds = np.cumsum([array.size for array in weights.values()])[:-1]

    def assign(flat: Floats) -> None:
        for array, part in zip(weights.values(), np.split(flat, bounds), strict=True):
            array[...] = part.reshape(array.shape)

    def objective(flat: Floats) -> tuple[float, Floats]:
        assign(flat)
        gradient = zeros_like(weights)
        loss = course.learn(progress.checking(course.examples), gradient)
        penalty = settings.l2 * float(flat @ flat) / 2
        return loss / count + penalty, _flattened(gradient) / count + settings.l2 * flat

    def after_step(intermediate_result: OptimizeResult) -> None:
        assign(intermediate_result.x)
        best.consider(weights, intermediate_result.fun * count)
        progress.advance(count)
        if progress.stopping:
            raise StopIteration

    result = minimize(
        objective,
        _flattened(weights),
        jac=True,
        method="L-BFGS-B",
        callback=after_step,
        options={"maxiter": settings.epochs},
    )
    if not best.passes:
        assign(result.x)
        best.consider(weights, result.fun * count)
    return best.weights


def _flattened(weights: Weights) -> Floats:
    return np.concatenate([array.ravel() for array in weights.values()], dtype=float)
