"""A frozen policy as the sweep reads it: each state's menu of where its best swaps lead.

A menu is a stretch of one array of successors, so that picking among tied swaps is one look-up.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import (
    Draw,
    Mask,
    State,
    copy_entries,
    count_bits,
    inline,
    kernel,
    load_singly,
    shared,
)
from rlsort.learning.policy import lowest, uniform_below
from rlsort.problem.permutations import Array
from rlsort.problem.space import GOAL, Successors

Menu = Any  # The place of its last successor, and then six bits for how many it has.
ANY_SWAP = 0  # Most rows are untrained. They and exploration use the row of `Successors.table`.
NARROW = 2**26  # Below this many successors, a menu fits in 32 bits.
CACHED_STATES = 10**6  # With more, their menus outgrow every cache.
STRETCH = 48  # The successors that are copied at once: no row has more.


class Menus(NamedTuple):
    of_state: Array
    successors: Array  # All of `Successors.table`, and then the menus that are no stretch of it.
    actions: np.uint32
    pairs: np.uint32
    trained: Array | None  # If there are many states, a bit for each: has it a menu of its own?


@inline
def stand_in(trained: Array, state: State) -> State:
    """The goal needs no menu, so it stands in for all the untrained states."""
    return state * (load_singly(trained, state >> uint32(3)) >> (state & uint32(7)) & uint32(1))


@inline
def pick(menus: Menus, menu: Menu, state: State, draw: Draw, exploring: Draw) -> Any:
    """The place of the successor that the ε-greedy policy picks with that draw.

    Numba widens arithmetic to 64 bits. With the casts, a vector holds twice as many lists.
    """
    width, actions = type(menu), menus.actions
    row = uint32(state >> (menus.pairs & uint32(31)))
    if (draw < exploring) | (menu == ANY_SWAP):
        menu = width(row * uint32(actions << 6) + uint32((actions - 1 << 6) + actions))
    return uint32(uint32(menu >> uint32(6)) - uniform_below(uint32(menu & uint32(63)), draw))


@shared
def _after_first_stretch(tied: Mask) -> Mask:
    """Without its lowest stretch of neighbouring actions."""
    return tied & (tied + (tied & -tied))


@kernel
def _write(menus: Menus, end: Any, ties: Array, scattered: Array) -> None:
    """If a state's best swaps are neighbours, as a sole one is, the table has its menu already."""
    width, actions = menus.of_state.dtype.type, menus.actions
    for state in range(len(ties)):
        row, count = uint32(uint32(state) >> menus.pairs), uint32(count_bits(ties[state]))
        last = uint32(row * actions + uint32(lowest(ties[state])) + count - uint32(1))
        menus.of_state[state] = width((last << uint32(6)) + count) * width(count != actions)
    for state in scattered:
        row, tied, first = (state >> menus.pairs) * actions, uint64(ties[state]), end
        while tied:  # One stretch at a time. The next covers any surplus.
            copy_entries(menus.successors, end, row + int(lowest(tied)), STRETCH)
            later = _after_first_stretch(tied)
            end, tied = end + np.int64(count_bits(tied ^ later)), later
        menus.of_state[state] = (end - 1 << 6) + end - first
    menus.of_state[GOAL] = ANY_SWAP


def menus_for(successors: Successors, ties: Array) -> Menus:
    """`ties` has, for each state, the mask of its best actions."""
    table, actions = successors.table, successors.table.shape[1]
    ties = np.ascontiguousarray(ties)  # They are read more than once.
    scattered = np.flatnonzero(_after_first_stretch(ties) != 0)
    room = table.size + len(scattered) * actions + STRETCH  # Memory is taken only as it is written.
    of_state = np.empty(len(ties), np.uint32 if room < NARROW else np.uint64)
    menus = Menus(of_state, np.empty(room, table.dtype), np.uint32(actions), successors.pairs, None)
    menus.successors[: table.size] = table.ravel()
    _write(menus, table.size, ties, scattered)
    if len(ties) > CACHED_STATES:
        return menus._replace(trained=np.packbits(of_state != ANY_SWAP, bitorder="little"))
    return menus
