"""The stage that counts the work of the classical sorts."""

from rlsort.pipeline.job import Job
from rlsort.studies.strategic.classical_counts import BASELINES, baselines


def stage(job: Job, n: int) -> None:
    job.write("baselines", baselines(n), BASELINES)
