"""What both tasks of Lin et al. (2020) start from."""

import math
from collections.abc import Iterable, Iterator

from rlsort.experiments.run import Run
from rlsort.experiments.strategic.settings import REWARDS, EitherTask
from rlsort.learning.agent import Task
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.table import QTable
from rlsort.schema import Row


def under_each_reward(replicates: Iterable[Run]) -> Iterator[Run]:
    return (replicate.as_arm(reward) for replicate in replicates for reward in REWARDS)


def key(run: Run) -> Row:
    return {"n": run.n, "reward": run.arm, "replicate": run.number}


def training_set(lists: int, run: Run) -> list[int]:
    """Ranks of distinct unsorted lists, the same for both tasks and both rewards."""
    ranks = 1 + run.as_arm("").rng("lists").choice(math.factorial(run.n) - 1, lists, replace=False)
    return [int(rank) for rank in ranks]


def rl_sort_for(
    table: QTable, settings: EitherTask, reward: str, bound: int, undo: str = "none"
) -> RLSort:
    passing = settings.passing.model_dump()
    return RLSort(table, Task(table.n, settings.learner, reward, bound=bound, **passing), undo)
