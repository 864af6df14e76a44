"""Sorting by beam search: at each depth, keep the few lists that the table values best."""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int64, uint64

from rlsort.learning.compiled import check_signals, inline, kernel
from rlsort.learning.pair_table.fallback import fallback
from rlsort.learning.pair_table.table import Board, PairTable, PairWeights
from rlsort.learning.pair_table.values import (
    changes_by_move,
    exchange,
    placement,
    shuffle,
    start_pull,
    swaps_in,
    value_of,
    winning_move,
)
from rlsort.learning.policy import GOLDEN, splitmix64
from rlsort.learning.sweep import Sweep
from rlsort.problem.pairs import Pair
from rlsort.problem.permutations import Array, all_lists, whole
from rlsort.schema import MOST_WIDTH

USUAL_WIDTH = 32
PATIENCE = 100  # The search gives up after this many moves with no better list.
REMEMBERED = 256  # About how many depths back it knows the lists that it has seen.
# A list in the beam. It follows from its parent, one depth up, by that action.
NODE = np.dtype([("key", "u8"), ("value", "f4"), ("parent", "i2"), ("action", "i2")])


class Beam(NamedTuple):
    nodes: Array  # [depth, place], the best first.
    lists: Array  # [depth % 2, place, position]
    pulls: Array  # [depth % 2, place, placement]
    seen: Array  # Keys, each in the slot that its low bits name.
    changes: Array  # [action]
    path: Array


class Solution(NamedTuple):
    moves: list[Pair]
    searched: int  # How many of them the beam found. The rest are the fallback's.


@inline
def _key_after(board: Board, items: Array, key: Any, action: int) -> Any:
    """A list's key is a hash of how it differs from the first (Zobrist 1970)."""
    first, last = board.pairs[action, 0], board.pairs[action, 1]
    for k in range(swaps_in(board, first, last)):
        i, j = first + k, last - k
        for position, origin in ((i, i), (j, j), (i, j), (j, i)):
            key ^= splitmix64(GOLDEN * (placement(items, position, origin) + uint64(2)))
    return key


@inline
def _choose(weights: PairWeights, board: Board, beam: Beam, depth: int, count: int) -> int:
    """Fill that depth with the best unseen children of the `count` above it. Returns how many."""
    parents, nodes, seen = beam.nodes[depth - 1], beam.nodes[depth], beam.seen
    slots, chosen, limit = uint64(len(seen) - 1), 0, float32(np.inf)
    for parent in range(count):
        items, pull = beam.lists[1 - depth % 2, parent], beam.pulls[1 - depth % 2, parent]
        changes_by_move(weights, board, items, pull, float32(0), beam.changes)
        for action in range(len(beam.changes)):
            value = parents[parent].value + beam.changes[action]
            if not value < limit:
                continue
            key = _key_after(board, items, parents[parent].key, action)
            if seen[key & slots] == key:
                continue
            if chosen == len(nodes):  # The worst drops out, and may be found again.
                chosen -= 1
                seen[nodes[chosen].key & slots] = 0
            seen[key & slots], place = key, chosen
            while place and nodes[place - 1].value > value:
                nodes[place] = nodes[place - 1]
                place -= 1
            node = nodes[place]
            node.key, node.value, node.parent, node.action = key, value, parent, action
            chosen += 1
            limit = nodes[chosen - 1].value if chosen == len(nodes) else limit
    return chosen


@inline
def _make(weights: PairWeights, board: Board, beam: Beam, depth: int, place: int) -> None:
    """Work out that node's list and pull from its parent's."""
    node, now = beam.nodes[depth, place], depth % 2
    items, pull = beam.lists[now, place], beam.pulls[now, place]
    their_items, their_pull = beam.lists[1 - now, node.parent], beam.pulls[1 - now, node.parent]
    for position in range(len(items)):
        items[position] = their_items[position]
    for other in range(len(pull)):
        pull[other] = their_pull[other]
    i, j = board.pairs[node.action, 0], board.pairs[node.action, 1]
    for k in range(swaps_in(board, i, j)):
        exchange(weights, items, pull, i + k, j - k)


@kernel
def _search(weights: PairWeights, board: Board, beam: Beam, items: Array) -> int:
    """Move an unsorted list to the sorted one, or else to the best that the search met.

    Returns the length of that path.
    """
    for position in range(len(items)):
        beam.lists[0, 0, position] = items[position]
    start_pull(weights, items, beam.pulls[0, 0])
    count = int64(1)  # For a literal, Numba would compile `_choose` a second time.
    root, length, place, last = beam.nodes[0, 0], 0, 0, -1
    root.key, root.value = GOLDEN, value_of(weights, items, beam.pulls[0, 0])
    beam.seen[GOLDEN & uint64(len(beam.seen) - 1)] = GOLDEN
    for depth in range(1, len(beam.nodes)):
        if board.reverses or depth % 64 == 0:
            check_signals()
        for candidate in range(count):
            last = winning_move(board, beam.lists[1 - depth % 2, candidate])
            if last >= 0:
                length, place = depth - 1, candidate
                break
        if last >= 0:
            break
        count = _choose(weights, board, beam, depth, count)
        if not count or depth - length > PATIENCE:
            break
        if beam.nodes[depth, 0].value < beam.nodes[length, 0].value:
            length = depth
        for chosen in range(count):
            _make(weights, board, beam, depth, chosen)
    beam.path[length] = last
    for step in range(length, 0, -1):
        node = beam.nodes[step, place]
        beam.path[step - 1], place = node.action, node.parent
    length += last >= 0
    for step in range(length):
        shuffle(board, items, beam.path[step])
    return length


class Solver:
    """A table with room to search. It serves one thread."""

    def __init__(self, table: PairTable, width: int = USUAL_WIDTH) -> None:
        n, width = table.n, whole("beam", width, 1, MOST_WIDTH)
        depths = n * n + PATIENCE  # No list needs even half of n² moves.
        self._table, self._sorted = table, list(range(n))
        self._beam = Beam(
            nodes=np.empty((depths, width), NODE),
            lists=np.empty((2, width, n), np.uint8),
            pulls=np.empty((2, width, n * n), np.float32),
            seen=np.empty(REMEMBERED << (width - 1).bit_length(), np.uint64),
            changes=np.empty(len(table.move_set.pairs), np.float32),
            path=np.empty(depths, np.int64),
        )

    def __call__(self, start: Array) -> Solution:
        table, items = self._table, start.astype(np.uint8)
        if items.tolist() == self._sorted:
            return Solution([], 0)
        self._beam.seen.fill(0)
        length = _search(table.weights, table.board, self._beam, items)
        moves = [table.move_set.pairs[action] for action in self._beam.path[:length].tolist()]
        if (left := items.tolist()) == self._sorted:
            return Solution(moves, length)
        going_on = Solution(moves + fallback(table.move_set, left), length)
        afresh = Solution(fallback(table.move_set, start.tolist()), 0)
        return min(going_on, afresh, key=lambda solution: len(solution.moves))


def sort_all(table: PairTable, width: int, sample: Array | None) -> Sweep:
    """All n! lists, or the sample."""
    solutions = map(Solver(table, width), all_lists(table.n) if sample is None else sample)
    swaps, searched = np.array([(len(moves), searched) for moves, searched in solutions]).T
    return Sweep(table.n, swaps, 0, sample).under(table.moves, int((searched < swaps).sum()))
