"""Keeping a run's work on disk, so that a crash, a logout or a failed save costs little or none of it."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil

from phrasescope.errors import Cancelled, FileError, PhrasescopeError, SettingError
from phrasescope.files import file_errors, remove_abandoned
from phrasescope.folders import stand_in, usual_data_folder
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import Progress, Substep

Model = TypeVar("Model")
T = TypeVar("T")

EVERY_SECONDS = 120
# method-process-start-random.space: a file is in use for as long as that process lives.
_NAME = re.compile(r"(?P<method>[^.].*)-(?P<process>\d+)-(?P<start>\d+)-[0-9a-f]+\.(space|parser)")
LEAST_ROOM = 100_000


class UnsavedError(PhrasescopeError):
    """A run finished, but its result could not be saved. `write` saves it at another path.

    `rescued` is a copy in a folder that had room, if any had.
    """

    def __init__(
        self, cause: str, ending: str, write: Callable[[Path], object], rescued: Path | None
    ) -> None:
        fate = f"It is kept as {rescued}" if rescued else "No other folder had room for it."
        super().__init__(f"Training finished, but the result could not be saved. {cause} {fate}")
        self.ending = ending
        self.write = write
        self.rescued = rescued


class _Snapshots:
    """One run's file, in the first folder that takes it."""

    def __init__(self, method: str, ending: str, write: Callable[..., object], progress: Progress):
        process = psutil.Process()
        self._name = f"{method}-{process.pid}-{int(process.create_time())}-{secrets.token_hex(4)}{ending}"
        self._write, self._progress = partial(write, progress=Substep(progress)), progress
        self._saved_at = time.monotonic()
        self.latest: Callable[[], object] | None = None
        self.path: Path | None = None

    def save_if_due(self, make: Callable[[], object]) -> None:
        self.latest = make
        if self._progress.wants_checkpoint or time.monotonic() - self._saved_at >= EVERY_SECONDS:
            self._progress.wants_checkpoint = False
            if problem := self.save(cancellable(Substep(self._progress), make)):
                self._progress.note(f"The run goes on, but could not be recovered after a crash: {problem}")
            self._saved_at = time.monotonic()

    def save(self, model: object, *last_resorts: Path) -> FileError | None:
        """Gives the first folder's error, if no folder took the file."""
        problems = []
        for folder in (*_folders(), *last_resorts):
            try:
                with file_errors(folder):
                    folder.mkdir(parents=True, exist_ok=True)
                self._write(model, folder / self._name)
            except FileError as problem:
                problems.append(problem)
            else:
                if self.path != folder / self._name:
                    discard(self.path)
                self.path = folder / self._name
                return None
        return problems[0]


def run_and_save(
    method: str,
    ending: str,
    run: Callable[[], Model],
    save: Callable[[Model], T],
    write: Callable[..., object],
    progress: Progress,
) -> tuple[Model, T]:
    """Run, with the latest `Progress.checkpoint` kept on disk by `write` until `save` has returned.

    `write` takes a model, a path and the keyword `progress`.
    The file goes when all ends well, when the user cancels, or when the run diverges. If the program is
    told to end, the file is brought up to date first. A failed `save` raises `UnsavedError`.
    """
    snapshots = _Snapshots(method, ending, write, progress)
    try:
        with progress.checkpoints_to(snapshots.save_if_due):
            model = run()
        snapshots.latest = lambda: model
        try:
            saved = save(model)
        except (PhrasescopeError, OSError) as error:
            rescued = None if snapshots.save(model, Path.home(), Path.cwd()) else snapshots.path
            raise UnsavedError(str(error), ending, partial(write, model), rescued) from None
    except (Cancelled, SystemExit) as error:
        if isinstance(error, Cancelled) and not progress.interrupted:
            discard(snapshots.path)
        elif snapshots.latest:
            snapshots.save(snapshots.latest())
        raise
    except SettingError as error:
        if error.name == "learning_rate":
            discard(snapshots.path)
        raise
    discard(snapshots.path)
    return model, saved


def abandoned_snapshots() -> list[Path]:
    """The files of runs whose process has gone. What they left half written is removed."""
    paths: list[Path] = []
    for folder in _folders():
        remove_abandoned(folder)
        with suppress(OSError):
            paths += sorted(folder.iterdir())
    return [
        path
        for path in paths
        if (name := _NAME.fullmatch(path.name)) and not _is_alive(int(name["process"]), int(name["start"]))
    ]


def method_of(snapshot: Path) -> str:
    return snapshot.name.rsplit("-", 3)[0]


def discard(snapshot: Path | None) -> None:
    if snapshot:
        with suppress(OSError):
            snapshot.unlink()


def _is_alive(process: int, start: int) -> bool:
    try:
        # A process's number is used again, but not with the same start.
        found = psutil.Process(process)
        return abs(found.create_time() - start) < 3 and found.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _folders() -> list[Path]:
    usual = usual_data_folder()
    return [folder / "unfinished" for folder in dict.fromkeys([usual, stand_in(usual)])]
