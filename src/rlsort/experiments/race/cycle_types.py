"""An exact abstraction: lists whose cycles have the same lengths share a row of the Q-table."""

from functools import cache

import numpy as np

from rlsort.problem.permutations import Array, all_lists, all_swaps, cycles
from rlsort.problem.space import Space, abstract_space


@cache
def cycle_type_space(n: int) -> Space:
    """Action (i, j) swaps the i-th and j-th positions, counted along the cycles."""
    types: dict[tuple[int, ...], int] = {}
    rows, orders = [], []
    for parts in map(cycles, all_lists(n).tolist()):
        rows.append(types.setdefault(tuple(map(len, parts)), len(types)))
        orders.append([position for cycle in parts for position in cycle])
    return abstract_space(n, np.array(rows), np.array(orders)[:, np.array(all_swaps(n))])


def is_exact(space: Space) -> bool:
    """By brute force: do all lists of a row agree on their similarity and on each next row?"""
    rows: Array = np.asarray(space.rows)
    behaviour = np.column_stack([space.successors.similarity, rows[space.successors.table]])
    _, first_of_row, row = np.unique(rows, return_index=True, return_inverse=True)
    return bool((behaviour == behaviour[first_of_row[row]]).all())
