"""How kernels are compiled and cached.

All use of Numba's undocumented parts is here. pyproject.toml caps its version for that reason.
"""

import getpass
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import caching, cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

from rlsort.errors import InputError
from rlsort.files import digest, locked
from rlsort.fingerprint import closure, fingerprint, named_files

if numba.config.DISABLE_JIT:
    raise InputError("rlsort's kernels cannot run uncompiled. Unset NUMBA_DISABLE_JIT.")

# Numba infers the widths of these unsigned integers, which Python's types cannot express.
type State = Any  # A list's number in its `Space`, or the row of the Q-table that it uses.
type Action = Any  # A swap's column, or a count of columns.
type Mask = Any  # A set of actions, a bit each.
type Draw = Any  # 32 random bits, or a threshold for them.
type Counter = Any  # The 64 bits of the generator.

# Kernels allocate nothing, so they can do without reference counts (`_nrt`).
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def code_version(module: Path) -> str:
    """Numba's cache would miss an edit to any file but the kernel's own."""
    files = [file for path in closure([module]) for file in (path, *named_files(path))]
    return digest(repr([fingerprint(file) for file in files]).encode())


@cache
def _folder() -> Path:
    """This user's own folder under NUMBA_CACHE_DIR, or else among the temporary files."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    for base in filter(None, (numba.config.CACHE_DIR, tempfile.gettempdir())):
        folder = Path(base, f"rlsort-kernels-{user}")
        with suppress(OSError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            # Loading a kernel runs it, so nobody else may be able to put one there.
            status = folder.lstat()
            private = isinstance(user, str) or (status.st_uid == user and not status.st_mode & 0o22)
            if private and os.access(folder, os.W_OK):
                return folder
    raise InputError(f"{folder} is not yours to write. Set NUMBA_CACHE_DIR to a folder that is.")


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, version: str) -> None:
        self.version = version

    @classmethod
    def from_function(cls, _function: Any, file: str) -> _Locator:
        return cls(code_version(Path(file)))

    def get_cache_path(self) -> str:
        return str(_folder())

    def get_source_stamp(self) -> str:
        return self.version

    get_disambiguator = get_source_stamp


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's own, but keyed by what the code does, not by its place or its file's time."""

    class _impl_class(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = [_Locator]

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged file can fail to unpickle in any way. It is compiled again.
            self.flush()
            return None


def _in_own_thread(compile_or_load: Callable[[Any], Any], signature: Any) -> Any:
    """Ctrl-C then ends only the wait. Inside LLVM's callbacks it would be lost, or break Numba."""
    if global_compiler_lock.is_locked():  # Numba itself is asking, and would wait for ever.
        return compile_or_load(signature)
    outcome = Future[Any]()

    def work() -> None:
        try:
            outcome.set_result(compile_or_load(signature))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=work).start()
    return outcome.result()


@contextmanager
def _short_loops_as_vectors() -> Iterator[None]:
    """LLVM unrolls them, and only its SLP pass then makes vectors. Others' code is left alone."""
    usual, numba.config.SLP_VECTORIZE = numba.config.SLP_VECTORIZE, 1
    try:
        yield
    finally:
        numba.config.SLP_VECTORIZE = usual


