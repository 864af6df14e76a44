"""The fewest moves that sort a list, and the bounds and levels that follow from them.

Up to n = 10 they come from a breadth-first search, and above that from a closed form if one exists.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from rlsort.errors import InputError
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import ANY, Moves, described
from rlsort.problem.permutations import (
    Array,
    cycle_leaders,
    fewest_swaps,
    inversions,
    mean_fewest_swaps,
    rank,
)
from rlsort.problem.space import GOAL, sorting_space
from rlsort.schema import MAX_N

UNSEEN = 255


def _fewest_star_swaps(lists: Array) -> Array:
    """Akers and Krishnamurthy (1989)."""
    at = np.arange(lists.shape[-1])
    misplaced = lists != at
    cycles = misplaced & (cycle_leaders(lists) == at)
    return np.asarray(misplaced.sum(-1) + cycles.sum(-1) - 2 * misplaced[..., 0])


FEWEST: dict[Moves, Callable[[Array], Array]] = {
    ANY: fewest_swaps,
    "adjacent": inversions,
    "star": _fewest_star_swaps,
}
DIAMETERS: dict[Moves, Callable[[int], int]] = {
    ANY: lambda n: n - 1,
    "adjacent": lambda n: n * (n - 1) // 2,
    "star": lambda n: 3 * (n - 1) // 2,
    "ring": lambda n: n * n // 4,  # Van Zuylen, Bieron, Schalekamp and Yu (2016).
    "reversals": lambda n: n - 1,  # Bafna and Pevzner (1996).
}


@lru_cache(maxsize=16)
def optimum_by_rank(moves: Moves, n: int) -> Array:
    """Each move is its own inverse, so the search can start from the sorted list."""
    space = sorting_space(n, moves)
    table, pairs, _ = space.successors
    fewest = np.full(space.shape[0], UNSEEN, np.uint8)
    fewest[GOAL], depth = 0, 0
    while len(frontier := np.flatnonzero(fewest == depth).astype(np.uint32)):
        depth += 1
        for states in (frontier[block] for block in in_blocks(len(frontier), table.shape[1])):
            after = table[states >> pairs] ^ (states[:, None] & (2**pairs - 1))
            fewest[after[fewest[after] == UNSEEN]] = depth
    return np.asarray(fewest[space.state_of_rank])


def fewest_moves(moves: Moves, lists: Array) -> Array | None:
    """For one list or for each. Nothing where the optimum is not known."""
    if moves in FEWEST:
        return FEWEST[moves](lists)
    if lists.shape[-1] > MAX_N:
        return None
    return np.asarray(optimum_by_rank(moves, lists.shape[-1])[rank(lists)], np.int64)


def mean_optimum(moves: Moves, n: int) -> float:
    """Over all n! lists."""
    return mean_fewest_swaps(n) if moves == ANY else float(optimum_by_rank(moves, n).mean())


def diameter(moves: Moves, n: int) -> int:
    """The most that any list needs."""
    if moves in DIAMETERS:
        return DIAMETERS[moves](n)
    if n > MAX_N:
        raise InputError(
            f"give a bound, since above n = {MAX_N} it is not known how many moves "
            f"a list can need under {described(moves)}"
        )
    return int(optimum_by_rank(moves, n).max())


def scaled_bound(bound: int, moves: Moves, n: int) -> int:
    """The papers' bounds assume a diameter of n - 1."""
    return math.ceil(bound * diameter(moves, n) / (n - 1))


def scaled_level(level: float, moves: Moves, n: int) -> float:
    """A target for the mean swaps grows as the mean optimum does."""
    return level * (mean_optimum(moves, n) / mean_fewest_swaps(n))
