"""Many lists at once, in compiled loops. They play by the single environment's own functions."""

from typing import NamedTuple

import numpy as np

from rlsort.learning.agent import play, similarity_of
from rlsort.learning.compiled import inline, kernel, shared
from rlsort.learning.policy import GOLDEN, splitmix64
from rlsort.problem.permutations import Array, splits

for function in (play, similarity_of, splits):
    shared(function)


class Batch(NamedTuple):
    """Each array has an entry for each environment."""

    items: Array
    counters: Array  # Of its own random generator.
    similarity: Array
    left: Array  # The fewest swaps, were any allowed.
    swap_times: Array
    reward: Array
    terminated: Array
    truncated: Array


def new_batch(count: int, n: int) -> Batch:
    kinds = np.uint64, np.int64, np.int64, np.int64, float, bool, bool
    return Batch(np.zeros((count, n), np.int64), *(np.zeros(count, kind) for kind in kinds))


@inline
def _shuffle(batch: Batch, index: int, by_rank: Array | None) -> None:
    """Fisher and Yates, until the list is unsorted. Each real swap in it joins two cycles."""
    items, counter, swaps = batch.items[index], batch.counters[index], 0
    while not swaps:
        for i in range(len(items)):
            counter += GOLDEN
            j = int(splitmix64(counter) % np.uint64(i + 1))
            items[i] = items[j]
            items[j] = i
            swaps += j != i
    batch.counters[index], batch.similarity[index] = counter, similarity_of(items, by_rank)
    batch.left[index], batch.swap_times[index] = swaps, 0
    batch.reward[index], batch.terminated[index], batch.truncated[index] = 0, False, False


@kernel
def restart(batch: Batch, chosen: Array, by_rank: Array | None) -> None:
    for index in range(len(chosen)):
        if chosen[index]:
            _shuffle(batch, index, by_rank)


@kernel
def step(
    batch: Batch,
    actions: Array,
    swaps: Array,
    reverses: bool,
    last_swap: int,
    time_limit: int,
    rewards: Array,
    by_rank: Array | None,
) -> None:
    """An episode that has ended starts anew instead. The time limit changes no reward."""
    for index in range(len(actions)):
        if batch.terminated[index] or batch.truncated[index]:
            _shuffle(batch, index, by_rank)
            continue
        items, action = batch.items[index], actions[index]
        swap_times = batch.swap_times[index] = batch.swap_times[index] + 1
        batch.left[index] += -1 if splits(items, swaps[action, 0], swaps[action, 1]) else 1
        batch.similarity[index], batch.reward[index], batch.terminated[index], lost = play(
            items,
            action,
            batch.similarity[index],
            swap_times >= last_swap,
            swaps,
            reverses,
            rewards,
            by_rank,
        )
        batch.truncated[index] = lost | (swap_times >= time_limit)
