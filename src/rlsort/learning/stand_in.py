"""Any agent in the Q-table's place, for the papers' experiments."""

import copy
import inspect
import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.agent import Task, Training, checked_training, checked_values, inherit
from rlsort.learning.roster import new_agent
from rlsort.learning.table import QTable
from rlsort.problem.blocks import in_blocks
from rlsort.problem.permutations import Array, all_lists


def _catch_up(earlier: Any, now: Any) -> None:
    """A generator that went back too would replay the very episode that was undone."""
    if isinstance(now, np.random.Generator):
        earlier.bit_generator.state = now.bit_generator.state
    elif isinstance(now, np.random.RandomState):
        earlier.set_state(now.get_state(legacy=False))
    elif isinstance(now, random.Random):
        earlier.setstate(now.getstate())


class StandIn:
    def __init__(self, name: str, task: Task, rng: np.random.Generator) -> None:
        self.n, self._name, self._task, self._rng = task.n, name, copy.copy(task), rng
        self.moves = task.moves
        self.clear()

    def __repr__(self) -> str:
        return f"StandIn({self._name!r}, n={self.n})"

    def clear(self) -> None:
        self.agent = new_agent(self._name, self._task, self._rng)

    def inherit(self, source: StandIn, mapping: str) -> None:
        if mapping != "none":
            inherit(self.agent, source.agent, mapping)

    def q_values(self, lists: Array) -> Array:
        return checked_values(self.agent, lists, self.moves)

    @property
    def brain_capacity(self) -> float:
        """Only the agent can know which entries it has written, if it has entries at all."""
        if inspect.getattr_static(self.agent, "brain_capacity", None) is None:
            return math.nan
        if not 0 <= (share := float(self.agent.brain_capacity)) <= 1:
            raise InputError(f"brain_capacity should be a share from 0 to 1, not {share}")
        return share

    @property
    def nonzero_share(self) -> float:
        return math.nan if math.isnan(self.brain_capacity) else self.as_table().nonzero_share

    def as_table(self) -> QTable:
        """Its present values. All but the zeros count as written."""
        table = QTable(self.n, moves=self.moves)
        for block in in_blocks(*table.shape):
            values = self.q_values(all_lists(self.n)[block])
            rows, actions = values.nonzero()
            table.put(block.start + rows, actions, values[rows, actions], np.ones(len(rows), bool))
        return table

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that takes the agent back to now. Its random numbers go on."""
        agent = self.agent
        if hasattr(agent, "snapshot"):
            snapshot = agent.snapshot()
            return lambda: agent.restore(snapshot)
        copies: dict[int, Any] = {id(part): part for part in (agent, self._task, self._rng)}
        attributes: dict[str, Any] = copy.deepcopy(vars(agent), copies)

        def restore() -> None:  # In place, since the agent's own functions may refer to it.
            for original in copies[id(copies)]:  # Where deepcopy lists all that it has copied.
                _catch_up(copies[id(original)], original)
            vars(agent).clear()
            vars(agent).update(attributes)

        return restore

    def train(self, items: Array, task: Task, undo: str = "none") -> Training:
        """RL_Sort on one list. The task that the agent holds becomes this one."""
        if undo == "episode":
            once = task.once()
            return task.rl_sort(lambda _: self.train(items, once, "list")[1:], [items])
        vars(self._task).update(vars(task))
        go_back = self.checkpoint() if undo == "list" else None
        trained = checked_training(self.agent, items[None])
        if go_back and not trained.passed:
            go_back()
        return trained
