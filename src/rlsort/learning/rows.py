"""Writing Q-values inside a kernel, and taking writes back."""

from typing import Any, NamedTuple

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


class Double(NamedTuple):
    """Double Q-learning's two estimates, values + gaps and values - gaps.

    Each has a summary like the table's, at [2 * row + which]. No ties means that it is not known.
    """

    gaps: Array
    best: Array
    ties: Array
    runner_up: Array


def double_of(table: QTable) -> Double:
    count = 2 * table.shape[0]
    ties = np.zeros(count, table.rows.ties.dtype)
    return Double(table.double(), np.empty(count), ties, np.empty(count))


@inline
def estimate(values: Array, gaps: Array | None, which: int, action: Any) -> Any:
    if gaps is None:
        return values[action]
    return values[action] + (1.0 - 2.0 * which) * gaps[action]


@inline
def scan(summary: Rows | Double, at: State, values: Array, gaps: Array | None, which: int) -> None:
    best = runner_up = -np.inf
    ties = uint64(0)
    for action in range(len(values)):
        best = larger(best, estimate(values, gaps, which, action))
    for action in range(len(values)):
        value = estimate(values, gaps, which, action)
        ties |= uint64(value == best) << uint64(action)
        runner_up = larger(runner_up, value if value < best else -np.inf)
    summary.best[at], summary.ties[at], summary.runner_up[at] = best, ties, runner_up


@inline
def follow(summary: Rows | Double, at: State, action: Action, value: float) -> bool:
    """Keep up with one new value. False if the sole best action may have lost: then scan."""
    bit, ties = uint64(1) << action, uint64(summary.ties[at])
    best, runner_up = summary.best[at], summary.runner_up[at]
    if ties == bit:
        summary.best[at] = value
        return bool(value > runner_up)
    summary.best[at] = larger(best, value)
    kept = (ties & ~bit) * uint64(value <= best)
    summary.ties[at] = kept | bit * uint64(value >= best)
    summary.runner_up[at] = larger(runner_up, -np.inf if value == best else min(value, best))
    return True


@inline
def write(q: Rows, row: State, action: Action, value: float) -> None:
    """Q[row, action] ← value."""
    q.values[row, action] = value
    q.written[row] |= uint64(1) << action
    if not follow(q, row, action, value):
        scan(q, row, q.values[row], None, 0)


@inline
def follow_both(q: Rows, double: Double, row: State, action: Action) -> None:
    for which in range(2):
        at, value = (
            row + row + uint64(which),
            estimate(q.values[row], double.gaps[row], which, action),
        )
        if double.ties[at] and not follow(double, at, action, value):
            double.ties[at] = 0


@inline
def note(
    journal: Journal, length: int, q: Rows, double: Double | None, row: State, action: Action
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
    if double is not None:
        entry.gap = double.gaps[row, action]
    return length + 1


@inline
def settle(journal: Journal, length: int, q: Rows, double: Double | None, keep: bool) -> None:
    """Keep or undo the writes in the journal. Backwards, so that a row ends as it first was."""
    for index in range(length - 1, -1, -1):
        entry = journal.entries[index]
        row = entry.row
        journal.noted[row] = 0
        if not keep:
            q.values[row, entry.action] = entry.value
            q.written[row], q.ties[row] = entry.written, entry.ties
            q.best[row], q.runner_up[row] = entry.best, entry.runner_up
            if double is not None:
                double.gaps[row, entry.action] = entry.gap
                double.ties[2 * row] = double.ties[2 * row + 1] = 0


@kernel
def _rescan_rows(q: Rows, rows: Array) -> None:
    for row in rows:
        scan(q, row, q.values[row], None, 0)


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
