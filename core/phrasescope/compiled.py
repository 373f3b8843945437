"""How hot loops are compiled. Importing this imports numba, which takes a noticeable moment."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])

# All of fastmath but its promise that no value is NaN or infinite: charts hold -inf, and runs can diverge.
_FAST_MATH = {"nsz", "arcp", "contract", "afn", "reassoc"}
_OPTIONS = {"fastmath": _FAST_MATH, "error_model": "numpy"}


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """numba's disk cache, but loading a kernel does not set up the compiler first.

    That imports every function that numba can compile, and SciPy with them: 0.2 s in each process.
    Machine code needs only numba's runtime, and after a miss the compiler sets itself up.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def _cached(function: F, **options: bool) -> F:
    dispatcher = numba.njit(nogil=True, **options, **_OPTIONS)(function)
    dispatcher._cache = _QuickCache(function)
    return cast(F, dispatcher)


def kernel(function: F) -> F:
    """Compile on first use, keep the result on disk, and run without the GIL.

    numba's disk cache notices edits to the kernel's own file only, not to helpers in other files.
    """
    return _cached(function)


def lean_kernel(function: F) -> F:
    """A `kernel` that allocates nothing, and so can pass arrays to helpers without counting references.

    Those counts are atomic, and in an inner loop they can cost more than the arithmetic.
    """
    return _cached(function, _nrt=False)


def inlined(function: F) -> F:
    """A small helper of kernels, merged into each one that calls it."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))
