"""Answers without sampling: the optimal policy for a reward, and a policy's expected swaps."""

from functools import cache

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import lgmres

from rlsort.problem.permutations import Array, all_lists, similarity
from rlsort.problem.space import GOAL, successors

TOLERANCE = 1e-9
SWEEP_BUDGET = 2000  # Value iteration need not converge when γ = 1.


@cache
def transitions(n: int) -> Array:
    return successors(all_lists(n))


def value_iteration(n: int, rewards: Array, gamma: float) -> tuple[Array, bool]:
    """The optimal Q-values with no bound on swaps, and whether they converged."""
    after, placed = np.ascontiguousarray(transitions(n).T, np.intp), similarity(all_lists(n))
    reward = rewards[0][placed, placed[after]]
    value = np.zeros(after.shape[1])
    for _ in range(SWEEP_BUDGET):
        q = (gamma * value).take(after) + reward
        value, previous = q.max(axis=0), value
        value[GOAL] = 0
        if converged := bool(np.abs(value - previous).max() < TOLERANCE):
            break
    return q.T, converged


def greedy_swaps(n: int, q: Array) -> tuple[Array, Array]:
    """The fewest and the most swaps that each list takes, however ties are broken. May be inf."""
    after = transitions(n)
    best = q >= q.max(axis=1, keepdims=True) - 100 * TOLERANCE
    bounds = []
    for pick, ignored in ((np.min, np.inf), (np.max, -np.inf)):
        swaps, previous = np.where(np.arange(len(q)) == GOAL, 0, np.inf), np.empty(0)
        while not np.array_equal(swaps, previous):  # Each pass settles one more swap of depth.
            swaps, previous = 1 + pick(np.where(best, swaps[after], ignored), axis=1), swaps
            swaps[GOAL] = 0
        bounds.append(swaps)
    return bounds[0], bounds[1]


def expected_swaps(n: int, q: Array, greedy_probability: float, first_tie: bool = False) -> Array:
    """Each list's expected swaps under ε-greedy: the solution of x = 1 + Px, or NaN if unsolved."""
    best = q == q.max(axis=1, keepdims=True)
    if first_tie:
        best &= best.cumsum(axis=1) == 1
    lists, actions = q.shape
    chance = greedy_probability * best / best.sum(axis=1, keepdims=True)
    chance += (1 - greedy_probability) / actions
    chance[GOAL] = 0
    rows = np.arange(0, chance.size + 1, actions)
    step = csr_array((chance.ravel(), transitions(n).ravel(), rows), shape=(lists, lists))
    cost = (np.arange(lists) != GOAL).astype(float)
    swaps, failed = lgmres(eye_array(lists) - step, cost, rtol=TOLERANCE, maxiter=200)
    return np.full(lists, np.nan) if failed else np.asarray(swaps)
