"""The loop of every method that learns in passes: progress, snapshots, Stop, divergence and threads."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from phrasescope.arrays import Ints
from phrasescope.errors import SettingError
from phrasescope.numerics.threads import cancellable, cancellable_all, core_count
from phrasescope.progress import Progress
from phrasescope.settings import Value
from phrasescope.spaces.space import Space
from phrasescope.training.settings import RunSettings
from phrasescope.training.trainer import Snapshot, with_facts

_SNAPSHOTS = 200
_LONGEST_SILENCE = 1.0
# A loss that has grown to this many times its first value does not come back.
_DIVERGED = 5


@dataclass(eq=False)
class Run:
    """Keeps count of a run. A method that improves everything at once records one epoch at a time.

    `epoch_size` is the words in an epoch, for a method that learns from a few at a time. Its loss is held
    against `first_loss`, or for None against the first that is reported.
    """

    epochs: int
    space: Callable[[], Space]
    progress: Progress
    epoch_size: int = 1
    first_loss: float | None = math.inf

    def __post_init__(self) -> None:
        self.total = self.epochs * self.epoch_size
        self._done = self._reported = 0
        self._reported_at = time.monotonic()
        self._loss = self._terms = 0.0
        self._last_loss: float | None = None

    @property
    def goes_on(self) -> bool:
        """Stop takes effect only once there is something to keep."""
        return self._done < self.total and not (self._done and self.progress.stopping)

    def record(self, loss: float, terms: float = 1, size: int = 1) -> None:
        """`size` more words are learned, with a `loss` that is summed over `terms`."""
        self.progress.advance(size)
        self._done += size
        self._loss += loss
        self._terms += terms
        words, seconds = self._done - self._reported, time.monotonic() - self._reported_at
        is_due = words * _SNAPSHOTS >= self.total or seconds > _LONGEST_SILENCE or self._done == self.total
        if not (is_due and self._terms):
            return
        mean, epoch = self._loss / self._terms, self._done / self.epoch_size
        self.first_loss = self.first_loss or mean
        if not math.isfinite(mean) or mean > _DIVERGED * self.first_loss > 0:
            problem = f"Training diverged in epoch {max(math.ceil(epoch), 1)}: the loss shot up."
            raise SettingError("learning_rate", f"{problem} Lower learning_rate.")
        self._last_loss, self._loss, self._terms = mean, 0.0, 0.0
        self._reported, self._reported_at = self._done, self._reported_at + seconds
        speed = words / max(seconds, 1e-9) if self.epoch_size > 1 else None
        self.progress.snapshot(Snapshot(epoch, mean, speed, self.space))

    def facts(self) -> dict[str, Value]:
        stopped = self.progress.stopping and self._done < self.total
        return run_facts(self._done / self.epoch_size, self._last_loss, stopped)


def run_facts(epochs: float, loss: float | None, stopped: bool) -> dict[str, Value]:
    """What a space's provenance says of how its run ended."""
    epochs = round(float(epochs), 2)
    facts: dict[str, Value] = {"epochs": int(epochs) if epochs.is_integer() else epochs}
    if loss is not None:
        facts["loss"] = round(loss, 4)
    return facts | ({"stopped early": True} if stopped else {})


@dataclass(frozen=True)
class Step:
    """One piece of the data to learn from. `start` and `end` are the shares of the run done by then."""

    piece: int
    start: float
    end: float
    seed: int


def run_epochs(
    sizes: Ints,
    learn: Callable[[Step], tuple[float, float]],
    space: Callable[[], Space],
    epochs: int,
    settings: RunSettings,
    progress: Progress,
    untrained_loss: float | None = None,
) -> Space:
    """Learn from every piece `epochs` times, in a seeded order. Gives `space()`, with the run's facts.

    `sizes` has the words (or other items) in each piece; a piece should take well under a second. `learn` is
    called on several threads at once, and returns its summed loss and the number of terms in it.
    `untrained_loss` shows a divergence that comes before the first snapshot.
    """
    run = Run(epochs, space, progress, max(int(sizes.sum()), 1), untrained_loss)
    steps, lock, over = _steps(sizes, run, settings.seed), threading.Lock(), threading.Event()

    def next_step() -> Step | None:
        with lock:
            return next(steps, None) if run.goes_on and not over.is_set() else None

    def work() -> None:
        while step := next_step():
            loss, terms = learn(step)
            with lock:
                if not over.is_set():
                    run.record(loss, terms, int(sizes[step.piece]))

    progress.stage("Training", run.total)
    try:
        # Cancel waits neither for a piece nor for its kernel to be compiled.
        cancellable_all(progress, [work] * thread_count(settings, len(sizes)))
    finally:
        over.set()
        # A snapshot that is being written ends first, and none follows.
        with lock:
            facts = run.facts()
    return with_facts(cancellable(progress, space), facts)


def thread_count(settings: RunSettings, pieces: int) -> int:
    return min(settings.threads or core_count(), pieces)


def _steps(sizes: Ints, run: Run, seed: int) -> Iterator[Step]:
    random = np.random.default_rng(seed)
    planned = 0
    for _ in range(run.epochs):
        for piece in random.permutation(len(sizes)).tolist():
            start, planned = planned, planned + int(sizes[piece])
            yield Step(piece, start / run.total, planned / run.total, int(random.integers(1 << 62)))
