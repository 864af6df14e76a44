"""The stage that runs one arm of the race."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.race.experiment import Trial
from rlsort.studies.race.settings import RACES, Entry


def stage(job: Job, entry: Entry, runs: Span) -> None:
    job.write("races", [Trial(entry, trial).run()[0] for trial in job.runs(runs)], RACES)
