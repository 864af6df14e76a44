"""What the hardware allows: each kernel's unavoidable memory accesses, and nothing else."""

import timeit
from typing import Any

import numba
import numpy as np
from numba import uint64

from rlsort.learning.policy import successor
from rlsort.problem.permutations import Array
from rlsort.problem.space import sorting_space

STEPS = 2**20


@numba.njit
def update_chain(moves: Any, actions: Array, values: Array, draws: Array) -> None:
    """Each step needs the last: state → its action → the next state, and one value written."""
    state = uint64(1)
    for draw in draws:
        action = uint64(actions[state] ^ draw)
        after = successor(moves, state, action)
        values[state, action] += 1.0
        state = after


@numba.njit
def gather(table: Array, indices: Array, out: Array) -> None:
    for first in range(0, len(indices), len(out)):
        block = indices[first : first + len(out)]
        for i in range(len(block)):
            out[i] = table[block[i]]


def nanoseconds(function: Any, *arguments: Any) -> float:
    return 1e9 * min(timeit.repeat(lambda: function(*arguments), number=1, repeat=20)) / STEPS


def limits(n: int = 8) -> dict[str, float]:
    space, rng = sorting_space(n), np.random.default_rng(0)
    actions = rng.integers(16, size=space.shape[0], dtype=np.uint32)
    values, out = np.ones(space.shape), np.empty(1024, np.uint32)
    wander = rng.integers(16, size=STEPS, dtype=np.uint8)
    return {
        "Update chain, on a cached path": nanoseconds(
            update_chain, space.successors, actions, values, 0 * wander
        ),
        "Update chain, over the whole table": nanoseconds(
            update_chain, space.successors, actions, values, wander
        ),
        "A sweep's two independent look-ups": sum(
            nanoseconds(gather, table, rng.integers(len(table), size=STEPS, dtype=np.uint32), out)
            for table in (actions, space.successors.table.ravel())
        ),
    }
