"""The fastest peer: plain loops compiled by Numba, with one row scan per swap."""

from functools import cache
from typing import Any

import numba
import numpy as np

from rlsort.problem.permutations import Array, all_lists, similarity
from rlsort.problem.space import GOAL, successor_ranks

ALPHA, GAMMA, P_GREEDY = 0.05, 0.9, 0.85


@cache
def mdp(n: int, scheme: str = "immediate", moves: str = "any") -> tuple[Array, Array]:
    """next_state[s, a] and reward[s, a]."""
    next_state = successor_ranks(all_lists(n), moves)
    if scheme == "delayed":
        return next_state, (next_state == GOAL).astype(np.int8)
    placed = similarity(all_lists(n)).astype(np.int8)
    return next_state, np.sign(placed[next_state] - placed[:, None])


@numba.njit(inline="always")
def row_max(q: Array, state: int) -> float:
    top = q[state, 0]
    for action in range(1, q.shape[1]):
        top = max(top, q[state, action])
    return top


@numba.njit(inline="always")
def greedy(q: Array, state: int, top: float, best: Array, rng: Any) -> int:
    ties = 0
    for action in range(q.shape[1]):
        best[ties] = action
        ties += q[state, action] == top
    return best[0] if ties == 1 else best[int(rng.random() * ties)]


@numba.njit
def train(
    q: Array, next_state: Array, reward: Array, start: int, steps: int, max_swaps: int, rng: Any
) -> int:
    actions = q.shape[1]
    best = np.empty(actions, np.int64)
    state, swaps, wins, top = start, 0, 0, row_max(q, start)
    for _ in range(steps):
        if rng.random() < P_GREEDY:
            action = greedy(q, state, top, best, rng)
        else:
            action = int(rng.random() * actions)
        after = next_state[state, action]
        top = row_max(q, after)  # Still valid next step: a swap always changes the state.
        q[state, action] += ALPHA * (reward[state, action] + GAMMA * top - q[state, action])
        state, swaps = after, swaps + 1
        if after == GOAL or swaps == max_swaps:
            state, swaps, wins, top = start, 0, wins + (after == GOAL), row_max(q, start)
    return wins


@numba.njit
def sweep(q: Array, next_state: Array, rng: Any) -> int:
    actions = q.shape[1]
    best = np.empty(actions, np.int64)
    swaps = 0
    for start in range(len(q)):
        state = start
        while state != GOAL:
            if rng.random() < P_GREEDY:
                action = greedy(q, state, row_max(q, state), best, rng)
            else:
                action = int(rng.random() * actions)
            state = next_state[state, action]
            swaps += 1
    return swaps
