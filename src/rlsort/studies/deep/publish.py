"""The stage that puts the first trial's network where `rlsort sort` looks for it."""

import shutil

from rlsort.pipeline.job import Job


def stage(job: Job) -> None:
    shutil.copyfile(job.cached(trial=0), *job.outputs("network"))
