"""The stage that runs Task 1."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.strategic.settings import Replicate, Task1
from rlsort.studies.strategic.task1 import EPISODES, task_1


def stage(job: Job, settings: Replicate, task: Task1, runs: Span) -> None:
    rows = [row for replicate in job.runs(runs) for row in task_1(settings, task, replicate)]
    job.write("episodes", rows, EPISODES)
