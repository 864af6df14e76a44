"""What runs cost, and so how many go in one job. See docs/performance.md."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from rlsort.schema import Span

# At n = 8 and below, at 9 and at 10.
MEMORY_MB = (600, 1000, 4000)
# JAX's own memory, and what it keeps for each n that a job compiles for.
JAX_MB, MB_FOR_EACH_N = 1300, 200
THREADS = (1, 1, 4)
GROWTH = 6  # Each extra item makes a run about this many times as long.


def _at(n: int) -> int:
    return min(max(n, 8), 10) - 8


def _quicker_than_at_8(n: int) -> int:
    return int(GROWTH ** max(0, 8 - n))


class Cost(NamedTuple):
    seconds_at: tuple[float, float, float]  # For one run on one core, at n = 8, 9 and 10.
    sweeps: bool = False  # Is that mostly sweeping, which threads can share?
    effort: Callable[[Any], float] = lambda _section: 1  # How many times that other settings take.

    def seconds(self, n: int, runs: float = 1) -> float:
        return runs * self.seconds_at[_at(n)] / _quicker_than_at_8(n)

    def threads(self, n: int) -> int:
        return THREADS[_at(n)] if self.sweeps else 1


def memory_mb(n: int, double: bool = False) -> int:
    """Double Q-learning keeps two values for each entry."""
    return MEMORY_MB[_at(n)] * (2 if double and n > 8 else 1)


@cache
def spans(start: int, end: int, batch: int, n: int) -> list[Span]:
    """Those runs in batches, which are smaller above n = 8."""
    size = max(1, batch // GROWTH ** _at(n))
    return [(first, min(first + size, end)) for first in range(start, end, size)]


def batch_without_tables(batch: int, n: int) -> int:
    """A job that saves no Q-tables takes more runs below n = 8, as far as its memory allows."""
    return batch * min(_quicker_than_at_8(n), 10)
