"""The sorting problem as a Gymnasium environment. Needs the `gym` extra."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from rlsort.errors import InputError
from rlsort.learning.settings import Learner
from rlsort.problem.permutations import Array, all_swaps, as_permutation, label, similarity, swap
from rlsort.problem.rewards import Scheme, reward_table


class SortingEnv(gymnasium.Env[Array, int]):
    """An observation is a list of 0..n-1, and an action indexes `swaps`.

    Sorting the list terminates the episode. As in Algorithm 1, swap `bound + 1` may still do so,
    and otherwise truncates it. `learner` supplies the rewards, γ and that rule.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        n: int = 5,
        reward: str | Scheme = "immediate",
        bound: int | None = None,
        learner: Learner | None = None,
        render_mode: str | None = None,
    ) -> None:
        learner, bound = learner or Learner(), n + 1 if bound is None else bound
        if n < 2 or bound < 1:
            raise InputError("n must be 2 or more, and bound 1 or more")
        self.n, self.swaps, self.render_mode = n, all_swaps(n), render_mode
        self.last_swap = learner.last_swap(bound)
        self.rewards = reward_table(reward, n, learner.rewards, learner.gamma)
        self.observation_space = spaces.MultiDiscrete([n] * n)
        self.action_space = spaces.Discrete(len(self.swaps))  # type: ignore[assignment]
        self.items, self.swap_times = np.arange(n), 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start on `options["items"]`, or else on a random unsorted list."""
        super().reset(seed=seed)
        self.items, self.swap_times = np.arange(self.n), 0
        if options and "items" in options:
            self.items = as_permutation(options["items"], self.n)
        else:
            while similarity(self.items) == self.n:
                self.items = self.np_random.permutation(self.n)
        return self.items.copy(), {}

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise InputError(f"the action must be from 0 to {len(self.swaps) - 1}, not {action}")
        before = similarity(self.items)
        self.items = swap(self.items, *self.swaps[action])
        self.swap_times += 1
        after = similarity(self.items)
        won = bool(after == self.n)
        lost = not won and self.swap_times >= self.last_swap
        return self.items.copy(), float(self.rewards[int(lost), before, after]), won, lost, {}

    def render(self) -> Any:
        return label(self.items) if self.render_mode == "ansi" else None
