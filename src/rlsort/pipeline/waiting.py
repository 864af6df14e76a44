"""Waiting, but never for ever: for files that are late, and for processes that do not end."""

import gc
import io
import time
from collections.abc import Callable
from contextlib import suppress

lazy import psutil

GRACE = 5  # The seconds in which users' code may tidy up once its work is done.


def soon(condition: Callable[[], object], seconds: float) -> bool:
    """Does it hold within that time? A shared file system can be slow to show a new file."""
    deadline = time.monotonic() + seconds
    while not (holds := bool(condition())) and time.monotonic() < deadline:
        time.sleep(0.5)
    return holds


def flush_open_files() -> None:
    """Python does so as it ends, but not if a thread or a child keeps it from ending."""
    for file in gc.get_objects():
        if issubclass(type(file), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError):
                file.flush()


def kill_with_children(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in [parent := psutil.Process(pid), *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
