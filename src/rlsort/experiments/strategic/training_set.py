"""What both tasks of Lin et al. (2020) start from."""

import math
from collections.abc import Iterable, Iterator

from rlsort.experiments.run import Run
from rlsort.experiments.strategic.settings import EitherTask
from rlsort.learning.agent import Task
from rlsort.problem.optimum import scaled_bound
from rlsort.schema import Row


def under_each_reward(settings: EitherTask, replicates: Iterable[Run]) -> Iterator[Run]:
    return (replicate.as_arm(reward) for replicate in replicates for reward in settings.arms())


def key(run: Run) -> Row:
    return {"n": run.n, "reward": run.arm, "replicate": run.number}


def training_set(lists: int, run: Run) -> list[int]:
    """Ranks of distinct unsorted lists, the same for both tasks and every reward."""
    ranks = 1 + run.as_arm("").rng("lists").choice(math.factorial(run.n) - 1, lists, replace=False)
    return [int(rank) for rank in ranks]


def task_for(settings: EitherTask, n: int, reward: str, bound: int) -> Task:
    """`bound` is as the paper would set it."""
    bound, passing = scaled_bound(bound, settings.moves, n), settings.passing.model_dump()
    return Task(n, settings.learner, reward, bound=bound, moves=settings.moves, **passing)
