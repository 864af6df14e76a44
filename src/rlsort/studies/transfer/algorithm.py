"""Algorithm 2 of Jwo et al. (2020): both arms train until their levels are alike."""

import math
from functools import partial
from typing import NamedTuple

from rlsort.learning.arm import ROUND, TOTALS, Arm, worst_list
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.schema import Row, Schema
from rlsort.studies.transfer.settings import METHODS, Trial

KEY: Schema = {"n": int, "trial": int, "method": str}
TRIALS: Schema = {
    **KEY,
    **TOTALS,
    "brain_capacity": float,
    "nonzero_share": float,
    "inherited_capacity": float,
    "stop_reason": str,
}
ROUNDS: Schema = KEY | ROUND


class Outcome(NamedTuple):
    """One arm of one trial."""

    key: Row
    row: Row  # Of trials.parquet.
    rounds: list[Row]
    table: QTable


def new_arm(table: QTable, settings: Trial, trial: int, name: str) -> Arm:
    """Every arm of a trial starts on the same list (line 6)."""
    rng = partial(stream, settings.seed, "transfer", settings.n, trial)
    lists, count = rng("lists"), math.factorial(settings.n)
    protocol = settings.protocol
    return Arm(
        RLSort(table, settings.passing.task(table.n, settings.learner, protocol.reward)),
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


def run_trial(settings: Trial, trial: int, inherited: QTable) -> list[Outcome]:
    """Both arms, trained. `inherited` trains in place."""
    tables = QTable(settings.n), inherited  # 2-4
    at_first = [table.brain_capacity for table in tables]
    arms = [new_arm(t, settings, trial, name) for t, name in zip(tables, METHODS, strict=True)]
    reasons = algorithm_2(arms[0], arms[1], settings)
    results = []
    for method, arm, reason, inherited_capacity in zip(
        METHODS, arms, reasons, at_first, strict=True
    ):
        shares = {"written": arm.table.brain_capacity, "nonzero": arm.table.nonzero_share}
        key: Row = {"n": settings.n, "trial": trial, "method": method}
        row = {
            **key,
            **arm.totals(),
            "brain_capacity": shares[settings.protocol.capacity],
            "nonzero_share": shares["nonzero"],
            "inherited_capacity": inherited_capacity,
            "stop_reason": reason,
        }
        results.append(Outcome(key, row, [key | played for played in arm.rounds], arm.table))
    return results
