"""Double Q-learning's two estimates. The table holds their mean, on which the policy acts."""

from typing import Any, NamedTuple

from numba import uint64

from rlsort.learning.compiled import Action, Draw, State, inline
from rlsort.learning.policy import epsilon_greedy
from rlsort.learning.rows import Summary, estimate, expect, follow, holds, scan, write
from rlsort.learning.table import QTable, Rows, zeros_in_lines
from rlsort.problem.permutations import Array


class Double(NamedTuple):
    """The estimates are values + gaps and values - gaps. Most never part, and need no look-up."""

    gaps: Array
    estimates: (
        Array  # [2 * row + which]: a summary, once the row has parted. No ties means unknown.
    )


def double_of(table: QTable) -> Double:
    if table.estimates is None:
        means = table.rows.summaries
        table.estimates = zeros_in_lines(2 * len(means), means.dtype)
    return Double(table.double(), table.estimates)


@inline
def double_future(q: Rows, double: Double, row: State, which: int, draw: Draw) -> Any:
    """One estimate picks the best action, and the other values it."""
    mean, picking = q.summaries[row], double.estimates[row + row + uint64(which)]
    if not mean.parted:
        return mean.best
    values, gaps = q.values[row], double.gaps[row]
    expect(values)
    expect(gaps)
    if not picking.ties:
        scan(picking, values, gaps, which)
    picked = epsilon_greedy(picking.ties, len(values), draw, 0, False)
    return estimate(values, gaps, 1 - which, picked)


@inline
def _follow_if_known(summary: Summary, action: Action, value: float) -> None:
    if summary.ties and not follow(summary, action, value):
        summary.ties = 0


@inline
def double_update(
    q: Rows, double: Double, row: State, action: Action, which: int, alpha: float, target: float
) -> None:
    """One estimate moves towards the target, so the mean moves half as far."""
    mean, bit, sign = q.summaries[row], uint64(1) << action, 1.0 - 2.0 * which
    first, second = row + row, row + row + uint64(1)
    if not mean.parted:
        if holds(mean, action, target):
            return
        double.estimates[first] = double.estimates[second] = mean
    value, gap = float(q.values[row, action]), float(double.gaps[row, action])
    step = alpha * (target - (value + sign * gap))
    value, gap = value + step / 2, gap + step * (sign / 2)
    double.gaps[row, action] = gap
    mean.parted |= bit
    write(q, row, action, value)
    _follow_if_known(double.estimates[first], action, value + gap)
    _follow_if_known(double.estimates[second], action, value - gap)
