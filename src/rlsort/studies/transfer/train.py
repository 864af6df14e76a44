"""The stage that runs Algorithm 2 at one n, and caches its Q-tables."""

from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job, Span
from rlsort.schema import Row
from rlsort.studies.transfer.algorithm import ROUNDS, TRIALS, run_trial
from rlsort.studies.transfer.settings import Trial


def stage(job: Job, settings: Trial, runs: Span) -> None:
    trials: list[Row] = []
    rounds: list[Row] = []

    def run(trial: int) -> None:  # A function, so that one trial's tables are freed for the next.
        inherited = job.load_table(trial=trial) if job.tables else QTable(settings.n)
        for arm in run_trial(settings, trial, inherited):
            trials.append(arm.row)
            rounds.extend(arm.rounds)
            job.save_table(arm.table, f"trial{trial}_{arm.key['method']}", arm.key)

    for trial in job.runs(runs):
        run(trial)
    job.write("trials", trials, TRIALS)
    job.write("rounds", rounds, ROUNDS)
