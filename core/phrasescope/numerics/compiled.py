"""How hot loops are compiled. Declaring a kernel is free: numba is imported when one is first called."""

import hashlib
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial, update_wrapper
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from phrasescope.folders import cache_folder
from phrasescope.numerics.threads import JOB, cancellable
from phrasescope.progress import Substep

F = TypeVar("F", bound=Callable[..., Any])

ENGINE = Path(__file__).parents[1]
# All of fastmath but its promise that no value is NaN or infinite: charts hold -inf, and runs can diverge.
_FAST_MATH = {"nsz", "arcp", "contract", "afn", "reassoc"}
_ROOM_BYTES = 20_000_000
_MAKING = threading.RLock()
# A job's kernels are compiled one after another, with short gaps.
_GAP_SECONDS = 0.5
_compilations = {"under way": 0.0, "last": -_GAP_SECONDS}


def is_compiling() -> bool:
    """Whether any thread is compiling. Loading a kernel from disk does not count."""
    return _compilations["under way"] > 0 or time.monotonic() - _compilations["last"] < _GAP_SECONDS


def once_per_installation(name: str, compile_kernels: Callable[[], object]) -> None:
    """Call it, unless it has already finished for the kernels that are on disk."""
    folder = _kernel_folder()
    if folder and not (mark := folder / f"{name}.done").exists():
        compile_kernels()
        mark.touch()


@cache
def _count_compilations() -> None:
    from numba.core import event

    class Counter(event.Listener):  # type: ignore[misc]
        # numba sends both events under its compiler lock.
        def on_start(self, _: object) -> None:
            _compilations["under way"] += 1

        def on_end(self, _: object) -> None:
            _compilations["under way"] -= 1
            _compilations["last"] = time.monotonic()

    event.register("numba:compile", Counter())


class Deferred:
    """Stands for a function of numba's, which is made when it or a kernel that uses it is first called."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self._made: Any = None

    def made(self) -> Any:
        with _MAKING:
            self._made = self._made or self._make()
            return self._made

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return (self._made or self.made())(*arguments, **keywords)


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and run without the GIL. A kernel cannot call itself."""
    return _deferred(function, nogil=True, cache=True)


def inlined(function: F) -> F:
    """A small helper of kernels, merged into each one that calls it."""
    return _deferred(function, inline="always", cache=False)


def _deferred(function: F, **options: Any) -> F:
    return cast(F, update_wrapper(Deferred(partial(_dispatcher, function, **options)), function))


def _dispatcher(function: Callable[..., Any], cache: bool, **options: Any) -> Any:
    """numba's version of `function`. It sees the real helpers in place of their stand-ins."""
    import numba

    _count_compilations()
    scope = dict(function.__globals__)
    for name in _global_names(function.__code__):
        if isinstance(scope.get(name), Deferred):
            scope[name] = scope[name].made()
    resolved = FunctionType(function.__code__, scope, function.__name__, function.__defaults__)
    folder = _kernel_folder()
    # numba reads the folder as it decorates, and other libraries' functions should not land in ours.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(fastmath=_FAST_MATH, error_model="numpy", **options)(resolved)
        if cache and folder:
            dispatcher._cache = _quick_cache()(resolved)
        dispatcher._compile_for_args = partial(_compile_aside, dispatcher._compile_for_args)
        return dispatcher
    finally:
        numba.config.CACHE_DIR = usual


def _compile_aside(compile: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """Cancel does not wait for the compiler, which goes on unseen, so that the next run finds its code."""
    work, job = partial(compile, *arguments, **keywords), JOB.get()
    return cancellable(Substep(job), work) if job else work()


@cache
def _quick_cache() -> Any:
    """numba's cache, less its import of the whole compiler and SciPy, which machine code does not need."""
    from numba.core.caching import FunctionCache
    from numba.core.runtime import rtsys

    def load_overload(self: Any, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        # numba holds its compiler's lock here, so no other thread meets the stand-in.
        context.refresh = lambda: None
        try:
            return FunctionCache.load_overload(self, signature, context)
        finally:
            del context.refresh

    return type("QuickCache", (FunctionCache,), {"load_overload": load_overload})


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


@cache
def _kernel_folder() -> Path | None:
    """Named by a digest of the engine's source, since numba does not notice a changed helper in another file.

    None where nothing can be written: each process then compiles for itself.
    """
    digest = hashlib.sha256()
    for source in sorted(ENGINE.rglob("*.py")):
        digest.update(source.read_bytes())
    for parent in (ENGINE / "__pycache__", cache_folder()):
        folder = parent / "kernels" / digest.hexdigest()[:16]
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for outdated in set(folder.parent.iterdir()) - {folder}:
                shutil.rmtree(outdated, ignore_errors=True)
            tempfile.TemporaryFile(dir=folder).close()
            if shutil.disk_usage(folder).free > _ROOM_BYTES:
                return folder
    return None
