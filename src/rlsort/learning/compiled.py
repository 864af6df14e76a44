"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without reference counts (`_nrt`).
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parents[1]
_SOURCES = sorted([*_PACKAGE.glob("learning/*.py"), *_PACKAGE.glob("problem/*.py")])
_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def inline(function: F) -> F:
    """A part of a kernel."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """A function that Python calls: compiled once, then loaded from Numba's cache."""
    # Numba names cache files by __qualname__, and misses edits to the other files a kernel uses.
    function.__qualname__ += f"_{_VERSION}"
    dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    compile_or_load = dispatcher.compile

    def one_at_a_time(signature: Any) -> Any:
        dispatcher.targetctx.refresh()  # Slow, and no reason to keep other jobs waiting.
        with FileLock(Path(dispatcher.stats.cache_path, f"{function.__name__}.lock")):
            return compile_or_load(signature)

    dispatcher.compile = one_at_a_time
    return cast(F, dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_context: Any, mask: Any) -> Any:
    """LLVM picks the best instruction that the CPU has."""
    return mask(mask), lambda _context, builder, _signature, args: builder.ctpop(args[0])
