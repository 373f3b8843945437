"""The one owner of worker threads. Work runs on a worker; every callback and signal is on the GUI thread."""

import logging
import threading
import traceback
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from phrasescope.errors import Cancelled, FileError, PhrasescopeError
from phrasescope.numerics.threads import working_for
from phrasescope.progress import Progress
from phrasescope.reading.source import Question
from phrasescope_app.language import tr_engine

T = TypeVar("T")
ErrorHandler = Callable[[PhrasescopeError], object]

_LONG_LANE = object()
# A superseded query may be slow to notice. One more may start beside it, but they never pile up.
_QUERIES_PER_CHANNEL = 2


class UnexpectedError(PhrasescopeError):
    """A bug, logged and wrapped so that a view can show it like any other error."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"Something went wrong inside Phrasescope ({type(cause).__name__}).")
        self.details = "".join(traceback.format_exception(cause))
        logging.getLogger("phrasescope").error(self.details)


class Job(QObject):
    """One call on a worker. Connect to its signals straight after submitting it."""

    started = Signal()
    snapshot = Signal(object)
    noted = Signal(str)
    #: Cancelled by the user. A query that a newer one replaced ends in silence.
    cancelled = Signal()
    #: After the result, the error or `cancelled`.
    ended = Signal()

    def __init__(
        self,
        title: str,
        channel: Hashable,
        work: Callable[[Progress], Any],
        on_done: Callable[[Any], object],
        on_error: ErrorHandler | None,
    ) -> None:
        super().__init__()
        self.title = title
        self.channel = channel
        self.work = work
        self.on_done = on_done
        self.on_error = on_error
        self.progress = Progress()
        self.stoppable = False
        #: A run or a save: quitting now would lose something that the user asked to keep.
        self.is_precious = channel is _LONG_LANE
        self.worker: threading.Thread | None = None

    @property
    def is_long(self) -> bool:
        return self.channel is _LONG_LANE


class JobRunner(QObject):
    """Two lanes: queries start at once and the latest on a channel wins; long runs take turns."""

    changed = Signal()
    #: An error that no view took, or an `UnexpectedError`.
    failed = Signal(object)
    #: A reader's `Question`, which stopped a job.
    asked = Signal(object)
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        #: The jobs whose results are still wanted, oldest first.
        self.jobs: list[Job] = []
        self._running: list[Job] = []
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self.jobs and not self._running

    def query(
        self,
        channel: Hashable,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: ErrorHandler | None = None,
        *,
        title: str = "",
    ) -> Job:
        """Replace whatever `channel` was doing. With a title, the job strip shows it if it takes a while."""
        self.drop(channel)
        return self._submit(Job(title, channel, work, on_done, on_error))

    def save(
        self,
        channel: Hashable,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: ErrorHandler | None = None,
        *,
        title: str,
    ) -> Job:
        """A query that writes a file for the user, such as a copy or a download."""
        job = self.query(channel, work, on_done, on_error, title=title)
        job.is_precious = True
        return job

    def run(
        self,
        title: str,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: ErrorHandler | None = None,
    ) -> Job:
        """Queue a long run, such as training. Set `stoppable` on the job if Stop keeps a partial result."""
        return self._submit(Job(title, _LONG_LANE, work, on_done, on_error))

    def drop(self, channel: Hashable) -> None:
        """Forget a channel's query: none of its callbacks or signals will follow."""
        for job in [job for job in self.jobs if job.channel == channel]:
            self._withdraw(job)

    def drop_all(self) -> None:
        for job in list(self.jobs):
            self._withdraw(job)

    def cancel(self, job: Job) -> None:
        """The user's own Cancel, which alone discards a training's snapshot."""
        if job in self.jobs:
            self._withdraw(job, by_user=True)
            job.cancelled.emit()
            job.ended.emit()

    def checkpoint(self) -> None:
        """Have every training write its snapshot now."""
        for job in self.jobs:
            job.progress.wants_checkpoint = True

    def close(self) -> None:
        """Interrupt everything and wait for the workers."""
        self._closed = True
        self.drop_all()
        for job in self._running:
            assert job.worker
            job.worker.join()
        self._running.clear()

    def _submit(self, job: Job) -> Job:
        job.progress = Progress(
            partial(self._post_while_wanted, job, job.snapshot.emit),
            lambda note: self._post_while_wanted(job, job.noted.emit, tr_engine(note)),
        )
        if not self._closed:
            self.jobs.append(job)
            self._start_waiting()
        return job

    def _withdraw(self, job: Job, by_user: bool = False) -> None:
        job.progress.cancel() if by_user else job.progress.interrupt()
        self.jobs.remove(job)
        self.changed.emit()

    def _start_waiting(self) -> None:
        for job in self.jobs:
            beside = sum(other.channel == job.channel for other in self._running)
            if job.worker is None and beside < (1 if job.is_long else _QUERIES_PER_CHANNEL):
                job.worker = threading.Thread(target=self._work, args=(job,), name="phrasescope-job")
                self._running.append(job)
                self._post_while_wanted(job, job.started.emit)
                job.worker.start()
        self.changed.emit()

    def _work(self, job: Job) -> None:
        outcome: Callable[[], object]
        try:
            with working_for(job.progress):
                outcome = partial(job.on_done, job.work(job.progress))
        except Cancelled:
            outcome = job.cancelled.emit
        except PhrasescopeError as error:
            outcome = partial(self._fail, job, error.with_traceback(None))
        except MemoryError:
            outcome = partial(self._fail, job, PhrasescopeError("There is not enough free memory for this."))
        except BaseException as error:
            outcome = partial(self._fail, job, UnexpectedError(error))
        self._posted.emit(partial(self._finish, job, outcome))

    def _finish(self, job: Job, outcome: Callable[[], object]) -> None:
        if self._closed:
            return
        assert job.worker
        job.worker.join()
        self._running.remove(job)
        wanted = job in self.jobs
        if wanted:
            self.jobs.remove(job)
        self._start_waiting()
        if wanted:
            try:
                outcome()
            finally:
                job.ended.emit()

    def _fail(self, job: Job, error: PhrasescopeError) -> None:
        if isinstance(error, Question):
            self.asked.emit(error)
            # Its own advice is for the command line.
            error = FileError(
                error.path, f"{error.doubt} Say so under “How it is read…” in the library's menu."
            )
        if job.on_error:
            job.on_error(error)
        if not job.on_error or isinstance(error, UnexpectedError):
            self.failed.emit(error)

    def _post_while_wanted(self, job: Job, emit: Callable[..., object], *values: object) -> None:
        self._posted.emit(lambda: job in self.jobs and emit(*values))

    def _call(self, callback: Callable[[], object]) -> None:
        callback()
