"""Writing Q-values inside a kernel, and keeping each row's summary up to date."""

from typing import Any

import numpy as np
from numba import uint64

from rlsort.learning.compiled import Action, State, inline, kernel, larger, prefetch
from rlsort.learning.table import QTable, Rows
from rlsort.problem.blocks import in_blocks
from rlsort.problem.permutations import Array

type Summary = Any  # One record of `Rows.summaries`.


@inline
def estimate(values: Array, gaps: Array | None, which: int, action: Any) -> Any:
    """A row's value, or with `gaps`, one of double Q-learning's two estimates of it."""
    if gaps is None:
        return values[action]
    return values[action] + (1.0 - 2.0 * which) * gaps[action]


@inline
def expect(values: Array) -> None:
    """Start loading a row before its action is known. A cache line holds eight values."""
    for action in (0, 8, 16, 24):
        prefetch(values, action)


@inline
def scan(summary: Summary, values: Array, gaps: Array | None, which: int) -> None:
    best = runner_up = -np.inf
    ties = uint64(0)
    for action in range(len(values)):
        best = larger(best, estimate(values, gaps, which, action))
    for action in range(len(values)):
        value = estimate(values, gaps, which, action)
        ties |= uint64(value == best) << uint64(action)
        runner_up = larger(runner_up, value if value < best else -np.inf)
    summary.best, summary.ties, summary.runner_up = best, ties, runner_up


@inline
def holds(summary: Summary, action: Action, value: float) -> bool:
    """Is that entry known to have that value, without loading it? Most are, if rewards are late."""
    return bool((summary.ties >> action & uint64(1) != 0) & (value == summary.best))


@inline
def follow(summary: Summary, action: Action, value: float) -> bool:
    """Keep up with one new value. False if the sole best action may have lost: then scan."""
    bit, ties, best = uint64(1) << action, uint64(summary.ties), summary.best
    if ties == bit:
        summary.best = value
        return bool(value > summary.runner_up)
    summary.best = larger(best, value)
    summary.ties = (ties & ~bit) * uint64(value <= best) | bit * uint64(value >= best)
    summary.runner_up = larger(summary.runner_up, -np.inf if value == best else min(value, best))
    return True


@inline
def write(q: Rows, row: State, action: Action, value: float) -> None:
    """Q[row, action] ← value."""
    q.values[row, action] = value
    if not follow(q.summaries[row], action, value):
        scan(q.summaries[row], q.values[row], None, 0)


@kernel
def _rescan_rows(q: Rows, rows: Array) -> None:
    for row in rows:
        scan(q.summaries[row], q.values[row], None, 0)


def current_rows(table: QTable) -> Rows:
    """The table's rows, with those that Python has changed brought up to date."""
    if table.stale:
        # A read-only table gets its own copy of these, which are small beside its values.
        summaries = np.require(table.rows.summaries, requirements="W")
        table.rows, table.estimates = table.rows._replace(summaries=summaries), None
        for rows in table.stale:
            for block in in_blocks(len(rows), table.shape[1]):
                _rescan_rows(table.rows, rows[block])
                if table.gaps is not None:
                    parted = table.gaps[rows[block]] != 0
                    summaries["parted"][rows[block]] = parted @ 2 ** np.arange(table.shape[1])
        table.stale = []  # Only now, so that neither Ctrl-C nor another thread finds it half done.
    return table.rows


def best_actions_of(table: QTable) -> Array:
    """[row]: the mask of its best actions."""
    return np.asarray(current_rows(table).summaries["ties"])
