"""The Q-table as an agent like any other."""

from typing import Self

import numpy as np

from rlsort.learning.agent import Task, Training
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.table import QTable
from rlsort.learning.transfer import transfer
from rlsort.problem.permutations import Array, rank


class Tabular:
    def __init__(self, task: Task, rng: np.random.Generator, table: QTable | None = None) -> None:
        self.task, self.rng = task, rng
        self._rl_sort = RLSort(table or QTable(task.n, moves=task.moves), task)

    @property
    def table(self) -> QTable:
        return self._rl_sort.table

    def q_values(self, lists: Array) -> Array:
        return self.table.q_values(lists)

    def train(self, lists: Array) -> Training:
        episodes, updates, passed = self._rl_sort.each(rank(lists), self.rng).T
        return Training(int(episodes.sum()), int(updates.sum()), bool(passed.all()))

    def inherit(self, source: Self, mapping: str) -> None:
        self._rl_sort = RLSort(transfer(source.table, mapping), self.task)
