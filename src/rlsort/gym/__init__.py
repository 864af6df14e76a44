"""The sorting problem for Gymnasium, as `rlsort.gym:Sorting-v0`. Needs the `gym` extra."""

import gymnasium

from rlsort.gym.single import SortingEnv

__all__ = ["SortingEnv"]

gymnasium.register(
    "Sorting-v0",
    entry_point="rlsort.gym.single:SortingEnv",
    vector_entry_point="rlsort.gym.vector:SortingVectorEnv",
)
