"""What both tasks of Lin et al. (2020) start from."""

import math

from rlsort.learning.agent import Task
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.schema import Schema
from rlsort.studies.strategic.settings import Replicate

KEY: Schema = {"n": int, "reward": str, "replicate": int}


def training_set(settings: Replicate, replicate: int) -> list[int]:
    """Ranks of distinct unsorted lists, the same for both tasks and both rewards."""
    rng = stream(settings.seed, "strategic", settings.n, replicate, "lists")
    ranks = 1 + rng.choice(math.factorial(settings.n) - 1, settings.lists, replace=False)
    return [int(rank) for rank in ranks]


def rl_sort_for(
    table: QTable, settings: Replicate, reward: str, bound: int, undo: str = "none"
) -> RLSort:
    passing = settings.passing.model_dump()
    return RLSort(table, Task(table.n, settings.learner, reward, bound=bound, **passing), undo)
