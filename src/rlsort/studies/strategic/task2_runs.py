"""The stage that runs Task 2 and its sweeps, and keeps their metrics alone."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.strategic.settings import Replicate, Sweeps, Task2
from rlsort.studies.strategic.sweeps import SWEEPS, run_replicate
from rlsort.studies.strategic.task2 import ITERATIONS


def stage(job: Job, settings: Replicate, task: Task2, sweeps: Sweeps, runs: Span) -> None:
    found = [run_replicate(settings, task, sweeps, replicate) for replicate in job.runs(runs)]
    job.write("iterations", [row for rows, _ in found for row in rows], ITERATIONS)
    job.write("sweeps", [row for _, rows in found for row in rows], SWEEPS)
