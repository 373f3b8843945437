"""Plain threads for `nogil` kernels. numba's own thread pool can abort when two callers enter it."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import psutil

from phrasescope.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

# One thread feeds a stream and empties it, so more workers than this only wait.
_MOST_STREAM_THREADS = 8
_POLL_SECONDS = 0.05
#: The progress of the job that this thread works for. No caller can pass one to the compiler.
JOB: ContextVar[Progress | None] = ContextVar("job", default=None)


@contextmanager
def working_for(progress: Progress) -> Iterator[None]:
    token = JOB.set(progress)
    try:
        yield
    finally:
        JOB.reset(token)


def thread_pool(threads: int | None = None) -> ThreadPoolExecutor:
    """Its threads work for this thread's job."""
    return ThreadPoolExecutor(threads, "phrasescope-kernel", JOB.set, (JOB.get(),))


def core_count() -> int:
    """The cores that this process may use."""
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1


def map_on_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> list[Result]:
    """`work` of each item, in order, on `threads` threads (None: one a core)."""
    threads = threads or core_count()
    if threads == 1:
        return [work(item) for item in items]
    with thread_pool(threads) as pool:
        return list(pool.map(work, items))


def stream_on_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    """`work` of each item, in order, while the next few are worked on. Close it to let the threads go."""
    threads = min(core_count(), _MOST_STREAM_THREADS)
    pending: deque[Future[Result]] = deque()
    with thread_pool(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def cancellable(progress: Progress, work: Callable[..., Result], *arguments: Any) -> Result:
    """`work(*arguments)`, for a call that cannot be cut into slices, such as an eigendecomposition.

    Cancel leaves it to end unseen, so it must change nothing that outlives the job.
    """
    return cancellable_all(progress, [partial(work, *arguments)])[0]


def cancellable_all(progress: Progress, calls: Sequence[Callable[[], Result]]) -> list[Result]:
    """Each call has a thread, while this one watches for Cancel, Ctrl-C and the first error."""
    progress.check()
    pool = thread_pool(len(calls))
    futures = [pool.submit(call) for call in calls]
    pool.shutdown(wait=False)
    while True:
        done, waiting = wait(futures, _POLL_SECONDS, FIRST_EXCEPTION)
        results = [future.result() for future in futures if future in done]
        if not waiting:
            return results
        progress.check()


class _OneBlasThread:
    """A context for work on our own threads: after a product, BLAS's threads spin and take their cores.

    The limit holds for the whole process, so it is lifted only when the last thread leaves. Nothing else
    may set one: two that overlap put back each other's numbers. SciPy's own BLAS, which numba calls, is
    limited if it has been imported.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0
        # Finding the libraries takes milliseconds, so it is done again only once SciPy's has come.
        self._controllers: dict[bool, Any] = {}
        self._limits = ExitStack()

    def __enter__(self) -> None:
        from threadpoolctl import ThreadpoolController

        has_scipy = "scipy.linalg.cython_blas" in sys.modules
        with self._lock:
            is_new = has_scipy not in self._controllers
            if is_new:
                self._controllers[has_scipy] = ThreadpoolController()
            if is_new or not self._inside:
                self._limits.enter_context(self._controllers[has_scipy].limit(limits=1, user_api="blas"))
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limits.close()


one_blas_thread = _OneBlasThread()
