"""The n! sweep: sort every list with a frozen policy (Jwo et al. 2020, §3.3)."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from rlsort.learning.compiled import usable_threads
from rlsort.learning.lanes import (
    GROUP,
    PROGRESS,
    Lanes,
    Sorter,
    advance_share,
    finish,
    tidy_shares,
)
from rlsort.learning.menus import menus_for
from rlsort.learning.policy import exploring_below
from rlsort.learning.rows import best_actions_of
from rlsort.learning.settings import Policy
from rlsort.learning.table import QTable
from rlsort.problem.moves import ANY, Moves
from rlsort.problem.optimum import fewest_moves, mean_optimum
from rlsort.problem.permutations import Array, rank_of_any, unrank
from rlsort.problem.space import GOAL, Space

SHARE = 50_000  # Fewer lanes are not worth waking a thread for.


class _Swept(NamedTuple):
    n: int
    swaps: Array  # [rank]. A list that met the cap counts as the cap.
    unsorted: int  # How many lists met the cap.
    sample: Array | None = None  # If only these lists were sorted. `swaps` is then in their order.


class Sweep(_Swept):
    """The outcome of sorting all n! lists, or a sample."""

    moves: Moves = ANY
    fallbacks = 0  # How many lists a pair table's beam left to the fallback.

    def under(self, moves: Moves, fallbacks: int = 0) -> Self:
        self.moves, self.fallbacks = moves, fallbacks
        return self

    def __repr__(self) -> str:
        return (
            f"Sweep(n={self.n}, lists={len(self.swaps)}, mean_swaps={self.mean_swaps:.2f}, "
            f"max_swaps={self.max_swaps}, unsorted={self.unsorted}"
            f"{f', fallbacks={self.fallbacks}' * bool(self.fallbacks)})"
        )

    @cached_property
    def total_swaps(self) -> int:
        return int(self.swaps.sum())

    @property
    def mean_swaps(self) -> float:
        """The papers' training level."""
        return self.total_swaps / len(self.swaps)

    @property
    def max_swaps(self) -> int:
        return int(self.swaps.max())

    @property
    def worst(self) -> int:
        """The rank of the list that took most swaps; the lowest, if several did."""
        index = int(self.swaps.argmax())
        return index if self.sample is None else rank_of_any(self.sample[index])

    @property
    def worst_list(self) -> list[int]:
        """That list, with its items from 1."""
        return [item + 1 for item in unrank(self.worst, self.n)]

    @property
    def unsorted_share(self) -> float:
        return self.unsorted / len(self.swaps)

    @property
    def gap_to_optimum(self) -> float:
        """NaN where the optimum is not known."""
        if self.sample is None:
            return self.mean_swaps - mean_optimum(self.moves, self.n)
        fewest = fewest_moves(self.moves, self.sample)
        return np.nan if fewest is None else self.mean_swaps - float(fewest.mean())

    def summary(self) -> dict[str, float]:
        names = ("mean_swaps", "max_swaps", "unsorted_share", "gap_to_optimum")
        return {name: getattr(self, name) for name in names} | {"capped_lists": self.unsorted}


Sweeper = Callable[[np.random.Generator], Sweep]


def sweep(table: QTable, policy: Policy, rng: np.random.Generator) -> Sweep:
    return frozen(table, policy)(rng)


def frozen(table: QTable, policy: Policy) -> Sweeper:
    """The table's policy as it is now, for any number of sweeps."""
    space, ties = table.space, best_actions_of(table)
    return frozen_ties(space, ties if space.rows is None else ties[space.rows], policy)


def frozen_ties(space: Space, ties: Array, policy: Policy) -> Sweeper:
    """`ties` has, for each state, the mask of its best actions."""
    menus = menus_for(space.successors, ties & -ties if policy.first_tie else ties)
    sorter = Sorter(menus, exploring_below(policy.greedy_probability), policy.cap)
    return partial(_sort_all, space, sorter)


def _sort_all(space: Space, sorter: Sorter, rng: np.random.Generator) -> Sweep:
    count = len(space.rank_of_state)
    swaps, states = np.empty(count, np.uint32), np.arange(count + GROUP, dtype=np.uint32)
    states[count:] = GOAL
    progress = np.array([(count, 0, 0, rng.bit_generator.random_raw())], PROGRESS)
    lanes = Lanes(space.rank_of_state.copy(), states, np.zeros(len(states), np.uint32), progress)
    if count >= 2 * SHARE:
        _in_threads(swaps, lanes, sorter)
    finish(swaps, lanes, sorter)
    return Sweep(space.n, swaps, int(progress[0]["live"])).under(space.moves)


def _in_threads(swaps: Array, lanes: Lanes, sorter: Sorter) -> None:
    """Advance for as long as there are lanes enough for two threads."""
    most, now = usable_threads(), lanes.progress[0]
    if most > 1:  # Compile now, since after Ctrl-C the pool would wait for a thread that does.
        advance_share(lanes, 0, 0, sorter)
    with ThreadPoolExecutor(most) as pool:
        while (threads := min(most, now["live"] // SHARE)) > 1 and now["swap_times"] < sorter.cap:
            live = int(now["live"])
            starts = [live * k // int(threads) // GROUP * GROUP for k in range(threads)]
            own, *others = pairwise([*starts, live])
            begun = [pool.submit(advance_share, lanes, *share, sorter) for share in others]
            unsorted = advance_share(lanes, *own, sorter) + sum(share.result() for share in begun)
            tidy_shares(swaps, lanes, unsorted, sorter.cap)
