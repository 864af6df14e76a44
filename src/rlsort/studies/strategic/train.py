"""The stage that runs Task 2, and caches its Q-tables."""

from rlsort.experiments.run import Outcome, gather, numbered
from rlsort.experiments.strategic.metrics import ITERATIONS
from rlsort.experiments.strategic.settings import Task2
from rlsort.experiments.strategic.task2 import replicates
from rlsort.experiments.strategic.training_set import key
from rlsort.files import slug
from rlsort.learning.learned import as_table
from rlsort.pipeline.job import Job
from rlsort.schema import Span


def stage(job: Job, settings: Task2, seed: int, n: int, runs: Span) -> None:
    def keep(arm: Outcome) -> None:
        name = f"replicate{arm.run.number}_{slug(arm.run.arm)}"
        job.save_table(as_table(arm.learned), name, key(arm.run))

    rows = gather(replicates(settings, numbered("strategic", seed, n, job.runs(runs))), keep)
    job.write("iterations", rows["iterations"], ITERATIONS)
