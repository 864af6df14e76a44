"""Join batches: each output is the input of the same name, one file after another."""

from rlsort.pipeline.job import Job
from rlsort.schema import Counts


def stage(job: Job, first: tuple[str, Counts] | None = None) -> None:
    """`first` has the column that numbers the runs, and how many to take, if not all."""
    for name in job.output_names:
        job.write_arrow(name, job.first_runs(name, *first) if first else job.arrow(name))
