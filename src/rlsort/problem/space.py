"""The sorting problem as look-up tables for the kernels.

A plain table of successors has n! rows and outgrows the cache. But exchanging the *items*
0 and 1, or 2 and 3, and so on, commutes with every move of *positions*. So a state is numbered
by its list with each such pair in order, followed by one bit per pair that is reversed. A swap
then costs one look-up and one XOR, in a table that is 16 times smaller at n = 8.

State numbers stay in memory. Files and results use lexicographic ranks.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rlsort.problem.moves import ANY, Moves, move_set
from rlsort.problem.permutations import (
    Array,
    all_lists,
    rank,
    similarity,
    swap_each,
)

GOAL = 0  # The sorted list, as a state and as a rank.


class Successors(NamedTuple):
    table: Array  # [state >> pairs, action]: the successor, for no reversed pair.
    pairs: np.uint32
    similarity: Array  # [state]


@dataclass(frozen=True)
class Space:
    n: int
    successors: Successors
    rank_of_state: Array
    state_of_rank: Array
    rows: Array | None = None  # [state]: its row of the Q-table, if states share rows.
    moves: Moves = ANY

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of a Q-table."""
        rows = len(self.rank_of_state) if self.rows is None else int(self.rows.max()) + 1
        return rows, self.successors.table.shape[1]


def successor_ranks(lists: Array, moves: Moves = ANY) -> Array:
    """[list, action]: the rank of the list after that move."""
    own = move_set(moves, lists.shape[1])
    after = (own.apply(lists, action) for action in range(len(own.pairs)))
    return np.stack([rank(moved).astype(np.int32) for moved in after], axis=1)


@cache
def _numbering(n: int) -> tuple[Array, Array, Array, Array]:
    """The lists with no pair reversed, states and ranks both ways, and each state's similarity."""
    lists, pairs = all_lists(n), n // 2
    ordered = lists
    for pair in range(pairs):
        ordered = ordered[(ordered == 2 * pair).argmax(1) < (ordered == 2 * pair + 1).argmax(1)]
    ranks = [rank(ordered ^ ((bits >> (ordered >> 1)) & 1)) for bits in range(2**pairs)]
    rank_of_state = np.stack(ranks, axis=1).ravel().astype(np.uint32)
    state_of_rank = np.empty_like(rank_of_state)
    state_of_rank[rank_of_state] = np.arange(len(lists))
    return ordered, rank_of_state, state_of_rank, similarity(lists).astype(np.uint8)[rank_of_state]


@lru_cache(maxsize=32)
def sorting_space(n: int, moves: Moves = ANY) -> Space:
    ordered, rank_of_state, state_of_rank, placed = _numbering(n)
    table = state_of_rank[successor_ranks(ordered, moves)].astype(
        np.uint16 if n <= 8 else np.uint32
    )
    successors = Successors(table, np.uint32(n // 2), placed)
    return Space(n, successors, rank_of_state, state_of_rank, moves=moves)


def abstract_space(n: int, rows: Array, positions: Array) -> Space:
    """A space where the list of each rank uses `rows[rank]` of the Q-table.

    Its action a swaps the two `positions[rank, a]`. States are plain ranks.
    """
    lists = all_lists(n)
    after = [rank(swap_each(lists, positions[:, action])) for action in range(positions.shape[1])]
    table = np.stack(after, axis=1).astype(np.uint32)
    successors = Successors(table, np.uint32(0), similarity(lists).astype(np.uint8))
    ranks = np.arange(len(lists), dtype=np.uint32)
    return Space(n, successors, ranks, ranks, rows.astype(np.uint32))
