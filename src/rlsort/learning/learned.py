"""A Q-table, or an agent that stands in for it. The papers' experiments treat both alike."""

from collections.abc import Callable

import numpy as np

from rlsort.learning.agent import Task, Training
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.roster import is_table
from rlsort.learning.stand_in import StandIn
from rlsort.learning.table import QTable
from rlsort.problem.moves import Moves
from rlsort.problem.permutations import Array, all_lists

Learned = QTable | StandIn


class AgentSort:
    """What `RLSort` is to a table. The agent draws from its own generator."""

    def __init__(self, table: StandIn, task: Task, undo: str) -> None:
        self.table, self.task, self._undo = table, task, undo

    def __call__(self, start: int, _rng: np.random.Generator) -> Training:
        return self.table.train(all_lists(self.task.n)[start], self.task, self._undo)

    def each(self, ranks: Array, rng: np.random.Generator) -> Array:
        return np.array([self(start, rng) for start in ranks], np.int64)


def untrained(
    agent: str,
    n: int,
    moves: Moves,
    task: Callable[[], Task],
    rng: Callable[[], np.random.Generator],
) -> Learned:
    """A table needs no task and no generator until it trains."""
    return QTable(n, moves=moves) if is_table(agent) else StandIn(agent, task(), rng())


def rl_sort_for(table: Learned, task: Task, undo: str = "none") -> RLSort | AgentSort:
    return RLSort(table, task, undo) if isinstance(table, QTable) else AgentSort(table, task, undo)


def as_table(table: Learned) -> QTable:
    return table if isinstance(table, QTable) else table.as_table()
