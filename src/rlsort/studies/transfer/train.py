"""The stage that runs Algorithm 2 at one n, and caches its Q-tables."""

from itertools import chain

from rlsort.experiments.run import Outcome, Run, gather, numbered
from rlsort.experiments.transfer.algorithm import both_arms, key, new_table
from rlsort.experiments.transfer.metrics import ROUNDS, TRIALS
from rlsort.experiments.transfer.settings import Algorithm2
from rlsort.pipeline.job import Job
from rlsort.schema import Span


def stage(job: Job, settings: Algorithm2, seed: int, n: int, runs: Span) -> None:
    def train(trial: Run) -> list[Outcome]:
        first = job.load_table(trial=trial.number) if job.tables else new_table(settings, trial)
        return both_arms(settings, trial, first)

    def keep(arm: Outcome) -> None:
        job.save_table(arm.learned, f"trial{arm.run.number}_{arm.run.arm}", key(arm.run))

    trials = numbered("transfer", seed, n, job.runs(runs))
    rows = gather(chain.from_iterable(map(train, trials)), keep)
    job.write("trials", rows["trials"], TRIALS)
    job.write("rounds", rows["rounds"], ROUNDS)
