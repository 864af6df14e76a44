"""Many lists at once, in one compiled loop. It plays by the single environment's own functions."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from rlsort.errors import InputError
from rlsort.gym.single import SortingEnv, splits
from rlsort.learning.agent import play
from rlsort.learning.compiled import Counter, inline, kernel
from rlsort.learning.policy import GOLDEN, splitmix64
from rlsort.problem.permutations import Array, whole

_play, _splits = inline(play), inline(splits)


class Environments(NamedTuple):
    """Each array has an entry for each environment."""

    items: Array
    placed: Array
    left: Array
    swap_times: Array
    reward: Array
    won: Array
    lost: Array


@inline
def _shuffle(envs: Environments, index: int, counter: Counter) -> Counter:
    """Fisher and Yates, until the list is unsorted. Each real swap in it joins two cycles."""
    items, swaps = envs.items[index], 0
    while not swaps:
        for i in range(len(items)):
            counter += GOLDEN
            j = int(splitmix64(counter) % np.uint64(i + 1))
            items[i] = items[j]
            items[j] = i
            swaps += j != i
    placed = 0
    for i in range(len(items)):
        placed += items[i] == i
    envs.placed[index], envs.left[index], envs.swap_times[index] = placed, swaps, 0
    envs.reward[index], envs.won[index], envs.lost[index] = 0, False, False
    return counter


@kernel
def _step(
    envs: Environments,
    actions: Array,
    swaps: Array,
    last_swap: int,
    rewards: Array,
    counter: Counter,
) -> None:
    for index in range(len(actions)):
        if envs.won[index] or envs.lost[index]:
            counter = _shuffle(envs, index, counter)
            continue
        items, i, j = envs.items[index], swaps[actions[index], 0], swaps[actions[index], 1]
        envs.swap_times[index] += 1
        envs.left[index] += -1 if _splits(items, i, j) else 1
        envs.placed[index], envs.reward[index], envs.won[index], envs.lost[index] = _play(
            items, i, j, envs.placed[index], envs.swap_times[index] >= last_swap, rewards
        )


class SortingVectorEnv(VectorEnv[Array, Array, Array]):
    """Takes `SortingEnv`'s arguments. An episode that has ended starts anew at the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        if options.get("render_mode"):
            raise InputError("the vector environment does not render")
        self._one = one = SortingEnv(**options)
        self.num_envs, self.swaps = whole("num_envs", num_envs, 1, 10**8 // one.n), one.swaps
        self.single_observation_space, self.single_action_space = (
            one.observation_space,
            one.action_space,
        )
        self.observation_space = batch_space(one.observation_space, self.num_envs)
        self.action_space = batch_space(one.action_space, self.num_envs)
        self._swaps = np.array(one.swaps)
        self._envs: Environments | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise InputError("the vector environment takes no options, and draws its own lists")
        super().reset(seed=seed)
        count, kinds = self.num_envs, (np.int64, np.int64, np.int64, float, bool, bool)
        items = np.zeros((count, self._one.n), np.int64)
        self._envs = Environments(
            items, *(np.ones(count, kind) for kind in kinds)
        )  # All have ended.
        observations, *_, info = self.step(np.zeros(count, np.int64))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions, envs, last = np.asarray(actions), self._envs, len(self.swaps) - 1
        if envs is None:
            raise ResetNeeded("call reset() first")
        fits = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not fits or actions.min() < 0 or actions.max() > last:
            raise InputError(f"the actions must be {self.num_envs} whole numbers from 0 to {last}")
        counter, task = np.uint64(self.np_random.bit_generator.random_raw()), self._one.task
        _step(envs, actions.astype(np.int64), self._swaps, task.last_swap, task.rewards, counter)
        every = np.ones(self.num_envs, bool)
        info = {"similarity": envs.placed.copy(), "fewest_swaps": envs.left.copy()}
        info |= {"_similarity": every, "_fewest_swaps": every}
        return envs.items.copy(), envs.reward.copy(), envs.won.copy(), envs.lost.copy(), info
