"""Noting the modules and data files that a job really uses.

Imports in the source tell most of it beforehand. This adds what only shows at run time: a module
that is loaded by name, or a file that a user's agent or stage opens.
"""

import os
import sys
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from rlsort.code_names import module_of
from rlsort.files import PACKAGE, working_folder
from rlsort.fingerprint import (
    PLUMBING,
    closure,
    fingerprint,
    is_library,
    locate,
    named_files,
    parsed,
    portable,
)
from rlsort.own_code import LOADING, module_files
from rlsort.pipeline.order import Hashes, Order

SYSTEM = ("/proc/", "/sys/", "/etc/", "/usr/share/", "/usr/lib/")
CACHES = (".pyc", ".nbi", ".nbc", ".lock")

_loaded: dict[Path, bytes] = {}
_users_code: set[str] = set()


def has_users_code() -> bool:
    return bool(_users_code)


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
    def __init__(self, order: Order, inputs: list[Path], ledger: Path) -> None:
        self._inputs, self._ledger = set(inputs), ledger
        self._files: dict[Path, str | None] = {}
        self._guesses: dict[Path, str | None] = {}
        self._written: set[Path] = set()
        self.agents: set[str] = set()  # Rewards and mappings run apart, so only these load here.
        if order.stage.endswith(".py"):
            _users_code.add(order.stage)
        for module in map(locate, order.code):
            for path in named_files(module):
                self._note(path, self._files)  # Compiled libraries open files unseen.
        sys.addaudithook(self._audit)

    def _note(self, path: Path, noted: dict[Path, str | None]) -> None:
        system = str(path).startswith(SYSTEM) and not path.is_relative_to(working_folder())
        if system or path.suffix in CACHES or is_library(path) or path.is_relative_to(self._ledger):
            return
        # The inputs, and the tables and networks that they list, count by their content already.
        listed = path.suffix in (".npy", ".npz") and path.with_name("index.parquet") in self._inputs
        if path not in noted and path not in self._inputs and not listed:
            noted[path] = fingerprint(path)

    def _note_agent(self, name: str) -> None:
        """Its code counts even if it is installed, as a library's would not."""
        self.agents.add(name)
        _users_code.add(name)
        for module in closure(module_files(module_of(name))):
            self._files.setdefault(module, fingerprint(module))
            for path in named_files(module):
                self._note(path, self._guesses)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == LOADING and arguments[0] not in self.agents:
            self._note_agent(arguments[0])
        if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        if asker := _asker(sys._getframe(1)):
            path = Path(os.fsdecode(arguments[0] or ".")).absolute()
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path)
            elif event == "open" or not asker.is_relative_to(PACKAGE):
                self._note(path, self._files)

    def read(self) -> Hashes:
        """Each file's fingerprint when it was first used. One that the job wrote is no input."""
        for module in list(sys.modules.values()):
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and file.endswith(tuple(EXTENSION_SUFFIXES)):
                self._note(Path(file), self._files)
        used = self._files | {path: parsed(path, text).meaning for path, text in _loaded.items()}
        kept = (path for path in sorted(used) if path not in self._written and path not in PLUMBING)
        return {portable(path): used[path] for path in kept}

    def guesses(self, known_outputs: set[str]) -> tuple[Hashes, list[str]]:
        """Of the files that agents name but were not seen to read: the inputs, and the outputs."""
        unseen = {
            path: then for path, then in sorted(self._guesses.items()) if path not in self._files
        }
        changed = {path for path, then in unseen.items() if fingerprint(path) != then}
        outputs = changed | (self._guesses.keys() & {*self._written, *map(locate, known_outputs)})
        inputs = {portable(path): then for path, then in unseen.items() if path not in outputs}
        return inputs, sorted(map(portable, outputs))
