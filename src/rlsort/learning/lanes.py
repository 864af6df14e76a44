"""The sweep's kernels. Each list has a lane, and all lanes make one swap at a time.

One list after another would wait on memory at every swap. A lane's draw depends only on its place
and on the swaps so far, so threads can share the lanes and change no result.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import (
    Draw,
    check_signals,
    halves,
    inline,
    kernel,
    load_singly,
    on_stack,
    prefetch,
)
from rlsort.learning.menus import Menus, pick, stand_in
from rlsort.learning.policy import GOLDEN, splitmix64
from rlsort.problem.permutations import Array
from rlsort.problem.space import GOAL

BLOCK = 4096  # The lanes that share one set of scratch arrays.
GROUP = 16  # The lanes that one vector instruction serves.
NEAR, FAR = 3, 12  # Groups between two stages, if the tables are in a core's cache or beyond it.
DRAWS = 1024  # Each swap of all lanes takes a multiple of this many draws. Results depend on it.
UNINTERRUPTED = 2**22  # The swaps between two looks for Ctrl-C.
PROGRESS = np.dtype([("live", "i8"), ("idle", "i8"), ("swap_times", "i8"), ("counter", "u8")])


class Lanes(NamedTuple):
    """The lists under way. The first `progress.live` lanes are in use."""

    ranks: Array
    states: Array  # The rest of the last group is at the goal.
    swaps: Array
    progress: Array  # One record of PROGRESS.


class Sorter(NamedTuple):
    """The frozen policy, and the moves that it makes."""

    menus: Menus
    exploring: Draw
    cap: int


@inline
def _look_up(entries: Any, table: Any, indices: Any, group: int) -> None:
    for i in range(GROUP):
        lane = uint64(group * GROUP + i)
        entries[lane] = load_singly(table, indices[lane])


@inline
def _ask(table: Any, indices: Any, group: int) -> None:
    for i in range(GROUP):
        prefetch(table, indices[uint64(group * GROUP + i)])


@inline
def _ask_for_menus(
    rows: Any, of_state: Array, trained: Array | None, states: Array, group: int
) -> None:
    if trained is not None:
        for i in range(GROUP):
            lane = uint64(group * GROUP + i)
            rows[lane] = stand_in(trained, states[lane])
            prefetch(of_state, rows[lane])


@inline
def _draw(bits: Any, counters: Any, group: int) -> None:
    """64 bits serve two lanes."""
    for i in range(GROUP // 2):
        bits[uint64(group * (GROUP // 2) + i)] = splitmix64(counters[i])
        counters[i] += GOLDEN * uint64(GROUP // 2)


@inline
def _move(states: Array, swaps: Array, entries: Any, pairs: Any, unsorted: Any, group: int) -> None:
    """See `rlsort.problem.space`. A loop that writes only one of the arrays becomes a vector."""
    before, pair_bits = on_stack(uint32, GROUP), uint32((uint32(1) << pairs) - uint32(1))
    for i in range(GROUP):
        before[i] = states[uint64(group * GROUP + i)]
    for i in range(GROUP):
        lane = uint64(group * GROUP + i)
        after = uint32(entries[lane] ^ (before[i] & pair_bits))
        states[lane] = after = after if before[i] != GOAL else uint32(GOAL)
        unsorted[i] += after != GOAL
    for i in range(GROUP):
        swaps[uint64(group * GROUP + i)] += before[i] != GOAL


@inline
def advance(lanes: Lanes, start: int, stop: int, sorter: Sorter) -> int:
    """One swap for each unsorted list of those lanes. Returns how many are still unsorted.

    Groups are at different stages, so the CPU's vector units work while its loads wait.
    """
    of_state, successors, _, pairs, trained = sorter.menus
    far = np.iinfo(successors.dtype).bits > 16  # From n = 9 up. The compiler can tell.
    menus, lead = on_stack(of_state.dtype, BLOCK), FAR if far else NEAR
    bits, counters = on_stack(uint64, BLOCK), on_stack(uint64, GROUP)
    draws, entries, unsorted = halves(bits), on_stack(uint32, BLOCK), on_stack(uint32, GROUP)
    for i in range(GROUP):
        counters[i], unsorted[i] = lanes.progress[0].counter + GOLDEN * uint64(start // 2 + i), 0
    for first in range(start, stop, BLOCK):
        states, swaps = lanes.states[first:], lanes.swaps[first:]
        groups = (min(BLOCK, stop - first) + GROUP - 1) // GROUP
        for group in range(-lead * (trained is not None), groups + 3 * lead):
            picking, looking, moving = group - lead, group - 2 * lead, group - 3 * lead
            if group + lead < groups:
                _ask_for_menus(entries, of_state, trained, states, group + lead)
            if uint64(group) < uint64(groups):  # Unsigned, one comparison checks both ends.
                if trained is None:
                    _look_up(menus, of_state, states, group)
                else:
                    _look_up(menus, of_state, entries, group)
                _draw(bits, counters, group)
            if uint64(picking) < uint64(groups):
                for i in range(GROUP):
                    lane = uint64(picking * GROUP + i)
                    menu, draw = menus[lane], draws[lane]
                    entries[lane] = pick(sorter.menus, menu, states[lane], draw, sorter.exploring)
            if far and uint64(picking - 1) < uint64(groups):
                _ask(successors, entries, picking - 1)
            if uint64(looking) < uint64(groups):
                _look_up(entries, successors, entries, looking)
            if moving >= 0:
                _move(states, swaps, entries, pairs, unsorted, moving)
    total = 0
    for i in range(GROUP):
        total += unsorted[i]
    return total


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
        for lane in range(kept, kept + uint64(GROUP)):
            states[lane] = GOAL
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
