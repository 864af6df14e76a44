"""The stage that runs Task 2, and caches its Q-tables."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.strategic.settings import REWARDS, Replicate, Task2
from rlsort.studies.strategic.task2 import ITERATIONS, task_2


def stage(job: Job, settings: Replicate, task: Task2, runs: Span) -> None:
    iterations = []
    for replicate in job.runs(runs):
        for reward in REWARDS:
            table, rows = task_2(settings, task, replicate, reward)
            key = {"n": settings.n, "reward": reward, "replicate": replicate}
            job.save_table(table, f"replicate{replicate}_{reward}", key)
            iterations += rows
            del table  # At n = 10 two tables would double the memory.
    job.write("iterations", iterations, ITERATIONS)
