"""How kernels are compiled and cached.

All use of Numba's undocumented parts is here. pyproject.toml caps its version for that reason.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba.extending import intrinsic

from rlsort.files import digest, locked
from rlsort.fingerprint import closure, fingerprint, named_files

F = TypeVar("F", bound=Callable[..., Any])

# Numba infers the widths of these unsigned integers, which Python's types cannot express.
State: TypeAlias = Any  # A list's number in its `Space`, or the row of the Q-table that it uses.
Action: TypeAlias = Any  # A swap's column, or a count of columns.
Mask: TypeAlias = Any  # A set of actions, a bit each.
Draw: TypeAlias = Any  # 32 random bits, or a threshold for them.
Counter: TypeAlias = Any  # The 64 bits of the generator.

# Kernels allocate nothing, so they can do without reference counts (`_nrt`).
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _version(module: Path) -> str:
    """Numba's cache would miss an edit to any file but the kernel's own."""
    files = [file for path in closure([module]) for file in (path, *named_files(path))]
    return digest(repr([fingerprint(file) for file in files]).encode())


def inline(function: F) -> F:
    """A part of a kernel."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """A function that Python calls: compiled once, then loaded from Numba's cache."""
    version = _version(Path(function.__code__.co_filename))
    function.__qualname__ += f"_{version}"  # Numba names cache files by this,
    dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    dispatcher._cache._cache_file._source_stamp = version  # and would also go by file times.
    compile_or_load = dispatcher.compile

    def one_at_a_time(signature: Any) -> Any:
        dispatcher.targetctx.refresh()  # Slow, and no reason to keep other jobs waiting.
        with locked(Path(dispatcher.stats.cache_path, f"{function.__name__}.lock")):
            return compile_or_load(signature)

    dispatcher.compile = one_at_a_time
    return cast(F, dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_context: Any, mask: Mask) -> Any:
    """LLVM picks the best instruction that the CPU has."""
    return mask(mask), lambda _context, builder, _signature, args: builder.ctpop(args[0])
