"""The stage that counts the work of the classical sorts."""

from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves
from rlsort.studies.strategic.classical_counts import BASELINES, baselines, optimum_alone


def stage(job: Job, n: int, moves: Moves) -> None:
    job.write("baselines", baselines(n) if moves == ANY else optimum_alone(n, moves), BASELINES)
