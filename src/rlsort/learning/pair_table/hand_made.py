"""Estimates that people use, as pair tables, so that the same beam can search by them."""

import numpy as np

from rlsort.learning.pair_table.table import PairTable
from rlsort.problem.moves import Moves


def distance_table(n: int, moves: Moves, power: float) -> PairTable:
    """The sum of each item's distance from home, to that power."""
    table = PairTable(n, moves=moves)
    table.weights.singles[:] = table.move_set.distances.ravel() ** power
    return table


def gap_table(n: int, moves: Moves) -> PairTable:
    """The gap heuristic (Helmert 2010), as `rlsort.problem.similarities.gaps` counts it."""
    table = PairTable(n, moves=moves)
    position, item = np.divmod(np.arange(n * n), n)
    beside, apart = abs(position[:, None] - position) == 1, abs(item[:, None] - item) > 1
    at_an_end = (position == n - 1) | ((position == 0) & (moves != "pancake"))
    table.weights.pairs[:], table.weights.singles[:] = (
        beside & apart,
        at_an_end & (item != position),
    )
    return table
