"""The stage that runs Algorithm 2 with another agent, and caches its final values as Q-tables.

An agent cannot be stored, so each size climbs the whole chain again.
"""

from rlsort.experiments.run import Outcome, gather, numbered
from rlsort.experiments.transfer.algorithm import key
from rlsort.experiments.transfer.metrics import ROUNDS, TRIALS
from rlsort.experiments.transfer.settings import Chain
from rlsort.experiments.transfer.trials import trials
from rlsort.learning.learned import as_table
from rlsort.pipeline.job import Job
from rlsort.schema import Span


def stage(job: Job, settings: Chain, seed: int, n: int, runs: Span) -> None:
    def keep(arm: Outcome) -> None:
        job.save_table(as_table(arm.learned), f"trial{arm.run.number}_{arm.run.arm}", key(arm.run))

    outcomes = trials(settings, numbered("transfer", seed, n, job.runs(runs)))
    rows = gather((arm for arm in outcomes if arm.run.n == n), keep)
    job.write("trials", rows["trials"], TRIALS)
    job.write("rounds", rows["rounds"], ROUNDS)
