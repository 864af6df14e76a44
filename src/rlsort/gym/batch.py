"""Many lists at once, in compiled loops. They play by the single environment's own functions."""

from typing import NamedTuple

import numpy as np

from rlsort.gym.single import splits
from rlsort.learning.agent import play
from rlsort.learning.compiled import inline, kernel
from rlsort.learning.policy import GOLDEN, splitmix64
from rlsort.problem.permutations import Array

_play, _splits = inline(play), inline(splits)


class Batch(NamedTuple):
    """Each array has an entry for each environment."""

    items: Array
    counters: Array  # Of its own random generator.
    placed: Array
    left: Array
    swap_times: Array
    reward: Array
    terminated: Array
    truncated: Array


def new_batch(count: int, n: int) -> Batch:
    kinds = np.uint64, np.int64, np.int64, np.int64, float, bool, bool
    return Batch(np.zeros((count, n), np.int64), *(np.zeros(count, kind) for kind in kinds))


@inline
def _shuffle(batch: Batch, index: int) -> None:
    """Fisher and Yates, until the list is unsorted. Each real swap in it joins two cycles."""
    items, counter, swaps = batch.items[index], batch.counters[index], 0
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
    batch.counters[index] = counter
    batch.placed[index], batch.left[index], batch.swap_times[index] = placed, swaps, 0
    batch.reward[index], batch.terminated[index], batch.truncated[index] = 0, False, False


@kernel
def restart(batch: Batch, chosen: Array) -> None:
    for index in range(len(chosen)):
        if chosen[index]:
            _shuffle(batch, index)


@kernel
def step(
    batch: Batch, actions: Array, swaps: Array, last_swap: int, time_limit: int, rewards: Array
) -> None:
    """An episode that has ended starts anew instead. The time limit changes no reward."""
    for index in range(len(actions)):
        if batch.terminated[index] or batch.truncated[index]:
            _shuffle(batch, index)
            continue
        items, i, j = batch.items[index], swaps[actions[index], 0], swaps[actions[index], 1]
        swap_times = batch.swap_times[index] = batch.swap_times[index] + 1
        batch.left[index] += -1 if _splits(items, i, j) else 1
        batch.placed[index], batch.reward[index], batch.terminated[index], lost = _play(
            items, i, j, batch.placed[index], swap_times >= last_swap, rewards
        )
        batch.truncated[index] = lost | (swap_times >= time_limit)
