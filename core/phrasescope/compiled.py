"""How hot loops are compiled. Importing this imports numba, which takes a noticeable moment."""

import hashlib
import inspect
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])

# All of fastmath but its promise that no value is NaN or infinite: charts hold -inf, and runs can diverge.
_FAST_MATH = {"nsz", "arcp", "contract", "afn", "reassoc"}
_OPTIONS = {"fastmath": _FAST_MATH, "error_model": "numpy"}


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's disk cache, with two changes. `tests/core/test_compiled.py` checks what they rely on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        """numba watches only the kernel's own file, so after an upgrade it would run an old helper's code.

        The version is compared before the index is unpickled, which fails if a class has moved since.
        """
        super().__init__(function)
        self._cache_file._version = numba.__version__, _digest_with_imports(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Load without setting up the compiler, which imports SciPy and takes 0.2 s in each process.

        Machine code needs only numba's runtime, and after a miss the compiler sets itself up.
        """
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


@cache
def _digest_with_imports(module: str) -> bytes:
    """Of a module's source, and that of all that it imports from its own package, however indirectly."""
    source = Path(inspect.getfile(sys.modules[module])).read_bytes()
    imported = re.findall(rf"(?m)^from ({module.partition('.')[0]}\.[\w.]+) import", source.decode())
    return hashlib.sha256(b"".join([source, *map(_digest_with_imports, imported)])).digest()


def _cached(function: F, **options: bool) -> F:
    dispatcher = numba.njit(nogil=True, **options, **_OPTIONS)(function)
    dispatcher._cache = _KernelCache(function)
    return cast(F, dispatcher)


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and run without the GIL."""
    return _cached(function)


def lean_kernel(function: F) -> F:
    """A `kernel` that allocates nothing, and so can pass arrays to helpers without counting references.

    Those counts are atomic, and in an inner loop they can cost more than the arithmetic.
    """
    return _cached(function, _nrt=False)


def inlined(function: F) -> F:
    """A small helper of kernels, merged into each one that calls it."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))
