"""Writing Q-values inside a kernel, and taking writes back."""

from typing import NamedTuple

import numpy as np
from numba import uint64

from rlsort.learning.compiled import Action, State, inline, kernel, larger
from rlsort.learning.table import QTable, Rows
from rlsort.problem.blocks import in_blocks
from rlsort.problem.permutations import Array

# An entry, and its row's summary.
ENTRY = np.dtype(
    [
        *[("row", "u4"), ("action", "u4"), ("value", "f8"), ("gap", "f8")],
        *[("written", "u8"), ("best", "f8"), ("ties", "u8"), ("runner_up", "f8")],
    ],
    align=True,
)


class Journal(NamedTuple):
    """What each entry held before its first write since the last `settle`."""

    entries: Array
    noted: Array  # [row]: mask of the actions in `entries`.


def journal_for(table: QTable, writes: int) -> Journal:
    """Room for that many writes. Memory is taken only as entries are noted."""
    entries = np.empty(min(writes, table.rows.values.size), ENTRY)
    return Journal(entries, np.zeros(table.shape[0] if writes else 0, table.rows.written.dtype))


@inline
def rescan(q: Rows, row: State) -> None:
    best = runner_up = -np.inf
    ties = uint64(0)
    values = q.values[row]
    for action in range(len(values)):
        best = larger(best, values[action])
    for action in range(len(values)):
        value = values[action]
        ties |= uint64(value == best) << uint64(action)
        runner_up = larger(runner_up, value if value < best else -np.inf)
    q.best[row], q.ties[row], q.runner_up[row] = best, ties, runner_up


@inline
def write(q: Rows, row: State, action: Action, value: float) -> None:
    """Q[row, action] ← value. The row is scanned only if its sole best action may have lost."""
    bit, ties, best = uint64(1) << action, uint64(q.ties[row]), q.best[row]
    q.values[row, action] = value
    q.written[row] |= bit
    if ties == bit:
        if value > q.runner_up[row]:
            q.best[row] = value
        else:
            rescan(q, row)
    else:
        runner_up = q.runner_up[row]
        q.best[row] = larger(best, value)
        kept = (ties & ~bit) * uint64(value <= best)
        q.ties[row] = kept | bit * uint64(value >= best)
        q.runner_up[row] = larger(runner_up, -np.inf if value == best else min(value, best))


@inline
def note(
    journal: Journal, length: int, q: Rows, gaps: Array | None, row: State, action: Action
) -> int:
    """Remember an entry that is about to be written. Returns the journal's new length."""
    bit = uint64(1) << action
    if journal.noted[row] & bit:
        return length
    journal.noted[row] |= bit
    entry = journal.entries[length]
    entry.row, entry.action, entry.value = row, action, q.values[row, action]
    entry.written, entry.ties = q.written[row], q.ties[row]
    entry.best, entry.runner_up = q.best[row], q.runner_up[row]
    if gaps is not None:
        entry.gap = gaps[row, action]
    return length + 1


@inline
def settle(journal: Journal, length: int, q: Rows, gaps: Array | None, keep: bool) -> None:
    """Keep or undo the writes in the journal. Backwards, so that a row ends as it first was."""
    for index in range(length - 1, -1, -1):
        entry = journal.entries[index]
        row = entry.row
        journal.noted[row] = 0
        if not keep:
            q.values[row, entry.action] = entry.value
            q.written[row], q.ties[row] = entry.written, entry.ties
            q.best[row], q.runner_up[row] = entry.best, entry.runner_up
            if gaps is not None:
                gaps[row, entry.action] = entry.gap


@kernel
def _rescan_rows(q: Rows, rows: Array) -> None:
    for row in rows:
        rescan(q, row)


def current_rows(table: QTable) -> Rows:
    """The table's rows, with those that Python has changed brought up to date."""
    if table.stale:
        # A read-only table gets its own copy of these, which are small beside its values.
        summary = {name: getattr(table.rows, name) for name in ("best", "ties", "runner_up")}
        table.rows = table.rows._replace(
            **{name: np.require(array, requirements="W") for name, array in summary.items()}
        )
        for rows in table.stale:
            for block in in_blocks(len(rows), table.shape[1]):
                _rescan_rows(table.rows, rows[block])
        table.stale = []  # Only now, so that neither Ctrl-C nor another thread finds it half done.
    return table.rows
