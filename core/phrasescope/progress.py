"""The link between a slow call and whoever waits for it: progress one way, Stop and Cancel the other."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from phrasescope.errors import Cancelled

Item = TypeVar("Item")


def duration(seconds: float) -> str:
    """A length of time, as roughly as people say it."""
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@dataclass(frozen=True)
class Status:
    """How far the current stage has come. `total` is None when it is not known."""

    stage: str
    done: float
    total: float | None
    seconds: float

    @property
    def fraction(self) -> float | None:
        return min(self.done / self.total, 1.0) if self.total else None

    @property
    def time_left(self) -> str:
        """Such as "2 min left"; empty until there is enough to go by."""
        fraction = self.fraction
        if not fraction or self.seconds < 1:
            return ""
        return f"{duration(self.seconds * (1 - fraction) / fraction)} left"


class Progress:
    """The `progress` of a slow call, safe to use from any thread. Watchers poll its `status`.

    Cancel makes the next `stage`, `advance` or `check` raise `Cancelled`. Stop only sets `stopping`:
    a call that has something to keep leaves its loop and returns what it has so far.

    Args:
        on_snapshot: Called with each partial result, such as a training's loss or a map that is settling.
        on_note: Called with each note for the user.

    Example:
        progress = ps.Progress(on_note=print)  # Another thread may call its stop() or cancel().
        ps.train("cbow", "novel.txt", dimensions=20, progress=progress)
        progress.status.stage, progress.status.fraction
    """

    def __init__(
        self,
        on_snapshot: Callable[[object], None] | None = None,
        on_note: Callable[[str], None] | None = None,
    ) -> None:
        self._on_snapshot = on_snapshot
        self._on_note = on_note
        self._lock = threading.Lock()
        self._stage = ""
        self._done = 0.0
        self._total: float | None = None
        self._started = time.monotonic()
        self.cancelled = False
        #: Cancelled because the program is ending, not because the result is unwanted.
        self.interrupted = False
        self.stopping = False
        #: Set to have the next `checkpoint` written at once.
        self.wants_checkpoint = False
        self._on_checkpoint: Callable[[Callable[[], object]], None] | None = None

    def stage(self, label: str, total: float | None = None) -> None:
        self.check()
        with self._lock:
            self._stage, self._done, self._total, self._started = label, 0.0, total, time.monotonic()

    def advance(self, amount: float = 1) -> None:
        self.check()
        with self._lock:
            self._done += amount

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def checking(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a `check` before each."""
        for item in items:
            self.check()
            yield item

    @property
    def wants_snapshots(self) -> bool:
        """False when nobody is looking, so that a costly snapshot need not be made."""
        return self._on_snapshot is not None

    def snapshot(self, value: object) -> None:
        """Report a partial result, which the caller must not change afterwards."""
        if self._on_snapshot:
            self._on_snapshot(value)

    @contextmanager
    def watched_by(self, watcher: Callable[[object], None]) -> Iterator[None]:
        """Within the block, snapshots also go to `watcher`, on the thread that reports them."""
        others = self._on_snapshot

        def tell_all(value: object) -> None:
            watcher(value)
            if others:
                others(value)

        self._on_snapshot = tell_all
        try:
            yield
        finally:
            self._on_snapshot = others

    def checkpoint(self, make: Callable[[], object]) -> None:
        """Offer the model so far, to be kept against a crash. `make` is called only when that is due."""
        if self._on_checkpoint:
            self._on_checkpoint(make)

    @contextmanager
    def checkpoints_to(self, keeper: Callable[[Callable[[], object]], None]) -> Iterator[None]:
        self._on_checkpoint = keeper
        try:
            yield
        finally:
            self._on_checkpoint = None

    def note(self, text: str) -> None:
        """Tell the user something that is not an error."""
        if self._on_note:
            self._on_note(text)

    @property
    def status(self) -> Status:
        with self._lock:
            return Status(self._stage, self._done, self._total, time.monotonic() - self._started)

    def cancel(self) -> None:
        self.cancelled = True

    def interrupt(self) -> None:
        """Cancel, but let a training keep its checkpoint."""
        self.interrupted = self.cancelled = True

    def stop(self) -> None:
        self.stopping = True


class Substep(Progress):
    """For a step within a job that leaves the job's stage showing, and that only the user's Cancel ends."""

    def __init__(self, job: Progress) -> None:
        super().__init__()
        self._job = job

    def check(self) -> None:
        if not self._job.interrupted:
            self._job.check()


#: The default of every slow call: nobody watches it and nobody cancels it.
SILENT = Progress()
