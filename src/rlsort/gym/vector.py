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


class Lanes(NamedTuple):
    """Each array has an entry for each environment."""

    items: Array
    placed: Array
    left: Array
    swap_times: Array
    reward: Array
    won: Array
    lost: Array


@inline
def _shuffle(lanes: Lanes, lane: int, counter: Counter) -> Counter:
    """Fisher and Yates, until the list is unsorted. Each real swap in it joins two cycles."""
    items, swaps = lanes.items[lane], 0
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
    lanes.placed[lane], lanes.left[lane], lanes.swap_times[lane] = placed, swaps, 0
    lanes.reward[lane], lanes.won[lane], lanes.lost[lane] = 0, False, False
    return counter


@kernel
def _step(
    lanes: Lanes, actions: Array, swaps: Array, last_swap: int, rewards: Array, counter: Counter
) -> None:
    for lane in range(len(actions)):
        if lanes.won[lane] or lanes.lost[lane]:
            counter = _shuffle(lanes, lane, counter)
            continue
        items, i, j = lanes.items[lane], swaps[actions[lane], 0], swaps[actions[lane], 1]
        lanes.swap_times[lane] += 1
        lanes.left[lane] += -1 if _splits(items, i, j) else 1
        lanes.placed[lane], lanes.reward[lane], lanes.won[lane], lanes.lost[lane] = _play(
            items, i, j, lanes.placed[lane], lanes.swap_times[lane] >= last_swap, rewards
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
        self._lanes: Lanes | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise InputError("the vector environment takes no options, and draws its own lists")
        super().reset(seed=seed)
        count, kinds = self.num_envs, (np.int64, np.int64, np.int64, float, bool, bool)
        items = np.zeros((count, self._one.n), np.int64)
        self._lanes = Lanes(items, *(np.ones(count, kind) for kind in kinds))  # All have ended.
        observations, *_, info = self.step(np.zeros(count, np.int64))
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions, lanes, last = np.asarray(actions), self._lanes, len(self.swaps) - 1
        if lanes is None:
            raise ResetNeeded("call reset() first")
        fits = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not fits or actions.min() < 0 or actions.max() > last:
            raise InputError(f"the actions must be {self.num_envs} whole numbers from 0 to {last}")
        counter, task = np.uint64(self.np_random.bit_generator.random_raw()), self._one.task
        _step(lanes, actions.astype(np.int64), self._swaps, task.last_swap, task.rewards, counter)
        every = np.ones(self.num_envs, bool)
        info = {"similarity": lanes.placed.copy(), "fewest_swaps": lanes.left.copy()}
        info |= {"_similarity": every, "_fewest_swaps": every}
        return lanes.items.copy(), lanes.reward.copy(), lanes.won.copy(), lanes.lost.copy(), info
