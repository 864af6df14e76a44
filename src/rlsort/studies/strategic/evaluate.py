"""The stage that sweeps each cached Task 2 table."""

from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.studies.strategic.settings import Sweeps
from rlsort.studies.strategic.sweeps import SWEEPS, sweep_repeatedly


def stage(job: Job, sweeps: Sweeps) -> None:
    rows = []
    for entry in progress(job.tables, job.name):
        rows += sweep_repeatedly(entry.load(), sweeps, entry.key["reward"], entry.key["replicate"])
    job.write("sweeps", rows, SWEEPS)
