"""Starting a Q-table for n items from one for n - 1."""

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.compiled import kernel
from rlsort.learning.mappings import MappingFunction
from rlsort.learning.overlays import overlays
from rlsort.learning.table import QTable, RandomStart
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import shared_moves
from rlsort.problem.permutations import Array


@kernel
def _average_in(
    old: Array, new: Array, sources: Array, rows: Array, columns: Array, opinions: Array
) -> None:
    """`opinions` counts the values that each entry of `new` is the mean of."""
    for index, row in enumerate(rows):
        for pair in range(len(columns)):
            swap, column = columns[pair, 0], columns[pair, 1]
            count = opinions[row, column] + 1
            mean = new[row, column] if count > 1 else 0.0
            new[row, column] = mean + (old[sources[index], swap] - mean) / count
            opinions[row, column] = count


def transfer(
    source: QTable,
    mapping: str | MappingFunction = "append",
    random_start: RandomStart | None = None,
) -> QTable:
    """A new table for one item more. Entries that do not transfer are zero, or random."""
    if not isinstance(source, QTable):
        raise InputError("transfer takes a QTable. For a pair table, call learn(…, source=table).")
    target = QTable(source.n + 1, random_start, moves=source.moves)
    links = [
        (
            source.space.state_of_rank[sources],
            target.space.state_of_rank[ranks],
            shared_moves(target.moves, target.n, positions.tolist()),
        )
        for ranks, sources, positions in overlays(mapping, target.n)
    ]
    layers = [(source.rows.values, target.rows.values)]
    if source.gaps is not None:
        layers.append((source.gaps, target.double()))
    for old, new in layers:
        opinions = np.zeros(target.shape, np.min_scalar_type(len(links)))
        for sources, rows, columns in links:
            for block in in_blocks(len(rows), target.shape[1]):
                _average_in(old, new, sources[block], rows[block], columns, opinions)

    masks, kinds = np.unique(source.written_masks, return_inverse=True)  # Rows share few masks.
    touched = np.zeros(target.shape[0], bool)
    for sources, rows, columns in links:
        moved = np.zeros(len(masks), target.written_masks.dtype)
        for swap, column in columns.tolist():
            moved |= (masks >> swap & 1).astype(moved.dtype) << column
        target.written_masks[rows] |= moved[kinds[sources]]
        touched[rows] = True
    target.stale.append(np.flatnonzero(touched).astype(np.uint32))
    return target
