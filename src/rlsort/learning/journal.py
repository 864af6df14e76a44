"""Taking writes back: what each entry held before its first write since the last `settle`."""

import numpy as np
from numba import uint64

from rlsort.learning.compiled import Action, State, inline
from rlsort.learning.double import Double
from rlsort.learning.table import QTable, Rows
from rlsort.problem.permutations import Array


def journal_for(table: QTable, writes: int) -> Array:
    """Room for that many writes. Memory is taken only as entries are noted."""
    entry = [("row", "u4"), ("action", "u4"), ("value", "f8"), ("gap", "f8")]
    kind = np.dtype([*entry, ("summary", table.rows.summaries.dtype)], align=True)
    return np.empty(min(writes, table.rows.values.size), kind)


@inline
def note(
    journal: Array, length: int, q: Rows, double: Double | None, row: State, action: Action
) -> int:
    """Remember an entry that is about to be written. Returns the journal's new length."""
    summary, bit = q.summaries[row], uint64(1) << action
    if summary.noted & bit:
        return length
    entry = journal[uint64(length)]
    entry.row, entry.action, entry.value = row, action, q.values[row, action]
    entry.summary = summary
    if double is not None:
        entry.gap = double.gaps[row, action] if summary.parted & bit else 0.0
    summary.noted |= bit
    return length + 1


@inline
def settle(journal: Array, length: int, q: Rows, double: Double | None, keep: bool) -> None:
    """Keep or undo the writes in the journal. Backwards, so that a row ends as it first was."""
    for index in range(length - 1, -1, -1):
        entry = journal[uint64(index)]
        row = entry.row
        if keep:
            q.summaries[row].noted = 0
        else:
            q.values[row, entry.action], q.summaries[row] = entry.value, entry.summary
            if double is not None:
                double.gaps[row, entry.action] = entry.gap
                double.estimates[2 * row].ties = double.estimates[2 * row + 1].ties = 0
