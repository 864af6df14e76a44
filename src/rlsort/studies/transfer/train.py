"""Algorithm 2 of Jwo et al. (2020): both arms train until their levels are alike."""

import math
from functools import partial
from typing import Any

from rlsort.learning.arm import Arm, worst_list
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.settings import Learner
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job, Row
from rlsort.studies.transfer.settings import METHODS, Passing, Trial


def rl_sort_for(table: QTable, learner: Learner, reward: str, passing: Passing) -> RLSort:
    return RLSort(
        table,
        learner,
        reward,
        bound=table.n + passing.bound_offset,
        window=passing.small_window if table.n <= passing.small_up_to else passing.window,
        success_rate=passing.success_rate,
    )


def new_arm(table: QTable, settings: Trial, trial: int, name: str) -> Arm:
    """Every arm of a trial starts on the same list (line 6)."""
    rng = partial(stream, settings.seed, "transfer", settings.n, trial)
    lists, count = rng("lists"), math.factorial(settings.n)
    protocol = settings.protocol
    return Arm(
        rl_sort_for(table, settings.learner, protocol.reward, settings.passing),
        settings.policy,
        start=int(lists.integers(1, count)),
        rng=partial(rng, name),
        next_list=worst_list
        if protocol.next_list == "worst"
        else lambda _: int(lists.integers(1, count)),
    )


def algorithm_2(nontransfer: Arm, transfer: Arm, settings: Trial) -> list[str]:
    """Lines 10-19. Returns why each arm stopped."""
    arms, protocol = (nontransfer, transfer), settings.protocol
    upper_bound = settings.n + settings.passing.bound_offset  # 5
    together = protocol.stop == "together"
    for _ in range(protocol.round_budget):
        for arm in arms:
            if together or arm.level > upper_bound:
                arm.play_round()  # 11-16
        if nontransfer.level <= upper_bound and transfer.level <= upper_bound:  # 17
            return ["within_bound"] * 2
        difference = abs(nontransfer.level - transfer.level) / transfer.level
        if together and difference <= protocol.tolerance:  # 17
            return ["levels_close"] * 2
    alone = [not together and arm.level <= upper_bound for arm in arms]
    return ["within_bound" if done else "round_budget" for done in alone]


def run_trial(settings: Trial, trial: int, inherited: QTable) -> list[tuple[Row, Arm]]:
    """Both arms, trained, each with its row of trials.parquet. `inherited` trains in place."""
    tables = QTable(settings.n), inherited  # 2-4
    at_first = [table.brain_capacity for table in tables]
    arms = [new_arm(t, settings, trial, name) for t, name in zip(tables, METHODS, strict=True)]
    reasons = algorithm_2(arms[0], arms[1], settings)
    results = []
    for method, arm, reason, inherited_capacity in zip(
        METHODS, arms, reasons, at_first, strict=True
    ):
        shares = {"written": arm.table.brain_capacity, "nonzero": arm.table.nonzero_share}
        row: dict[str, Any] = {
            **{"n": settings.n, "trial": trial, "method": method},
            **arm.totals(),
            "brain_capacity": shares[settings.protocol.capacity],
            "nonzero_share": shares["nonzero"],
            "inherited_capacity": inherited_capacity,
            "stop_reason": reason,
        }
        results.append((row, arm))
    return results


def stage(job: Job) -> None:
    settings = Trial(**job.settings["trial"])
    trials: list[Row] = []
    rounds: list[Row] = []

    def run(trial: int) -> None:  # A function, so that one trial's tables are freed for the next.
        inherited = job.load_table(trial=trial) if job.tables else QTable(settings.n)
        for row, arm in run_trial(settings, trial, inherited):
            key = {name: row[name] for name in ("n", "trial", "method")}
            trials.append(row)
            rounds.extend(key | played for played in arm.rounds)
            job.save_table(arm.table, f"trial{trial}_{row['method']}", key)

    for trial in job.runs():
        run(trial)
    job.write("trials", trials)
    job.write("rounds", rounds)
