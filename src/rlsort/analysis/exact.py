"""A frozen policy's expected swaps, without sampling."""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import lgmres

from rlsort.problem.moves import ANY, Moves
from rlsort.problem.permutations import Array, all_lists
from rlsort.problem.space import GOAL, successor_ranks

TOLERANCE = 1e-9


def expected_swaps(
    n: int, q: Array, greedy_probability: float, first_tie: bool = False, moves: Moves = ANY
) -> Array:
    """Each list's expected swaps under ε-greedy: the solution of x = 1 + Px, or NaN if unsolved."""
    best = q == q.max(axis=1, keepdims=True)
    if first_tie:
        best &= best.cumsum(axis=1) == 1
    lists, actions = q.shape
    chance = greedy_probability * best / best.sum(axis=1, keepdims=True)
    chance += (1 - greedy_probability) / actions
    chance[GOAL] = 0
    rows = np.arange(0, chance.size + 1, actions)
    step = csr_array(
        (chance.ravel(), successor_ranks(all_lists(n), moves).ravel(), rows), shape=(lists, lists)
    )
    cost = (np.arange(lists) != GOAL).astype(float)
    swaps, failed = lgmres(eye_array(lists) - step, cost, rtol=TOLERANCE, maxiter=200)
    return np.full(lists, np.nan) if failed else np.asarray(swaps)
