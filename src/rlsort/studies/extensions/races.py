"""The stage that runs one arm of the race."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.extensions.race import run_chain
from rlsort.studies.extensions.settings import RACES, Entry


def stage(job: Job, entry: Entry, runs: Span) -> None:
    job.write("races", [run_chain(entry, trial) for trial in job.runs(runs)], RACES)
