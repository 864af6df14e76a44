"""What a job asks of the scheduler. See docs/performance.md."""

import math
from collections.abc import Callable
from typing import Any

MARGIN = 10  # For slower nodes, costlier settings and the heavy tail of training times.
OTHER_SETTINGS = 3  # A further margin where they may cost more than the estimate knows of.
LEAST_MB = 600
# Resources that limit nothing. They tell the progress bar how long a job should take.
SWEEPING, TRAINING = "sweeping_ms", "training_ms"

# A job's priority is its seconds, so that the longest start first. These go before even those.
CHAIN = 10**12  # Each n waits for the one before.
NEEDS_NO_KERNEL = CHAIN - 1  # So it can run while the chain's first job compiles.
EARLY = CHAIN - 2  # A line of other jobs waits for it, or its length is unknown.


def minutes(seconds: float) -> int:
    """What to ask for, for a job of about that length."""
    return 5 + math.ceil(MARGIN * seconds / 60)


def taking(seconds: Callable[[Any], float], margin: float = 1) -> dict[str, Callable[[Any], int]]:
    """The resources of a job that takes that long, by its wildcards."""
    return {
        "runtime": lambda wildcards: minutes(margin * seconds(wildcards)),
        TRAINING: lambda wildcards: int(1000 * seconds(wildcards)),
    }


def summary_mb(rows: int) -> int:
    """For a job that reads the metrics of every run."""
    return max(LEAST_MB, 400 + rows // 3000)
