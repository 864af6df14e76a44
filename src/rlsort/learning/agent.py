"""What any learner is set, and the little that it must do to be raced and measured."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.settings import Learner
from rlsort.problem.moves import (
    ANY,
    REVERSING,
    GivenMoves,
    Moves,
    check_size,
    checked_moves,
    move_set,
)
from rlsort.problem.optimum import scaled_bound
from rlsort.problem.permutations import Array, whole
from rlsort.problem.rewards import Scheme, reward_table
from rlsort.problem.similarities import own_similarity

WINDOW, SUCCESS_RATE = 100, 0.75  # Algorithm 1's pass rule.


class Training(NamedTuple):
    """What a call of RL_Sort cost."""

    episodes: int  # The papers' "training steps".
    updates: int
    passed: bool  # False if the episode budget ended it.


# These two are plain enough for Numba to compile too.


def similarity_of(items: Sequence[int], by_rank: Any) -> int:
    """`by_rank` is None for the papers' similarity."""
    count = 0
    if by_rank is None:
        for position in range(len(items)):
            count += items[position] == position
        return count
    for position in range(len(items)):
        count *= len(items) - position
        for later in range(position + 1, len(items)):
            count += items[later] < items[position]
    return int(by_rank[count])


def play(
    items: MutableSequence[int],
    action: int,
    before: int,
    out_of_swaps: bool,
    swaps: Any,
    reverses: bool,
    rewards: Any,
    by_rank: Any,
) -> tuple[int, float, bool, bool]:
    """Move in place. Returns the similarity after it, the reward, and whether it won or lost."""
    i, j, after = swaps[action][0], swaps[action][1], before
    while i < j:
        first, second = items[i], items[j]
        items[i], items[j] = second, first
        after = after - (first == i) - (second == j) + (second == i) + (first == j)
        if not reverses:
            break
        i, j = i + 1, j - 1
    if by_rank is not None:
        after = similarity_of(items, by_rank)
    table = rewards[action if len(rewards) > 1 else 0]
    won = after == len(table[0]) - 1
    lost = out_of_swaps and not won
    return after, table[1 if lost else 0][before][after], won, lost