def inline[F: Callable[..., Any]](function: F) -> F:
    """A part of a kernel."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def shared[F: Callable[..., Any]](function: F) -> F:
    """A plain Python function that kernels may call too."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def kernel[F: Callable[..., Any]](function: F) -> F:
    """A function that Python calls: compiled once, then loaded from the cache."""
    function = getattr(function, "py_func", function)  # It may be a part of other kernels too.
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache, compile_or_load = _Cache(function), dispatcher.compile

    def one_at_a_time(signature: Any) -> Any:
        with global_compiler_lock:  # Against this process's other threads.
            dispatcher.targetctx.refresh()  # Slow, and no reason to keep other jobs waiting.
            with locked(_folder() / f"{function.__name__}.lock"), _short_loops_as_vectors():
                return compile_or_load(signature)

    dispatcher.compile = partial(_in_own_thread, one_at_a_time)
    return cast(F, dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_context: Any, mask: Mask) -> Any:
    """LLVM picks the best instruction that the CPU has."""
    return mask(mask), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def larger(_context: Any, one: Any, other: Any) -> Any:
    """`max` for floats that are never NaN. A loop may then take them in any order, as vectors."""

    def pick(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(args[0].type, [args[0].type] * 2)
        maximum = builder.module.declare_intrinsic("llvm.maxnum", [args[0].type], kind)
        return builder.call(maximum, args, fastmath=("nnan", "nsz"))

    return numba.float64(numba.float64, numba.float64), pick


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(_context: Any, kind: Any, count: Any) -> Any:
    """Scratch of that type. LLVM knows that it overlaps nothing, and so vectorises."""

    def allocate(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        item = context.get_data_type(kind.dtype)
        memory = cgutils.alloca_once(builder, item, size=count.literal_value)
        memory.align = 64
        return memory

    return numba.types.CPointer(kind.dtype)(kind, count), allocate


@intrinsic  # type: ignore[untyped-decorator]
def halves(_context: Any, scratch: Any) -> Any:
    """Scratch of 64-bit numbers, as 32-bit ones. On all of Numba's CPUs the lower comes first."""

    def cast(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], cgutils.int32_t.as_pointer())

    return numba.types.CPointer(numba.uint32)(scratch), cast


def _address(context: Any, builder: Any, array: Any, index: Any, values: Any) -> Any:
    """Of `array.flat[index]`, from the types and the values of those two."""
    start = context.make_array(array)(context, builder, values[0]).data
    return builder.gep(start, [context.cast(builder, values[1], index, numba.uint64)])


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def copy_entries(_context: Any, array: Any, to: Any, source: Any, count: Any) -> Any:
    """`array[to : to + count] = array[source : source + count]`, as a few vector moves."""

    def copy(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        places = [_address(context, builder, array, numba.intp, (args[0], at)) for at in args[1:3]]
        size = array.dtype.bitwidth // 8 * count.literal_value
        cgutils.raw_memmove(builder, *places, cgutils.intp_t(size), 1)

    return numba.void(array, numba.intp, numba.intp, count), copy


@intrinsic  # type: ignore[untyped-decorator]
def load_singly(_context: Any, array: Any, index: Any) -> Any:
    """`array[index]`, which LLVM may not turn into a vector gather. Most CPUs are slow at those."""

    def load(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        entry = _address(context, builder, array, index, args)
        return builder.load_atomic(entry, "unordered", array.dtype.bitwidth // 8)

    return array.dtype(array, index), load


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start to load `array.flat[index]` into the cache, and do not wait for it."""

    def ask(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        entry = _address(context, builder, array, index, args)
        hints = [cgutils.int32_t(hint) for hint in (0, 3, 1)]  # To read, in every cache, as data.
        given = [builder.bitcast(entry, cgutils.voidptr_t), *hints]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in given])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [given[0].type], kind), given
        )

    return numba.void(array, index), ask


@intrinsic  # type: ignore[untyped-decorator]
def check_signals(_context: Any) -> Any:
    """Run Python's signal handlers, and raise what they raise, such as KeyboardInterrupt.

    Python cannot do so itself until a kernel returns. This takes the GIL, so call it seldom.
    """

    def check(context: Any, builder: Any, _signature: Any, _args: Any) -> None:
        python, kind = context.get_python_api(builder), ir.FunctionType(cgutils.int32_t, [])
        handlers = cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals")
        handlers.attributes.add("cold")  # Or it would cost the loop around it some registers.
        held = python.gil_ensure()
        status = builder.call(handlers, [])
        python.gil_release(held)
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, status)):
            context.call_conv.return_exc(builder)

    return numba.void(), check


def usable_threads() -> int:
    """Snakemake gives a job its `threads` as OMP_NUM_THREADS. Without that, every core."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return (given.isdecimal() and int(given)) or numba.config.NUMBA_NUM_THREADS
