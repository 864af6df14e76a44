"""Both studies' experiments, run in memory: a reading keeps its metrics and no Q-tables."""

from collections.abc import Iterable
from typing import Any

from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job, Row
from rlsort.studies.strategic.evaluate import sweep_repeatedly
from rlsort.studies.strategic.settings import REWARDS, StrategicSettings
from rlsort.studies.strategic.task1 import task_1
from rlsort.studies.strategic.task2 import task_2
from rlsort.studies.transfer.inherit import further_trained, inherit
from rlsort.studies.transfer.settings import TransferSettings
from rlsort.studies.transfer.train import run_trial


def transfer_trials(study: TransferSettings, seed: int, trials: Iterable[int]) -> list[Row]:
    first, last = study.source.chain_start, study.sizes[-1]
    shared: dict[int, QTable] = {}  # By the size that it is the source for.

    def chain(trial: int) -> list[Row]:
        rows, table = [], QTable(first)
        for n in range(first, last + 1):
            if n > first:
                inheritance = study.inheritance(seed, n)
                source = shared.get(n) or further_trained(table, inheritance, trial)
                if study.source.table == "shared":
                    shared[n] = source
                table = inherit(source, inheritance, trial)
            results = run_trial(study.trial(seed, n), trial, table)
            rows += [row for row, _ in results if n in study.sizes]
        return rows

    if study.source.table == "shared":
        chain(0)
    return [row for trial in trials for row in chain(trial)]


def run_part(part: str, settings: dict[str, Any], runs: Iterable[int]) -> dict[str, list[Row]]:
    """The part's rows, by the name of their file."""
    seed = settings["seed"]
    if part == "trials":
        return {"trials": transfer_trials(TransferSettings(**settings["study"]), seed, runs)}
    study = StrategicSettings(**settings["study"])
    episodes, iterations, sweeps = [], [], []
    for replicate in runs:
        for n in study.sizes:
            if part == "episodes":
                episodes += task_1(study.replicate(seed, n), study.task1, replicate)
                continue
            for reward in REWARDS:
                table, rows = task_2(study.replicate(seed, n), study.task2, replicate, reward)
                iterations += rows
                sweeps += sweep_repeatedly(table, study.sweeping(seed, n), reward, replicate)
    return {"episodes": episodes} if episodes else {"iterations": iterations, "sweeps": sweeps}


def stage(job: Job) -> None:
    for name, rows in run_part(job.settings["part"], job.settings, job.runs()).items():
        job.write(name, rows)
