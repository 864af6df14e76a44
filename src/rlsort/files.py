"""Checksums, locks, and writing a file so that it is either whole or absent."""

import errno
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

lazy from ruamel.yaml.reader import Reader, ReaderError

from rlsort.errors import InputError

PACKAGE = Path(__file__).parent
# The Snakefile's folder. A wheel carries it inside the package, and a checkout has it at the top.
PROJECT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
STAGE_SCRIPT = str(PROJECT / "workflow/scripts/stage.py")

_pinned: list[Path] = []
_locks: set[IO[str]] = set()


def pin_working_folder() -> None:
    """From now on, no os.chdir in users' code changes what the names in the settings mean."""
    _pinned[:] = [Path.cwd()]


def working_folder() -> Path:
    return _pinned[0] if _pinned else Path.cwd()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def slug(text: str) -> str:
    """A name for a folder: readable where it can be, and never the same for two texts."""
    safe = re.sub(r"[^A-Za-z0-9_.=]+", "_", text)[:60]  # A comma would break cluster jobs.
    return safe if safe == text and text == text.lower() else f"{safe}_{digest(text.encode())[:8]}"


def checksum(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except FileNotFoundError, IsADirectoryError, NotADirectoryError:
        return None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and move it to `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        yield scratch
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def read_text(path: Path) -> str:
    """A file that a user saved, as UTF-8 or UTF-16."""
    content = path.read_bytes()
    try:
        return str(Reader(content).prefix(len(content))).removesuffix("\0")  # It adds that.
    except ReaderError as error:
        raise InputError(
            f"{path} is not plain UTF-8 or UTF-16 text, at position {error.position}. "
            "Save it as UTF-8."
        ) from None


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[bool]:
    """Hold a lock that dies with its process. Yields False where the file system has no locks.

    Without `wait`, a lock that is taken raises BlockingIOError.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            import fcntl  # Windows has none, and runs the library all the same.

            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            held = True
        except (OSError, ImportError) as error:
            if isinstance(error, OSError) and error.errno not in (
                errno.ENOSYS,
                errno.ENOLCK,
                errno.EOPNOTSUPP,
            ):
                raise
            held = False
        _locks.add(file)
        try:
            yield held
        finally:
            _locks.remove(file)


def _leave_locks() -> None:
    """A forked child would otherwise hold them for as long as it lives."""
    for file in _locks:
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_locks)
