"""Q-learning in JAX: one seed, lax.scan fused into a single kernel, the table updated in place."""

import os
from collections.abc import Callable
from typing import Any

os.environ["XLA_FLAGS"] = (
    "--xla_cpu_multi_thread_eigen=false "
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000000"
)

import jax
import jax.numpy as jnp

from benchmarks.plain_numba import ALPHA, GAMMA, P_GREEDY, mdp
from rlsort.problem.space import GOAL


def running_counts(allowed: Any) -> Any:
    """The cumulative sum. Counting bits is quicker, while they fit in one word."""
    if len(allowed) > 31:
        return jnp.cumsum(allowed)
    positions = jnp.arange(len(allowed))
    bits = jnp.sum(allowed.astype(jnp.int32) << positions)
    return jax.lax.population_count(bits & ((2 << positions) - 1))


def trainer(n: int, scheme: str, steps: int) -> Callable[..., Any]:
    """A compiled `q = train(q, seed, start, max_swaps)`. JAX fixes `steps` when it compiles."""
    next_state, rewards = mdp(n, scheme)
    moves = jnp.asarray(next_state * 4 + rewards + 1)  # Next state and reward in one look-up.

    def train(q: Any, moves: Any, seed: int, start: Any, max_swaps: Any) -> Any:
        def step(carry: Any, draw: Any) -> Any:
            q, row, state, swaps = carry
            counts = running_counts((row == row.max()) | (draw[0] >= P_GREEDY))
            action = jnp.sum(counts <= (draw[1] * counts[-1]).astype(jnp.int32))
            move = moves[state, action]
            after, reward = move >> 2, (move & 3) - 1
            error = reward + GAMMA * q[after].max() - row[action]
            q = q.at[state, action].add(ALPHA * error, mode="promise_in_bounds")
            over = (after == GOAL) | (swaps + 1 == max_swaps)
            state = jnp.where(over, start, after)
            return (q, q[state], state, jnp.where(over, 0, swaps + 1)), None

        draws = jax.random.uniform(jax.random.key(seed), (steps, 2))
        return jax.lax.scan(step, (q, q[start], jnp.int32(start), jnp.int32(0)), draws)[0][0]

    shape = jax.ShapeDtypeStruct(moves.shape, jnp.float32)
    compiled = jax.jit(train, donate_argnums=0).lower(shape, moves, 0, 1, 1).compile()
    return lambda q, *arguments: compiled(q, moves, *arguments).block_until_ready()


def zeros(n: int) -> Any:
    return jnp.zeros(mdp(n)[0].shape).block_until_ready()
