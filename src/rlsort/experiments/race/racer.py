"""An agent at one n, with a stopwatch on its learning."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rlsort.experiments.race.cycle_types import cycle_type_space
from rlsort.experiments.race.settings import RaceArm
from rlsort.learning.agent import Task, Training, inherit
from rlsort.learning.roster import new_agent
from rlsort.learning.table import QTable
from rlsort.learning.tabular import Tabular
from rlsort.problem.moves import move_set
from rlsort.problem.permutations import Array, easy_lists, rank


class Racer:
    def __init__(self, arm: RaceArm, task: Task, rng: np.random.Generator) -> None:
        self.n, self.seconds, self._arm, self._rng = task.n, 0.0, arm, rng
        self.agent: Any
        if arm.race.states == "cycle_types":
            self.agent = Tabular(task, rng, QTable(cycle_type_space(task.n)))
        else:
            self.agent = new_agent(arm.race.agent, task, rng)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - began

    def train(self, lists: Array) -> Training:
        if self._arm.easy_lists:
            lists = easy_lists(self.n, len(lists), self._rng)
        with self._timed():
            return Training(*self.agent.train(lists))

    def set_by_hand(self) -> None:
        """Value each move of the last position in the one list that it sorts."""
        table, moves = self.agent.table, move_set(self._arm.moves, self.n)
        actions = np.flatnonzero(moves.array[:, 1] == self.n - 1)
        lists = moves.apply(np.tile(np.arange(self.n), (len(actions), 1)), actions)
        table.put(rank(lists), actions, np.ones(len(actions)), np.ones(len(actions), bool))

    def inherit(self, source: Any) -> None:
        """`source` is an agent for one item fewer."""
        with self._timed():
            inherit(self.agent, source, self._arm.race.mapping)
