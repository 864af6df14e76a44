"""The replay buffer."""

from typing import NamedTuple

import numpy as np

from rlsort.problem.permutations import Array


class Transitions(NamedTuple):
    lists: Array
    actions: Array
    rewards: Array
    afters: Array  # The lists after the swaps.
    won: Array


class Replay:
    """The latest `capacity` transitions."""

    def __init__(self, n: int, capacity: int) -> None:
        self.capacity, self.added = capacity, 0
        self.stored = Transitions(
            lists=np.zeros((capacity, n), np.int32),
            actions=np.zeros(capacity, np.int32),
            rewards=np.zeros(capacity, np.float32),
            afters=np.zeros((capacity, n), np.int32),
            won=np.zeros(capacity, bool),
        )

    def add(self, new: Transitions) -> None:
        slots = (self.added + np.arange(len(new.won))) % self.capacity
        for column, values in zip(self.stored, new, strict=True):
            column[slots] = values
        self.added += len(slots)

    def sample(self, shape: tuple[int, ...], rng: np.random.Generator) -> Transitions:
        slots = rng.integers(min(self.added, self.capacity), size=shape)
        return Transitions(*(column.take(slots, axis=0) for column in self.stored))
