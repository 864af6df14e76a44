"""Noting the modules and data files that a job really uses.

Imports in the source tell most of it beforehand. This adds what only shows at run time: a module
that is loaded by name, or a file that a user's reward opens.
"""

import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from rlsort.files import PACKAGE
from rlsort.fingerprint import PLUMBING, fingerprint, is_library, named_files, parsed, portable
from rlsort.pipeline.order import Hashes

SYSTEM = ("/proc/", "/sys/", "/etc/", "/usr/share/", "/usr/lib/")
CACHES = (".pyc", ".nbi", ".nbc", ".lock")

_loaded: dict[Path, bytes] = {}


@cache
def bytecode(source: bytes, file: str) -> CodeType:
    """By the source itself, so that a worker can compile once for all its jobs."""
    return compile(source, file, "exec", dont_inherit=True)


@cache
def import_from_source() -> None:
    """Ignore bytecode for all but libraries. Python trusts it by file time and size alone."""
    cached = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        path = Path(loader.path)
        if is_library(path) or path in PLUMBING:
            return cached(loader, name)
        _loaded[path] = loader.get_data(loader.path)
        return bytecode(_loaded[path], loader.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def _asker(frame: FrameType | None) -> Path | None:
    """The module of ours or a user's that this is for. None for a library that is loading."""
    while frame and not (file := frame.f_code.co_filename).startswith("<frozen importlib"):
        if not file.startswith("<") and not is_library(Path(file)):
            return None if Path(file) in PLUMBING else Path(file)
        frame = frame.f_back
    return None


class Watch:
    def __init__(self, inputs: list[Path], ledger: Path, modules: Iterable[Path]) -> None:
        self._inputs, self._ledger = {path.absolute() for path in inputs}, ledger.absolute()
        self._files: dict[Path, str | None] = {}
        self._written: set[Path] = set()
        for path in (path for module in modules for path in named_files(module)):
            self._note(path)  # Compiled libraries open files unseen.
        sys.addaudithook(self._audit)

    def _note(self, path: Path) -> None:
        whole = path.absolute()
        system = str(whole).startswith(SYSTEM) and not whole.is_relative_to(Path.cwd())
        if (
            system
            or path.suffix in CACHES
            or is_library(whole)
            or whole.is_relative_to(self._ledger)
        ):
            return
        # The inputs, and the tables and networks that they list, count by their content already.
        listed = (
            path.suffix in (".npy", ".npz") and whole.with_name("index.parquet") in self._inputs
        )
        if path not in self._files and whole not in self._inputs and not listed:
            self._files[path] = fingerprint(path)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        if asker := _asker(sys._getframe(1)):
            path = Path(os.fsdecode(arguments[0] or "."))
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path.absolute())
            elif event == "open" or not asker.is_relative_to(PACKAGE):
                self._note(path)

    def read(self) -> Hashes:
        """Each file's fingerprint when it was first used. One that the job wrote is no input."""
        for module in list(sys.modules.values()):
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and file.endswith(tuple(EXTENSION_SUFFIXES)):
                self._note(Path(file))
        used = self._files | {path: parsed(path, text).meaning for path, text in _loaded.items()}
        kept = (p for p in sorted(used) if p.absolute() not in self._written and p not in PLUMBING)
        return {portable(path): used[path] for path in kept}
