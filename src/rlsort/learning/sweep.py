"""The n! sweep: sort every list with a frozen policy (Jwo et al. 2020, §3.3).

One list at a time would wait on memory at every swap. So all lists advance together, a block
at a time, in simple passes that the CPU can overlap and vectorise.
"""

from typing import NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import Counter, Draw, inline, kernel
from rlsort.learning.policy import GOLDEN, exploring_below, splitmix64, uniform_among
from rlsort.learning.rows import current_rows
from rlsort.learning.settings import Policy
from rlsort.learning.table import QTable
from rlsort.problem.permutations import Array, fewest_swaps, mean_fewest_swaps, rank_of_any, unrank
from rlsort.problem.space import GOAL, Moves, Space
from rlsort.schema import Schema

BLOCK = 1024  # The scratch arrays of one block stay in the L1 cache.
CACHED_STATES = 10**6  # With more, the ties outgrow every cache.

SUMMARY: Schema = {
    **{"mean_swaps": float, "max_swaps": int, "unsorted_share": float},
    **{"gap_to_optimum": float, "capped_lists": int},
}


class Lanes(NamedTuple):
    """The lists under way, a lane each."""

    ranks: Array
    states: Array
    swaps: Array


class Scratch(NamedTuple):
    bits: Array
    draws: Array  # `bits` again, as twice as many 32-bit draws.
    ties: Array
    moves: Array
    informed: Array  # A bit per state: do its ties differ from row 0's? Empty if not worth it.


@inline
def _advance(
    states: Array,
    swaps: Array,
    ties: Array,
    moves: Moves,
    exploring: Draw,
    counter: Counter,
    s: Scratch,
) -> int:
    """One swap for each unsorted list of a block. Returns how many are still unsorted."""
    count, mask, pairs = len(states), ties.dtype.type, moves.pairs & uint32(31)
    actions, successors = uint32(moves.table.shape[1]), moves.table.flat
    any_action = mask((uint64(1) << actions) - uint64(1))
    pair_bits = uint32((uint32(1) << pairs) - uint32(1))
    for i in range((count + 1) // 2):
        s.bits[i] = splitmix64(counter)
        counter += GOLDEN
    rows = states
    if len(s.informed):  # Most rows are untrained, and row 0 stands in for them all.
        rows = s.moves[:count]
        for i in range(count):
            state = states[i]
            rows[i] = state * (s.informed[state >> uint32(3)] >> (state & uint32(7)) & uint32(1))
    for i in range(count):
        s.ties[i] = ties[rows[i]]
    for i in range(count):
        tied, draw = s.ties[i], s.draws[i]
        action = uniform_among(any_action if draw < exploring else tied, draw)
        s.moves[i] = uint32(states[i] >> pairs) * actions + uint32(action)
    for i in range(count):
        s.moves[i] = successors[s.moves[i]]
    unsorted = uint32(0)
    for i in range(count):
        moving = states[i] != GOAL
        after = uint32(s.moves[i] ^ (states[i] & pair_bits))
        states[i] = after if moving else uint32(GOAL)
        swaps[i] += moving
        unsorted = uint32(unsorted + (states[i] != GOAL))
    return int(unsorted)


@kernel
def _sweep(
    swaps: Array,
    lanes: Lanes,
    ties: Array,
    moves: Moves,
    exploring: Draw,
    cap: int,
    counter: Counter,
    scratch: Scratch,
) -> int:
    """Fill in `swaps[rank]`. Returns how many lists met the cap: the first of `lanes`."""
    live, idle = len(swaps), 0
    for swap_times in range(1, cap + 1):
        unsorted = 0
        for first in range(0, live, BLOCK):
            block = slice(first, min(first + BLOCK, live))
            unsorted += _advance(
                lanes.states[block], lanes.swaps[block], ties, moves, exploring, counter, scratch
            )
            counter += GOLDEN * uint64(BLOCK // 2)
        # Sorted lists idle in their lanes until they have cost as much as clearing them out.
        idle += live - unsorted
        if 2 * idle > live or swap_times == cap:
            kept = uint64(0)
            for lane in range(live):
                rank, state = lanes.ranks[lane], lanes.states[lane]
                swaps[rank] = lanes.swaps[lane]
                lanes.ranks[kept], lanes.states[kept] = rank, state
                kept += uint64(state != GOAL)
            live, idle = unsorted, 0
            for lane in range(live):
                lanes.swaps[lane] = swap_times
            if not live:
                break
    return live


class Sweep(NamedTuple):
    """The outcome of sorting all n! lists, or a sample."""

    n: int
    swaps: Array  # [rank]. A list that met the cap counts as the cap.
    unsorted: int  # How many lists met the cap.
    sample: Array | None = None  # If only these lists were sorted. `swaps` is then in their order.

    @property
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
        if self.sample is None:
            return self.mean_swaps - mean_fewest_swaps(self.n)
        return self.mean_swaps - float(fewest_swaps(self.sample).mean())

    def summary(self) -> dict[str, float]:
        names = ("mean_swaps", "max_swaps", "unsorted_share", "gap_to_optimum")
        return {name: getattr(self, name) for name in names} | {"capped_lists": self.unsorted}


def sweep(table: QTable, policy: Policy, rng: np.random.Generator) -> Sweep:
    space = table.space
    ties = current_rows(table).ties  # Training keeps these current: freezing costs nothing.
    if space.rows is not None:
        ties = ties[space.rows]
    return sweep_ties(space, ties, policy, rng)


def sweep_ties(space: Space, ties: Array, policy: Policy, rng: np.random.Generator) -> Sweep:
    """`ties` has, for each state, the mask of its best actions."""
    if policy.first_tie:
        ties = ties & -ties
    count = len(ties)
    swaps, bits = np.empty(count, np.uint32), np.empty(BLOCK // 2, np.uint64)
    lanes = Lanes(
        space.rank_of_state.copy(), np.arange(count, dtype=np.uint32), np.zeros(count, np.uint32)
    )
    differing = ties != ties[0] if count > CACHED_STATES else np.empty(0, bool)
    scratch = Scratch(
        bits=bits,
        draws=bits.view(np.uint32),
        ties=np.empty(BLOCK, ties.dtype),
        moves=np.empty(BLOCK, np.uint32),
        informed=np.packbits(differing, bitorder="little"),
    )
    counter = np.uint64(rng.bit_generator.random_raw())
    exploring = exploring_below(policy.greedy_probability)
    unsorted = _sweep(swaps, lanes, ties, space.moves, exploring, policy.cap, counter, scratch)
    return Sweep(space.n, swaps, unsorted)
