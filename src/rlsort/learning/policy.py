"""The ε-greedy policy, shared by training and the sweep.

A set of actions is a bit mask. Numba widens all arithmetic to 64 bits; the casts narrow it
again, which lets one vector instruction serve twice as many lists.
"""

import numpy as np
from numba import int32, uint32, uint64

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
def _field_counts(ones: Mask) -> tuple[Mask, Mask, Mask, Mask, Action]:
    """The bits set in each field of 2, 4, 8 and 16 bits, and in all 32."""
    twos = uint32(ones - (uint32(ones >> uint32(1)) & uint32(0x55555555)))
    fours = uint32((twos & uint32(0x33333333)) + (uint32(twos >> uint32(2)) & uint32(0x33333333)))
    eights = uint32(uint32(fours + uint32(fours >> uint32(4))) & uint32(0x0F0F0F0F))
    sixteens = uint32(eights + uint32(eights >> uint32(8)))
    return twos, fours, eights, sixteens, uint32(sixteens + uint32(sixteens >> 16)) & uint32(63)


@inline
def _narrow(counts: Mask, width: int, at: Action, above: Action) -> tuple[Action, Action]:
    """Of the two fields of that width from bit `at`, the one that holds the action."""
    higher = uint32(uint32(counts >> uint32(width)) >> (at & uint32(31))) & uint32(2 * width - 1)
    enough = int32(higher) > int32(above)
    return uint32(at | uint32(width * enough)), uint32(above - (uint32(0) if enough else higher))


@inline
def uniform_among(actions: Mask, draw: Draw) -> Action:
    """One of the mask's actions, by a binary search that has no branch.

    Most CPUs cannot count bits in a vector, so one set of counts serves every step.
    """
    # First the half, so that the rest is in 32 bits. A 32-bit mask has no upper half.
    lower, upper = uint32(actions), uint32(uint64(actions) >> uint64(32))
    above = uniform_below(count_bits(upper) + _field_counts(lower)[4], draw)
    if count_bits(upper) > above:
        ones, first = upper, uint32(32)
    else:
        ones, first, above = lower, uint32(0), uint32(above - count_bits(upper))
    twos, fours, eights, sixteens, _ = _field_counts(ones)
    at, above = _narrow(sixteens, 16, uint32(0), above)
    at, above = _narrow(eights, 8, at, above)
    at, above = _narrow(fours, 4, at, above)
    at, above = _narrow(twos, 2, at, above)
    return uint32(first + _narrow(ones, 1, at, above)[0])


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
    return uint64(uniform_among(ties, draw))


@kernel
def choose(ties: Mask, actions: int, draw: Draw, exploring: Draw) -> int:
    """`epsilon_greedy`, for Python to call."""
    return int(epsilon_greedy(ties, actions, draw, exploring, False))


@inline
def successor(successors: Successors, state: State, action: Action) -> State:
    """See `rlsort.problem.space`."""
    reversed_pairs = state & ((uint64(1) << successors.pairs) - uint64(1))
    return uint64(successors.table[state >> successors.pairs, action]) ^ reversed_pairs
