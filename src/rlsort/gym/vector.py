"""Gymnasium's vector interface, with the conventions of its `sync` mode."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium.vector
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector.utils import batch_space

from rlsort.errors import InputError
from rlsort.gym.batch import new_batch, restart, step
from rlsort.gym.single import SortingEnv
from rlsort.learning.agent import similarity_of
from rlsort.problem.moves import ANY
from rlsort.problem.optimum import fewest_moves
from rlsort.problem.permutations import Array, as_permutation, fewest_swaps, label, whole

Info = dict[str, Any]
Seeds = int | Sequence[int | None] | None
MODES = NEXT_STEP, SAME_STEP, DISABLED = "NextStep", "SameStep", "Disabled"
SPREAD = 0xD1342543DE82EF95  # Any large odd number puts the streams of near seeds far apart.


class SortingVectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Takes `SortingEnv`'s arguments, those of `gymnasium.make`, and `autoreset_mode`."""

    metadata = dict(SortingEnv.metadata)

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,  # There is none to disable.
        autoreset_mode: Any = NEXT_STEP,
        **options: Any,
    ) -> None:
        self._one = one = SortingEnv(**options)
        self.num_envs, self.swaps = whole("num_envs", num_envs, 1, 10**8 // one.n), one.swaps
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in MODES:
            raise InputError(f"autoreset_mode must be one of {MODES}, not {autoreset_mode!r}")
        self.autoreset_mode = getattr(gymnasium.vector, "AutoresetMode", str)(
            self._mode
        )  # From 1.1.
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode, self._time_limit = one.render_mode, 2**62
        if max_episode_steps not in (None, -1):
            self._time_limit = whole("max_episode_steps", max_episode_steps, 1, self._time_limit)
        self.single_observation_space = one.observation_space
        self.single_action_space = one.action_space
        self.observation_space = batch_space(one.observation_space, self.num_envs)
        self.action_space = batch_space(one.action_space, self.num_envs)
        self._swaps, self._every = np.array(one.swaps), np.ones(self.num_envs, bool)
        self._batch, self._begun = new_batch(self.num_envs, one.n), False
        self._by_rank = one.task.similarity_by_rank

    def _seed(self, seed: Seeds, chosen: Array) -> None:
        """One seed stands for itself and those that follow it."""
        if isinstance(seed, Integral):
            super().reset(seed=(first := whole("a seed", seed, 0, 2**128)))
            seed = range(first, first + self.num_envs)
        if not self._begun:
            self._batch.counters[:] = self.np_random.bit_generator.random_raw(self.num_envs)
        if seed is None:
            return
        if not np.iterable(seed) or len(seeds := list(seed)) != self.num_envs:
            raise InputError(f"seed must be a whole number, or a list of {self.num_envs} of them")
        for index in np.flatnonzero(chosen).tolist():
            if (own := seeds[index]) is not None:
                self._batch.counters[index] = whole("a seed", own, 0, 2**129) * SPREAD % 2**64

    def _info(self, chosen: Array) -> Info:
        batch, moves = self._batch, self._one.moves
        info = {"similarity": batch.similarity * chosen}
        if (fewest := batch.left if moves == ANY else fewest_moves(moves, batch.items)) is not None:
            info["fewest_swaps"] = fewest * chosen
        return info | {f"_{name}": chosen.copy() for name in info}

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        return self._batch.items.copy()

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start those of `options["reset_mask"]`, or all, on `options["items"]` or at random."""
        batch, options = self._batch, options or {}
        chosen = np.array(options.get("reset_mask", self._every))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        if not (self._begun or chosen.all()):
            raise ResetNeeded("reset every environment first")
        items = as_permutation(options["items"], self._one.n) if "items" in options else None
        self._seed(seed, chosen)
        restart(batch, chosen, self._by_rank)
        if items is not None:
            batch.items[chosen], batch.left[chosen] = items, fewest_swaps(items)
            batch.similarity[chosen] = similarity_of(items.tolist(), self._by_rank)
        self._begun = True
        return self._observe(), self._info(chosen)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        actions, batch, last = np.asarray(actions), self._batch, len(self.swaps) - 1
        waiting = self._mode == DISABLED and (batch.terminated | batch.truncated).any()
        if waiting or not self._begun:
            raise ResetNeeded("an environment has no episode under way, so call reset() first")
        fits = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not fits or actions.min() < 0 or actions.max() > last:
            raise InputError(f"the actions must be {self.num_envs} whole numbers from 0 to {last}")
        actions, rewards = actions.astype(np.int64), self._one.task.rewards_by_action
        limits = self._one.last_swap, self._time_limit
        step(batch, actions, self._swaps, self._one.reverses, *limits, rewards, self._by_rank)
        outcome = batch.reward.copy(), batch.terminated.copy(), batch.truncated.copy()
        final = self._restart_ended() if self._mode == SAME_STEP else {}
        return self._observe(), *outcome, self._info(self._every) | final

    def _restart_ended(self) -> Info:
        """Returns how those episodes ended."""
        if not (ended := self._batch.terminated | self._batch.truncated).any():
            return {}
        observations = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            observations[index] = self._batch.items[index].copy()
        final = {"final_obs": observations, "final_info": self._info(ended)}
        restart(self._batch, ended, self._by_rank)
        return final | {f"_{name}": ended.copy() for name in final}

    def render(self) -> tuple[Any, ...]:
        if self.render_mode == "human":
            print(*map(label, self._batch.items), sep="\n")
        return tuple(
            label(row) if self.render_mode == "ansi" else None for row in self._batch.items
        )
