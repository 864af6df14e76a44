"""How runs are batched, and what a job asks of the scheduler. See docs/performance.md."""

import math
from functools import cache
from pathlib import Path

import psutil

from rlsort.errors import InputError

# Seconds on one core for one trial, replicate or size, at n = 8, 9 and 10. They are measured,
# but for the baselines and the extensions at n = 10, which are extrapolated.
SECONDS = {
    "transfer": (0.08, 6, 480),
    "task1": (0.25, 15, 60),
    "task2": (0.55, 6, 65),
    "sweeps": (0.08, 2, 90),
    "baselines": (0.7, 7, 80),
    "extension": (2, 15, 1000),
    "deep": (10, 10, 30),  # The last serves for networks above n = 10 too.
    "light": (0.01, 0.1, 5),
}
MEMORY_MB = (600, 1000, 4000)
THREADS = (1, 1, 4)
MARGIN = 10  # For slower nodes, costlier settings and the heavy tail of training times.

# A job's priority is its seconds, so that the longest start first. These go before even those.
CHAIN = 10**12  # Each n waits for the one before.
MEANWHILE = CHAIN - 1  # It needs no kernel, so it can run while the chain's first job compiles.
EARLY = CHAIN - 2  # A line of other jobs waits for it, or its length is unknown.


def _at(n: int) -> int:
    return min(max(n, 8), 10) - 8


def _quicker(n: int) -> int:
    """Than at n = 8."""
    return int(6 ** max(0, 8 - n))


@cache
def batches(start: int, end: int, batch: int, n: int) -> list[tuple[int, int]]:
    """Each batch's first run and the one after its last. Above n = 8, batches are smaller."""
    size = max(1, batch // 6 ** _at(n))
    return [(first, min(first + size, end)) for first in range(start, end, size)]


def unsaved(batch: int, n: int) -> int:
    """A job that saves no Q-tables takes a larger batch below n = 8. Its rows fill its memory."""
    return batch * min(_quicker(n), 10)


def memory_mb(n: int, double: bool = False) -> int:
    """Double Q-learning keeps two values for each entry."""
    return MEMORY_MB[_at(n)] * (2 if double and n > 8 else 1)


def network_mb(sizes: int = 1) -> int:
    """JAX keeps what it has compiled for each n that a job goes through."""
    return 1300 + 200 * sizes


def summary_mb(rows: int) -> int:
    """For a job that reads the metrics of every run."""
    return max(MEMORY_MB[0], 400 + rows // 3000)


def threads(n: int) -> int:
    """For a job that mostly sweeps."""
    return THREADS[_at(n)]


def seconds(work: str, n: int, runs: float = 1) -> float:
    return runs * SECONDS[work][_at(n)] / _quicker(n)


def minutes(estimate: float) -> int:
    """What to ask for, for a job of about that many seconds."""
    return 5 + math.ceil(MARGIN * estimate / 60)


def machine_memory_mb() -> int:
    """The least of the machine's memory, a container's limit and `ulimit`."""
    import resource  # Not on Windows, where the library must still import.

    limits = [psutil.virtual_memory().total]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    container = Path("/sys/fs/cgroup/memory.max")
    if container.exists() and (text := container.read_text().strip()).isdigit():
        limits.append(int(text))
    return int(min(limit for limit in limits if limit > 0)) // 10**6


def check_memory(needs: dict[str, int]) -> int:
    """Refuse a job that cannot fit on this machine. Returns the machine's megabytes."""
    have = machine_memory_mb()
    for job, need in needs.items():
        if need > have:
            raise InputError(
                f"{job} needs {need} MB of memory, and this machine has {have} MB. "
                "Choose a smaller n, or run on a cluster with --profile."
            )
    return have
