"""The ε-greedy policy, shared by training and the sweep.

A set of actions is a bit mask.
"""

import numpy as np
from numba import uint32, uint64

from rlsort.learning.compiled import Action, Counter, Draw, Mask, State, count_bits, inline, kernel
from rlsort.problem.space import Successors

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inline
def splitmix64(counter: Counter) -> Counter:
    """SplitMix64 (Steele, Lea and Flood 2014). Advance the counter by GOLDEN for each draw."""
    z = (counter ^ (counter >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return z ^ (z >> uint64(31))


def exploring_below(greedy_probability: float) -> np.uint32:
    """The 32-bit draws below this number explore."""
    return np.uint32(min(round((1 - greedy_probability) * 2**32), 2**32 - 1))


@inline
def uniform_below(count: Action, draw: Draw) -> Action:
    # Multiplying by the golden ratio spreads any range of draws evenly, so the draw that
    # decided whether to explore can also pick the action.
    fraction = uint32(uint32(draw * uint32(0x9E3779B9)) >> uint32(7))
    return uint32(uint32(fraction * uint32(count)) >> uint32(25))


@inline
def uniform_among(actions: Mask, draw: Draw) -> Action:
    """One of the mask's actions, counted from the highest, by a search without a branch."""
    above, action = uniform_below(count_bits(actions), draw), uint64(0)
    for step in range(3):  # To a quarter at each, whose three counts the CPU makes at once.
        width, rest = uint64(16 >> 2 * step), uint64(actions) >> action
        for quarter in range(1, 4):
            action += width * uint64(count_bits(rest >> (uint64(quarter) * width)) > above)
    return action


@inline
def lowest(actions: Mask) -> Action:
    mask = type(actions)
    return count_bits(mask(mask(actions - mask(1)) & mask(~actions)))


@inline
def epsilon_greedy(
    ties: Mask, actions: Action, draw: Draw, exploring: Draw, first_tie: bool
) -> Action:
    """Any of `actions` actions if the draw explores; otherwise one of the tied best."""
    # In an untrained row the action follows from the draw alone, so the CPU need not wait for it.
    explores, untrained = draw < exploring, ties == (uint64(1) << uint64(actions)) - uint64(1)
    if explores | (untrained & (not first_tie)):
        below = uint64(uniform_below(actions, draw))
        return below if explores else uint64(actions) - uint64(1) - below  # As `uniform_among`.
    if first_tie or count_bits(ties) == 1:
        return uint64(lowest(ties))
    return uniform_among(ties, draw)


@kernel
def choose(ties: Mask, actions: int, draw: Draw, exploring: Draw) -> int:
    """`epsilon_greedy`, for Python to call."""
    return int(epsilon_greedy(ties, actions, draw, exploring, False))


@inline
def successor(successors: Successors, state: State, action: Action) -> State:
    """See `rlsort.problem.space`."""
    reversed_pairs = state & ((uint64(1) << successors.pairs) - uint64(1))
    return uint64(successors.table[state >> successors.pairs, action]) ^ reversed_pairs