class Task:
    """Sorting n items under one reward, with Algorithm 1's bound and pass rule.

    Lists hold 0 to n - 1, and an action is an index into `swaps`.
    """

    def __init__(
        self,
        n: int,
        learner: Learner | None = None,
        reward: str | Scheme = "immediate",
        *,
        bound: int | None = None,
        window: int = WINDOW,
        success_rate: float = SUCCESS_RATE,
        first_check: int | None = None,
        moves: GivenMoves = ANY,
    ) -> None:
        self.n, self.learner, self.reward = whole("n", n, 2, 10**6), learner or Learner(), reward
        if not isinstance(self.learner, Learner):
            raise InputError(f"learner must be a Learner, not a {type(learner).__name__}")
        if not 0 <= success_rate <= 1:
            raise InputError("success_rate must be from 0 to 1")
        self.moves = checked_moves(moves)
        self.reverses = self.moves in REVERSING
        check_size(self.moves, self.n)
        bound = scaled_bound(self.n + 1, self.moves, self.n) if bound is None else bound
        bound = whole("bound", bound, 1, 10**9)
        self.last_swap = self.learner.last_swap(bound)  # This swap loses, unless it wins.
        self.window, self.success_rate = whole("window", window, 1, 10**9), float(success_rate)
        full = self.learner.pass_window == "full"
        self.first_check = first_check or (self.window if full else 1)
        own = own_similarity(self.learner.similarity, self.n, self.moves)
        self.similarity_by_rank = own.by_rank if own else None
        rewards, gamma = self.learner.rewards, self.learner.gamma
        table = reward_table(reward, self.n, rewards, gamma, own, self.moves)
        # [action, lost, similarity before, after]. If all actions are alike, one stands for them.
        self.rewards_by_action = table.reshape(-1, *table.shape[-3:])

    def __repr__(self) -> str:
        names = ["n", "reward", "last_swap", "window", "success_rate"]
        names += ["moves"] * (self.moves != ANY)
        return f"Task({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    @cached_property
    def swaps(self) -> tuple[tuple[int, int], ...]:
        return move_set(self.moves, self.n).pairs

    @property
    def reads_the_swap(self) -> bool:
        return len(self.rewards_by_action) > 1

    @property
    def rewards(self) -> Array:
        """[lost, similarity before, similarity after]"""
        if self.reads_the_swap:
            raise InputError(
                "this reward depends on the swap, which task.rewards cannot hold. "
                "Use task.step, or task.rewards_by_action[action]."
            )
        return np.asarray(self.rewards_by_action[0])

    def with_bound(self, bound: int) -> Task:
        task = copy.copy(self)
        task.last_swap = self.learner.last_swap(bound)
        return task

    def once(self) -> Task:
        """The same with one episode for each list, which passes if it wins."""
        task = copy.copy(self)
        task.learner = self.learner.model_copy(update={"episode_budget": 1})
        task.window = task.first_check = 1
        return task

    def step(
        self, items: Sequence[int], action: int, swap_times: int
    ) -> tuple[tuple[int, ...], float, bool, bool]:
        """The episode's swap number `swap_times`, from 1: the next list, reward, won and lost."""
        after, by_rank = [int(item) for item in items], self.similarity_by_rank
        before, out_of_swaps = similarity_of(after, by_rank), swap_times >= self.last_swap
        _, reward, won, lost = play(
            after,
            action,
            before,
            out_of_swaps,
            self.swaps,
            self.reverses,
            self.rewards_by_action,
            by_rank,
        )
        return tuple(after), float(reward), won, lost

    def rl_sort(
        self, episode: Callable[[tuple[int, ...]], tuple[int, bool]], lists: Iterable[Array]
    ) -> Training:
        """Algorithm 1's outer loop on each list, around an `episode` that gives (swaps, won)."""
        episodes, updates, every = 0, 0, True
        for items in (tuple(row.tolist()) for row in lists):
            latest, count, passed = deque[bool](maxlen=self.window), 0, False
            while not passed and count < self.learner.episode_budget:
                swaps, won = episode(items)
                latest.append(won)
                count, updates = count + 1, updates + swaps
                rate = sum(latest) / len(latest)
                passed = won and count >= self.first_check and rate >= self.success_rate
            episodes, every = episodes + count, every and passed
        return Training(episodes, updates, every)


class Valuer(Protocol):
    """All that `evaluate` needs. The policy is ε-greedy on these values."""

    def q_values(self, lists: Array) -> Array:
        """[list, action], for an array with a list in each row."""


class Agent(Valuer, Protocol):
    """All that the race needs. To take part in a transfer, add `inherit(source, mapping)`."""

    def train(self, lists: Array) -> Training:
        """RL_Sort on each list in turn. On random lists, the task's budget is one episode."""


def inherit(agent: Any, source: Agent, mapping: str) -> None:
    if not hasattr(agent, "inherit"):
        raise InputError(
            "it has no method inherit(source, mapping). Add one, or set the mapping to none."
        )
    agent.inherit(source, mapping)


def checked_training(agent: Agent, lists: Array) -> Training:
    cost = agent.train(lists.astype(np.int64))
    if not isinstance(cost, tuple) or len(cost) != len(Training._fields) or not cost[0] >= 1:
        raise InputError(f"train should give Training(episodes, updates, passed), not {cost!r}")
    return Training(int(cost[0]), int(cost[1]), bool(cost[2]))


def checked_values(agent: Valuer, lists: Array, moves: Moves) -> Array:
    """The agent gets a copy that it may change, of a type in which arithmetic does not wrap."""
    values = np.asarray(agent.q_values(lists.astype(np.int64)))
    shape = len(lists), len(move_set(moves, lists.shape[1]).pairs)
    if values.shape != shape or values.dtype.kind not in "biuf" or np.isnan(values).any():
        raise InputError(
            f"q_values should give {shape[0]} × {shape[1]} numbers, none of them NaN. "
            f"It gave {values.dtype} of shape {values.shape}."
        )
    return values
