"""Algorithm 2 of Jwo et al. (2020): both arms train until their levels are alike."""

import math

from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.transfer.arm import Arm, worst_list
from rlsort.experiments.transfer.settings import METHODS, Algorithm2
from rlsort.learning.learned import Learned, rl_sort_for, untrained
from rlsort.problem.optimum import scaled_level
from rlsort.schema import Row


def key(run: Run) -> Row:
    return {"n": run.n, "trial": run.number, "method": run.arm}


def new_table(settings: Algorithm2, arm: Run) -> Learned:
    agent = settings.protocol.agent
    return untrained(
        agent, arm.n, settings.moves, lambda: settings.task(arm.n), lambda: arm.rng("agent")
    )


def new_arm(table: Learned, settings: Algorithm2, trial: Run, name: str) -> Arm:
    """Every arm of a trial starts on the same list (line 6)."""
    lists, count = trial.rng("lists"), math.factorial(trial.n)
    protocol = settings.protocol
    return Arm(
        rl_sort_for(table, settings.task(table.n)),
        settings.policy,
        start=int(lists.integers(1, count)),
        run=trial.as_arm(name),
        next_list=worst_list
        if protocol.next_list == "worst"
        else lambda _: int(lists.integers(1, count)),
    )


def algorithm_2(nontransfer: Arm, transfer: Arm, settings: Algorithm2, n: int) -> list[str]:
    """Lines 10-19. Returns why each arm stopped."""
    arms, protocol = (nontransfer, transfer), settings.protocol
    upper_bound = scaled_level(n + settings.passing.bound_offset, settings.moves, n)  # 5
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


def both_arms(settings: Algorithm2, trial: Run, inherited: Learned) -> list[Outcome]:
    """A trial at one n. `inherited` trains in place."""
    tables = new_table(settings, trial.as_arm("nontransfer")), inherited  # 2-4
    at_first = [table.brain_capacity for table in tables]
    arms = [new_arm(t, settings, trial, name) for t, name in zip(tables, METHODS, strict=True)]
    reasons = algorithm_2(arms[0], arms[1], settings, trial.n)
    outcomes = []
    for run, arm, reason, inherited_capacity in zip(
        map(trial.as_arm, METHODS), arms, reasons, at_first, strict=True
    ):
        shares = {"written": arm.table.brain_capacity, "nonzero": arm.table.nonzero_share}
        row = {
            **key(run),
            **arm.totals(),
            "brain_capacity": shares[settings.protocol.capacity],
            "nonzero_share": shares["nonzero"],
            "inherited_capacity": inherited_capacity,
            "stop_reason": reason,
        }
        rounds = [key(run) | played for played in arm.rounds]
        outcomes.append(Outcome(run, {"trials": [row], "rounds": rounds}, arm.table))
    return outcomes
