"""The stage that runs whole trials, and keeps their metrics alone."""

from rlsort.pipeline.job import Job, Span
from rlsort.studies.transfer.algorithm import ROUNDS, TRIALS
from rlsort.studies.transfer.experiment import run_trials
from rlsort.studies.transfer.settings import Chain


def stage(job: Job, chain: Chain, runs: Span) -> None:
    trials, rounds = [], []
    for arm in run_trials(chain, job.runs(runs)):
        trials.append(arm.row)
        rounds += arm.rounds
    job.write("trials", trials, TRIALS)
    job.write("rounds", rounds, ROUNDS)
