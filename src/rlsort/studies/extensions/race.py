"""The cost of reaching a fixed level: a greedy sweep that averages at most n + 1 swaps."""

import math
from functools import partial

from rlsort.learning.arm import Arm
from rlsort.learning.chain import climb
from rlsort.learning.settings import Evaluation
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.learning.transfer import transfer
from rlsort.schema import Row
from rlsort.studies.extensions.cycle_types import cycle_type_space
from rlsort.studies.extensions.settings import Entry
from rlsort.studies.transfer.algorithm import rl_sort_for


def race(table: QTable, entry: Entry, trial: int) -> Row:
    """Train `table` in place until it reaches the level, or meets the round budget."""
    n, runner, rules = table.n, entry.runner, entry.race
    learner = entry.learner.model_copy(update={"algorithm": runner.algorithm})
    rng = partial(stream, entry.seed, "extensions", n, trial)
    arm = Arm(
        rl_sort_for(table, learner, runner.reward, rules.passing),
        Evaluation(policy="greedy").at(n, learner),
        start=int(rng("lists").integers(1, math.factorial(n))),
        rng=partial(rng, runner.name),
    )
    while arm.level > n + rules.level_offset and len(arm.rounds) < rules.round_budget:
        arm.play_round()
    return arm.totals() | {"reached": arm.level <= n + rules.level_offset}


def run_chain(entry: Entry, trial: int) -> Row:
    """The race at n, after those at the smaller sizes that it inherits from."""
    n, runner = entry.n, entry.runner
    first = n if runner.mapping == "none" else min(n, entry.race.chain_start)
    *sources, last = climb(
        QTable(cycle_type_space(n) if runner.states == "cycle_types" else first),
        n - first,
        lambda table: race(table, entry, trial),
        lambda table: transfer(table, runner.mapping),
    )
    return {
        **{"n": n, "trial": trial, **runner._asdict(), **last},
        "source_episodes": sum(source["episodes"] for source in sources),
        "source_updates": sum(source["updates"] for source in sources),
        "source_reached": all(source["reached"] for source in sources),
    }
