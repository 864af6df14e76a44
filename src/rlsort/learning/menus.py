"""A frozen policy as the sweep reads it: each state's menu of where its best swaps lead.

A menu is a stretch of one array of successors, so that picking among tied swaps is one look-up.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import (
    Draw,
    State,
    copy_entries,
    count_bits,
    inline,
    kernel,
    load_singly,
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
    successors: Array  # All of `Successors.table`, and then those of each trained row's best swaps.
    actions: np.uint32
    pairs: np.uint32
    trained: Array | None  # If there are many states, a bit for each: has it a menu of its own?


@inline
def menu_of(of_state: Array, trained: Array | None, state: State) -> Menu:
    if trained is None:
        return load_singly(of_state, state)
    # The goal needs no menu, so it stands in for all the untrained states.
    own = load_singly(trained, state >> uint32(3)) >> (state & uint32(7)) & uint32(1)
    return load_singly(of_state, state * own)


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


@kernel
def _write(menus: Menus, end: Any, trained: Array, ties: Array) -> None:
    for state in trained:
        row, tied, first = (state >> menus.pairs) * menus.actions, uint64(ties[state]), end
        while tied:  # One stretch of neighbouring actions at a time. The next covers any surplus.
            copy_entries(menus.successors, end, row + int(lowest(tied)), STRETCH)
            later = tied & (tied + (tied & -tied))
            end, tied = end + np.int64(count_bits(tied ^ later)), later
        menus.of_state[state] = (end - 1 << 6) + end - first


def menus_for(successors: Successors, ties: Array) -> Menus:
    """`ties` has, for each state, the mask of its best actions."""
    table, actions = successors.table, successors.table.shape[1]
    ties = np.ascontiguousarray(ties)  # They are read twice.
    is_trained = ties != 2**actions - 1
    is_trained[GOAL] = False
    trained = np.flatnonzero(is_trained)
    room = table.size + len(trained) * actions + STRETCH  # Memory is taken only as it is written.
    menus = Menus(
        np.zeros(len(ties), np.uint32 if room < NARROW else np.uint64),
        np.empty(room, table.dtype),
        np.uint32(actions),
        successors.pairs,
        np.packbits(is_trained, bitorder="little") if len(ties) > CACHED_STATES else None,
    )
    menus.successors[: table.size] = table.ravel()
    _write(menus, table.size, trained, ties)
    return menus
