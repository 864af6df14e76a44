"""The cost of reaching a fixed level: a greedy sweep that averages at most n + 1 swaps."""

import math
from functools import partial

from rlsort.learning.arm import Arm
from rlsort.learning.settings import Evaluation, Learner
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.learning.transfer import transfer
from rlsort.pipeline.job import Job, Row
from rlsort.studies.extensions.cycle_types import cycle_type_space
from rlsort.studies.extensions.settings import Race, Runner
from rlsort.studies.transfer.train import rl_sort_for


def race(
    table: QTable, runner: Runner, rules: Race, learner: Learner, seed: int, trial: int
) -> Row:
    """Train `table` in place until it reaches the level, or meets the round budget."""
    n = table.n
    rng = partial(stream, seed, "extensions", n, trial)
    arm = Arm(
        rl_sort_for(table, learner, runner.reward, rules.passing),
        Evaluation(policy="greedy").at(n, learner),
        start=int(rng("lists").integers(1, math.factorial(n))),
        rng=partial(rng, runner.name),
    )
    while arm.level > n + rules.level_offset and len(arm.rounds) < rules.round_budget:
        arm.play_round()
    return arm.totals() | {"reached": arm.level <= n + rules.level_offset}


def run_chain(n: int, runner: Runner, rules: Race, learner: Learner, seed: int, trial: int) -> Row:
    """The race at n, after those at the smaller sizes that it inherits from."""
    learner = learner.model_copy(update={"algorithm": runner.algorithm})
    first = n if runner.mapping == "none" else min(n, rules.chain_start)
    table = QTable(cycle_type_space(n) if runner.states == "cycle_types" else first)
    sources = []
    for _ in range(first, n):
        sources.append(race(table, runner, rules, learner, seed, trial))
        table = transfer(table, runner.mapping)
    return {
        **{"n": n, "trial": trial, **runner._asdict()},
        **race(table, runner, rules, learner, seed, trial),
        "source_episodes": sum(source["episodes"] for source in sources),
        "source_updates": sum(source["updates"] for source in sources),
        "source_reached": all(source["reached"] for source in sources),
    }


def stage(job: Job) -> None:
    given = job.settings
    runner, rules, learner = (
        Runner(*given["runner"]),
        Race(**given["race"]),
        Learner(**given["learner"]),
    )
    rows = [run_chain(given["n"], runner, rules, learner, given["seed"], t) for t in job.runs()]
    job.write("races", rows)
