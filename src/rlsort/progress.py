"""What a long computation says while it runs."""

import sys
import time
from collections.abc import Collection, Iterator

PATIENCE = 30  # Seconds between two lines.

_last, _in_a_job = time.monotonic(), False


def keep_to_the_log() -> None:
    """A job's output is its log. The terminal has one bar for all jobs."""
    global _in_a_job  # noqa: PLW0603
    _in_a_job = True


def begin() -> None:
    """The time before a call, as in a notebook, is no reason for it to speak."""
    global _last  # noqa: PLW0603
    _last = time.monotonic()


def say(message: str) -> None:
    """Print a line, if this process has been silent for a while."""
    global _last  # noqa: PLW0603
    if time.monotonic() - _last >= PATIENCE:
        print(message, file=sys.stdout if _in_a_job else sys.stderr, flush=True)
        _last = time.monotonic()


def progress[T](items: Collection[T], name: str) -> Iterator[T]:
    for done, item in enumerate(items):
        say(f"  {name}: {done} of {len(items)}")
        yield item
