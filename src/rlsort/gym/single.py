"""One list at a time."""

import operator
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from rlsort.errors import InputError
from rlsort.learning.agent import Task, play, similarity_of
from rlsort.learning.settings import Learner
from rlsort.problem.moves import ANY, GivenMoves
from rlsort.problem.optimum import fewest_moves, optimum_by_rank
from rlsort.problem.permutations import (
    Array,
    as_permutation,
    fewest_swaps,
    label,
    similarity,
    splits,
)
from rlsort.problem.rewards import Scheme
from rlsort.schema import MAX_N


class SortingEnv(gymnasium.Env[Array, int]):
    """An observation is a list of 0..n-1, and an action indexes `swaps`.

    Sorting the list terminates the episode. As in Algorithm 1, swap `bound + 1` may still do so,
    and otherwise truncates it. `learner` supplies the rewards, the similarity, γ and that rule.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}

    def __init__(
        self,
        n: int = 5,
        reward: str | Scheme = "immediate",
        bound: int | None = None,
        learner: Learner | None = None,
        render_mode: str | None = None,
        moves: GivenMoves = ANY,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode must be ansi, human or None, not {render_mode!r}")
        self.task = task = Task(n, learner, reward, bound=bound, moves=moves)
        self.moves, self.reverses = task.moves, task.reverses
        self.n, self.swaps, self.render_mode = task.n, task.swaps, render_mode
        self.last_swap, self._by_rank = task.last_swap, task.similarity_by_rank
        self._rewards = task.rewards_by_action.tolist()
        self.observation_space = spaces.MultiDiscrete([self.n] * self.n)
        self.action_space = spaces.Discrete(len(self.swaps))  # type: ignore[assignment]
        self._items, self._similarity, self._left = list(range(self.n)), self.n, 0
        self.swap_times, self._over = 0, True

    def _fewest(self) -> int | None:
        if self.n <= MAX_N:  # One list's rank is quicker in plain Python.
            return similarity_of(self._items, optimum_by_rank(self.moves, self.n))
        fewest = fewest_moves(self.moves, np.array(self._items))
        return None if fewest is None else int(fewest)

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"similarity": self._similarity}
        if (fewest := self._left if self.moves == ANY else self._fewest()) is not None:
            info["fewest_swaps"] = fewest
        return np.array(self._items), info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start on `options["items"]`, or else on a random unsorted list."""
        super().reset(seed=seed)
        if options and "items" in options:
            items = as_permutation(options["items"], self.n)
        else:
            while similarity(items := self.np_random.permutation(self.n)) == self.n:
                pass
        self._items, self.swap_times, self._over = items.tolist(), 0, False
        self._similarity = similarity_of(self._items, self._by_rank)
        self._left = int(fewest_swaps(items))
        return self._observe()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise gymnasium.error.ResetNeeded("no episode is under way, so call reset() first")
        try:
            i, j = self.swaps[operator.index(action) if action >= 0 else len(self.swaps)]
        except TypeError, IndexError:
            last = len(self.swaps) - 1
            raise InputError(f"the action must be from 0 to {last}, not {action!r}") from None
        self.swap_times += 1
        self._left += -1 if splits(self._items, i, j) else 1
        last = self.swap_times >= self.last_swap
        self._similarity, reward, won, lost = play(
            self._items,
            action,
            self._similarity,
            last,
            self.swaps,
            self.reverses,
            self._rewards,
            self._by_rank,
        )
        self._over = won or lost
        observation, info = self._observe()
        return observation, reward, won, lost, info

    def render(self) -> Any:
        if self.render_mode == "human":
            print(label(self._items))
        return label(self._items) if self.render_mode == "ansi" else None
