"""What a perfect learner would do under a reward, with and without a bound on swaps.

With the papers' moves, and a reward that sees only their similarity, lists of one cycle type are
worth the same. That leaves 22 states at n = 8. Otherwise each list is a type of its own.
"""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from rlsort.problem.moves import ANY, Moves
from rlsort.problem.optimum import fewest_moves
from rlsort.problem.permutations import (
    Array,
    all_lists,
    all_swaps,
    cycles,
    similarity,
    swap,
)
from rlsort.problem.similarities import OwnSimilarity
from rlsort.problem.space import successor_ranks
from rlsort.schema import Row, Schema

SORTED = 0  # The first type.
DOUBLINGS = 40  # 10¹² sweeps of value iteration.
FEW_STATES, MOST_BACKUPS = 100, 10**9  # With more states it goes sweep by sweep, up to this work.
TOLERANCE = 1e-9  # Relative to the largest reward.
OPTIMAL: Schema = {
    "converged": bool,
    "share_sortable": float,
    "share_in_fewest_swaps": float,
    "value_of_winning": float,
    "value_of_playing_on": float,
    "bounded_share_sorted": float,
    "bounded_mean_swaps": float,
}


class CycleTypes(NamedTuple):
    lists: Array  # One list of each cycle type.
    counts: Array  # How many lists have that type.
    after: Array  # [type, action]


@cache
def cycle_types(n: int) -> CycleTypes:
    lists, index, after = [list(range(n))], {(1,) * n: SORTED}, []
    for items in lists:  # It grows as swaps reach new types.
        row = []
        for swapped in (swap(items, i, j).tolist() for i, j in all_swaps(n)):
            row.append(index.setdefault(tuple(map(len, cycles(swapped))), len(index)))
            if row[-1] == len(lists):
                lists.append(swapped)
        after.append(row)
    symmetries = [
        math.prod(length**times * math.factorial(times) for length, times in Counter(key).items())
        for key in index
    ]
    return CycleTypes(np.array(lists), math.factorial(n) // np.array(symmetries), np.array(after))


def _sweep_by_sweep(after: Array, reward: Array, gamma: float) -> tuple[Array, bool]:
    value, largest = np.zeros(len(after)), np.abs(reward).max()
    for _ in range(min(MOST_BACKUPS // after.size, 20_000)):
        previous, value = value, (reward + gamma * value[after]).max(axis=1)
        value[SORTED] = 0
        # The values can still move by at most that change ÷ (1 - γ).
        if converged := np.abs(value - previous).max() <= TOLERANCE * largest * (1 - gamma) / 10:
            break
    return reward + gamma * value[after], bool(converged)


def value_iteration(after: Array, reward: Array, gamma: float) -> tuple[Array, bool]:
    """The optimal Q-values with no bound, and whether they converged. At γ = 1 they need not."""
    if len(after) > FEW_STATES:
        return _sweep_by_sweep(after, reward, gamma)
    # paths[s, t] is the best return of going from s to t in k swaps. Each pass doubles k.
    paths = np.full((len(after),) * 2, -np.inf)
    np.maximum.at(paths, (np.arange(len(after))[:, None], after), reward)
    paths[SORTED], paths[SORTED, SORTED] = -np.inf, 0
    for doubling in range(DOUBLINGS):
        previous, later = paths.max(axis=1), np.full_like(paths, -np.inf)
        np.multiply(gamma**2**doubling, paths, out=later, where=np.isfinite(paths))
        paths = (paths[:, :, None] + later).max(axis=1)
    value = paths.max(axis=1)
    converged = np.abs(value - previous).max() <= TOLERANCE * np.abs(reward).max()
    return reward + gamma * value[after], bool(converged)


def _best(q: Array, reward: Array) -> Array:
    return np.asarray(q >= q.max(axis=1, keepdims=True) - TOLERANCE * np.abs(reward).max())


def greedy_swaps(after: Array, best: Array) -> tuple[Array, Array]:
    """The fewest and the most swaps from each type, however ties are broken. May be inf."""
    bounds = []
    for pick, ignored in ((np.min, np.inf), (np.max, -np.inf)):
        swaps, previous = np.where(np.arange(len(after)) == SORTED, 0, np.inf), np.zeros(0)
        while not np.array_equal(swaps, previous):  # Each pass settles one more swap of depth.
            previous, swaps = swaps, 1 + pick(np.where(best, swaps[after], ignored), axis=1)
            swaps[SORTED] = 0
        bounds.append(swaps)
    return bounds[0], bounds[1]


def bounded(after: Array, reward: Array, gamma: float, last_swap: int) -> tuple[Array, Array]:
    """From each type: the chance of sorting, and the expected swaps, of the optimal policy that
    knows how many swaps are left. It breaks ties uniformly. `reward` is [lost, type, action]."""
    value, swaps = np.zeros((2, len(after)))
    sorts = (np.arange(len(after)) == SORTED).astype(float)
    for left in range(last_swap):
        q = reward[int(left == 0)] + gamma * value[after]
        chance = (best := _best(q, reward)) / best.sum(axis=1, keepdims=True)
        value, sorts = q.max(axis=1), (chance * sorts[after]).sum(axis=1)
        swaps = 1 + (chance * swaps[after]).sum(axis=1)
        value[SORTED], sorts[SORTED], swaps[SORTED] = 0, 1, 0
    return sorts, swaps


def optimal_policy(
    n: int,
    rewards: Array,
    gamma: float,
    last_swap: int,
    own: OwnSimilarity | None = None,
    moves: Moves = ANY,
) -> Row:
    """`rewards` is a `reward_table`. Shares are of the unsorted lists, and means over all."""
    lists, counts, after = cycle_types(n)
    if own or rewards.ndim == 4 or moves != ANY:
        lists = all_lists(n)
        counts, after = np.ones(len(lists)), successor_ranks(lists, moves)
    level = own.by_rank if own else similarity(lists)
    by_action = np.broadcast_to(rewards, (after.shape[1], *rewards.shape[-3:])).swapaxes(0, 1)
    reward = by_action[:, np.arange(after.shape[1]), level[:, None], level[after]]
    q, converged = value_iteration(after, reward[0], gamma)
    luckiest, unluckiest = greedy_swaps(after, _best(q, reward))
    sorts, swaps = bounded(after, reward, gamma, last_swap)
    one_swap_away = after[SORTED].min()
    wins = after[one_swap_away] == SORTED

    def share(of: Array) -> float:
        return float(np.average(of[1:], weights=counts[1:]))

    return {
        "converged": converged,
        "share_sortable": share(np.isfinite(luckiest)),
        "share_in_fewest_swaps": share(unluckiest == fewest_moves(moves, lists)),
        "value_of_winning": q[one_swap_away, wins].max(),
        "value_of_playing_on": q[one_swap_away, ~wins].max(),
        "bounded_share_sorted": share(sorts),
        "bounded_mean_swaps": np.average(swaps, weights=counts),
    }
