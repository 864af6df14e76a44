"""Weights that should be equal, since their positions and items lie alike among the moves.

Listing a graph's automorphisms can take for ever. So two weights count as alike if the six
distances among their two positions and their items' two homes agree, and those four are of the
same kinds.
"""

from collections.abc import Iterator

import numpy as np

from rlsort.learning.pair_table.table import PairTable
from rlsort.problem.moves import MoveSet
from rlsort.problem.permutations import Array

BASE = 64  # No distance or kind is as large, so ten of them make one 60-bit key.


def _kinds(moves: MoveSet) -> Array:
    """Positions of one kind have the same distances to the rest. A reversal treats no two alike."""
    if moves.reverses:
        return np.arange(moves.n)
    return np.unique(np.sort(moves.distances), axis=0, return_inverse=True)[1].ravel()


def _keys(apart: Array, kinds: Array) -> Iterator[Array]:
    """The table's keys, n rows at a time.

    The order of the two placements is no matter. Nor is inverting the list, which exchanges
    positions and items, since each move is its own inverse.
    """

    def key(a: Array, x: Array, b: Array, y: Array) -> Array:
        """Item x at position a, and item y at position b."""

        def single(position: Array, item: Array) -> Array:
            return np.asarray((apart[position, item] * BASE + kinds[position]) * BASE + kinds[item])

        first = ((single(a, x) * BASE + apart[a, b]) * BASE + apart[b, x]) * BASE**5
        return np.asarray(first + (single(b, y) * BASE + apart[x, y]) * BASE + apart[a, y])

    x, b, y = np.ix_(*[range(len(apart))] * 3)
    for a in np.arange(len(apart))[:, None]:
        orders = key(a, x, b, y), key(b, y, a, x), key(x, a, y, b), key(y, b, x, a)
        yield np.minimum.reduce(orders).reshape(len(apart), -1)


def _means(weights: Array, apart: Array, kinds: Array) -> tuple[Array, Array]:
    """Each key once, in order, and the mean of its weights."""
    known = np.unique(np.concatenate([np.unique(keys) for keys in _keys(apart, kinds)]))
    sums, counts = np.zeros((2, len(known)))
    for keys, rows in zip(_keys(apart, kinds), np.split(weights, len(apart)), strict=True):
        index = known.searchsorted(keys.ravel())
        np.add.at(sums, index, rows.ravel().astype(float))
        np.add.at(counts, index, 1.0)
    return known, sums / counts


def _spread(source: PairTable, table: PairTable, source_kinds: Array, kinds: Array) -> None:
    """Give each weight the mean of the source's that are like it, or 0 if there is none."""
    # A single weight is keyed as its placement's pair with itself, which has no weight of its own.
    np.fill_diagonal(weights := source.weights.pairs.copy(), source.weights.singles)
    known, means = _means(weights, source.move_set.distances, source_kinds)
    blocks = np.split(table.weights.pairs, table.n)
    for keys, rows in zip(_keys(table.move_set.distances, kinds), blocks, strict=True):
        index = known.searchsorted(keys).clip(max=len(known) - 1)
        rows[:] = np.where(known[index] == keys, means[index], 0)
    table.weights.singles[:] = table.weights.pairs.diagonal()
    np.fill_diagonal(table.weights.pairs, 0)


def average_over_symmetries(table: PairTable) -> None:
    kinds = _kinds(table.move_set)
    _spread(table, table, kinds, kinds)


def inherit(table: PairTable, source: PairTable) -> None:
    """Start from another graph's weights, by the distances alone. Reversals go by position."""
    kinds = (np.arange(each.n) * table.move_set.reverses for each in (source, table))
    _spread(source, table, *kinds)
    table.updates += source.updates
