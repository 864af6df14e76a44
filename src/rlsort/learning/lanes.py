"""The sweep's kernels. Each list has a lane, and all lanes make one swap at a time.

One list after another would wait on memory at every swap. A lane's draw depends only on its place
and on the swaps so far, so threads can share the lanes and change no result.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import Draw, check_signals, inline, kernel, on_stack, prefetch
from rlsort.learning.policy import GOLDEN, splitmix64, uniform_among
from rlsort.problem.permutations import Array
from rlsort.problem.space import GOAL, Successors

BLOCK = 4096  # The lanes that share one set of scratch arrays.
GROUP = 16  # The lanes that one vector instruction serves.
NEAR, FAR = 3, 10  # Groups between asking for an entry and using it: from a cache, or from memory.
DRAWS = 1024  # Each swap of all lanes takes a multiple of this many draws. Results depend on it.
UNINTERRUPTED = 2**22  # The swaps between two looks for Ctrl-C.
PROGRESS = np.dtype([("live", "i8"), ("idle", "i8"), ("swap_times", "i8"), ("counter", "u8")])


class Lanes(NamedTuple):
    """The lists under way. The first `progress.live` lanes are in use."""

    ranks: Array
    states: Array  # With room for a whole last group.
    swaps: Array
    progress: Array  # One record of PROGRESS.


class Sorter(NamedTuple):
    """The frozen policy, and the moves that it makes."""

    ties: Array
    successors: Successors
    exploring: Draw
    cap: int
    # For tables that outgrow every cache, a bit per state: do its ties differ from row 0's?
    informed: Array | None


@inline
def _look_up(entries: Any, table: Any, indices: Any, group: int) -> None:
    for i in range(GROUP):
        lane = uint64(group * GROUP + i)
        entries[lane] = table[indices[lane]]


@inline
def _ask_for_ties(
    rows: Any, ties: Array, informed: Array | None, states: Array, group: int
) -> None:
    """Most rows are untrained, and row 0 stands in for them all."""
    if informed is not None:
        for i in range(GROUP):
            lane = uint64(group * GROUP + i)
            state = states[lane]
            rows[lane] = state * (informed[state >> uint32(3)] >> (state & uint32(7)) & uint32(1))
            prefetch(ties, rows[lane])


@inline
def advance(lanes: Lanes, start: int, stop: int, sorter: Sorter) -> int:
    """One swap for each unsorted list of those lanes. Returns how many are still unsorted."""
    table, pairs = sorter.successors.table, sorter.successors.pairs & uint32(31)
    actions, far = uint32(table.shape[1]), sorter.informed is not None
    lead, unsorted = FAR if far else NEAR, uint32(0)
    any_action = sorter.ties.dtype.type((uint64(1) << actions) - uint64(1))
    pair_bits = uint32((uint32(1) << pairs) - uint32(1))
    ties, draws = on_stack(sorter.ties, BLOCK), on_stack(lanes.states, BLOCK)
    rows, moves = on_stack(lanes.states, BLOCK), on_stack(lanes.states, BLOCK)
    for first in range(start, stop, BLOCK):
        states, swaps = lanes.states[first:], lanes.swaps[first:]
        count = min(BLOCK, stop - first)
        groups = (count + GROUP - 1) // GROUP
        counter = lanes.progress[0].counter + GOLDEN * uint64(first // 2)
        for i in range(groups * GROUP // 2):
            bits = splitmix64(counter)
            draws[2 * i], draws[2 * i + 1] = uint32(bits), uint32(bits >> uint64(32))
            counter += GOLDEN

        # Groups are at different stages, so the CPU's vector units work while its loads wait.
        for looking in range(-lead * far, groups + 2 * lead):
            asking, choosing, moving = looking + lead, looking - lead, looking - 2 * lead
            if asking < groups:
                _ask_for_ties(rows, sorter.ties, sorter.informed, states, asking)
            if 0 <= looking < groups:
                if far:
                    _look_up(ties, sorter.ties, rows, looking)
                else:
                    _look_up(ties, sorter.ties, states, looking)
            if 0 <= choosing < groups:
                for i in range(GROUP):
                    lane = uint64(choosing * GROUP + i)
                    tied, draw = ties[lane], draws[lane]
                    action = uniform_among(any_action if draw < sorter.exploring else tied, draw)
                    moves[lane] = uint32(states[lane] >> pairs) * actions + uint32(action)
            if far and 0 < choosing <= groups:
                for i in range(GROUP):
                    prefetch(table, moves[(choosing - 1) * GROUP + i])
            if moving >= 0:
                _look_up(moves, table.flat, moves, moving)

        for i in range(count):
            state = states[i]
            after = uint32(moves[i] ^ (state & pair_bits))
            after = after if state != GOAL else uint32(GOAL)
            states[i] = after
            swaps[i] += state != GOAL
            unsorted = uint32(unsorted + (after != GOAL))
    return int(unsorted)


@inline
def tidy(swaps: Array, lanes: Lanes, unsorted: int, cap: int) -> None:
    """Once all lanes have advanced: if it pays, note the counts and drop the sorted lists."""
    now = lanes.progress[0]
    now.counter += GOLDEN * uint64((now.live + DRAWS - 1) // DRAWS * (DRAWS // 2))
    now.swap_times += 1
    # Sorted lists idle in their lanes until they have cost as much as clearing them out.
    now.idle += now.live - unsorted
    if 2 * now.idle > now.live or now.swap_times == cap:
        (ranks, states, counts, _), kept, swap_times = lanes, uint64(0), now.swap_times
        for lane in range(uint64(now.live)):
            rank, state = ranks[lane], states[lane]
            swaps[rank] = counts[lane]
            ranks[kept], states[kept] = rank, state
            kept += uint64(state != GOAL)
        for lane in range(kept):
            counts[lane] = swap_times
        now.live, now.idle = kept, 0


@kernel
def finish(swaps: Array, lanes: Lanes, sorter: Sorter) -> None:
    """Go on until every list is sorted or has met the cap."""
    now, unchecked = lanes.progress[0], 0
    while now.live and now.swap_times < sorter.cap:
        unchecked += now.live + GROUP  # A few lanes take as long as a whole group.
        if unchecked > UNINTERRUPTED:
            check_signals()
            unchecked = 0
        tidy(swaps, lanes, advance(lanes, 0, now.live, sorter), sorter.cap)


# For threads, which Python directs.
advance_share, tidy_shares = kernel(advance), kernel(tidy)
