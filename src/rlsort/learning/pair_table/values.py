"""A list's value, and how a move changes it, inside a kernel.

Each list under way carries a `pull`: for every placement, its single weight plus its pair weights
with all of the list's placements. A swap's change in value then takes six look-ups, whatever n is,
and making the swap adds four rows of the table to the pull.
"""

from typing import Any

from numba import float32, uint64

from rlsort.learning.compiled import inline
from rlsort.learning.pair_table.table import Board, PairWeights
from rlsort.problem.permutations import Array


@inline
def placement(items: Array, position: int, origin: int) -> Any:
    """Of the item that now stands at `origin`, were it at `position`."""
    return uint64(position * len(items) + items[uint64(origin)])


@inline
def is_home(items: Array, position: int) -> Any:
    return items[uint64(position)] == position


@inline
def swaps_in(board: Board, i: int, j: int) -> int:
    """A reversal is the swaps (i, j), (i + 1, j - 1) and so on."""
    return (j - i + 1) // 2 if board.reverses else 1


@inline
def shuffle(board: Board, items: Array, action: int) -> None:
    """Make the move, and leave any pull behind."""
    i, j = board.pairs[action, 0], board.pairs[action, 1]
    for k in range(swaps_in(board, i, j)):
        items[i + k], items[j - k] = items[j - k], items[i + k]


@inline
def start_pull(weights: PairWeights, items: Array, pull: Array) -> None:
    for other in range(len(pull)):
        pull[other] = weights.singles[other]
    for position in range(len(items)):
        row = weights.pairs[placement(items, position, position)]
        for other in range(len(pull)):
            pull[other] += row[other]


@inline
def value_of(weights: PairWeights, items: Array, pull: Array) -> Any:
    value = float32(0)
    for position in range(len(items)):
        own = placement(items, position, position)
        value += (pull[own] + weights.singles[own]) / float32(2)
    return value


@inline
def exchange(weights: PairWeights, items: Array, pull: Array, i: int, j: int) -> None:
    """Swap two items, and keep the pull current."""
    new_i, new_j = weights.pairs[placement(items, i, j)], weights.pairs[placement(items, j, i)]
    old_i, old_j = weights.pairs[placement(items, i, i)], weights.pairs[placement(items, j, j)]
    for other in range(len(pull)):
        pull[other] += (new_i[other] + new_j[other]) - (old_i[other] + old_j[other])
    items[i], items[j] = items[j], items[i]


@inline
def _own_pair(weights: PairWeights, items: Array, a: int, b: int, owed: Any) -> Any:
    """The weight of two of the list's own placements. Learning may still owe it something."""
    learns = not (is_home(items, a) & is_home(items, b))
    return weights.pairs[placement(items, a, a), placement(items, b, b)] + owed * float32(learns)


@inline
def swap_change(weights: PairWeights, items: Array, pull: Array, i: int, j: int, owed: Any) -> Any:
    new_i, new_j = placement(items, i, j), placement(items, j, i)
    lost = pull[placement(items, i, i)] + pull[placement(items, j, j)]
    gained = pull[new_i] + pull[new_j] + weights.pairs[new_i, new_j]
    return gained - lost + _own_pair(weights, items, i, j, owed)


@inline
def reversal_change(
    weights: PairWeights, items: Array, pull: Array, i: int, j: int, owed: Any
) -> Any:
    """The new placements' pulls less the old ones', mended for the pairs within the stretch."""
    change = float32(0)
    for a in range(i, j + 1):
        if 2 * a != i + j:
            new, old = placement(items, a, i + j - a), placement(items, a, a)
            change += pull[new] - pull[old]
            for b in range(i, a):
                if 2 * b != i + j:
                    other_new, other_old = placement(items, b, i + j - b), placement(items, b, b)
                    stale = weights.pairs[new, other_old] + weights.pairs[old, other_new]
                    fresh = weights.pairs[new, other_new] + _own_pair(weights, items, a, b, owed)
                    change += fresh - stale
    return change


@inline
def changes_by_move(
    weights: PairWeights, board: Board, items: Array, pull: Array, owed: Any, changes: Array
) -> None:
    if board.reverses:
        for action in range(len(changes)):
            i, j = board.pairs[action, 0], board.pairs[action, 1]
            changes[action] = reversal_change(weights, items, pull, i, j, owed)
    else:
        for action in range(len(changes)):
            i, j = board.pairs[action, 0], board.pairs[action, 1]
            changes[action] = swap_change(weights, items, pull, i, j, owed)


@inline
def winning_move(board: Board, items: Array) -> int:
    """The action that sorts an unsorted list, or -1."""
    i, j = 0, len(items) - 1
    while is_home(items, i):
        i += 1
    while is_home(items, j):
        j -= 1
    for position in range(i, j + 1):
        moves = board.reverses or not i < position < j
        if items[position] != (i + j - position if moves else position):
            return -1
    return int(board.action_of[i, j])
