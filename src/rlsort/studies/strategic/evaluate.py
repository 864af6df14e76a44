"""The stage that sweeps each cached Task 2 table."""

from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.studies.strategic.settings import Sweeps
from rlsort.studies.strategic.sweeps import EXPLORATION, SWEEPS, explore_less, sweep_repeatedly


def stage(job: Job, sweeps: Sweeps) -> None:
    rows, others = [], []
    for entry in progress(job.tables, job.name):
        swept = entry.load(), sweeps, entry.key["reward"], entry.key["replicate"]
        others += explore_less(*swept)  # First, in case the other sweeps go on learning.
        rows += sweep_repeatedly(*swept)
        del swept  # At n = 10 two tables would double the memory.
    job.write("exploration", others, EXPLORATION)
    job.write("sweeps", rows, SWEEPS)
