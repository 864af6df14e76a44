"""The networks. Each is a function from weights and lists to Q-values, [list, swap]."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np

from rlsort.problem.moves import ANY, Moves, move_set
from rlsort.problem.permutations import Array, all_swaps

Weights = dict[str, jax.Array]
Network = Callable[[Weights, jax.Array], jax.Array]


def _layers(weights: Weights, inputs: jax.Array) -> jax.Array:
    """ReLU layers, and an output layer that sees the inputs as well as the last of them."""
    hidden, depth = inputs, 0
    while f"weight{depth}" in weights:
        hidden = jax.nn.relu(hidden @ weights[f"weight{depth}"] + weights[f"bias{depth}"])
        depth += 1
    deep = hidden @ weights["output"] if depth else 0
    return deep + inputs @ weights["skip"] + weights["bias"]


def mlp(weights: Weights, lists: jax.Array) -> jax.Array:
    """Sees which item stands where. It has an output for each swap, and one that all share."""
    count, n = lists.shape
    outputs = _layers(weights, jax.nn.one_hot(lists, n).reshape(count, n * n))
    return outputs[:, :1] + outputs[:, 1:]


def equivariant(weights: Weights, lists: jax.Array) -> jax.Array:
    """Scores each swap (i, j) from x_ij + x_ji, x_ii + x_jj and the trace of the one-hot list x.

    They are all that a linear layer can see of x, if relabelling is to change nothing. The first
    two are 0, 1 or 2, so the layers run on nine rows for each list, whatever its length.
    """
    n = lists.shape[1]
    i, j = np.array(all_swaps(n)).T
    diagonal = (lists == jnp.arange(n)).astype(jnp.int32)
    across = (lists[:, i] == j).astype(jnp.int32) + (lists[:, j] == i)
    rows = jnp.broadcast_arrays(*divmod(jnp.arange(9), 3), diagonal.mean(axis=1, keepdims=True))
    scores = _layers(weights, jnp.stack(rows, axis=-1))[..., 0]
    return jnp.take_along_axis(scores, 3 * across + diagonal[:, i] + diagonal[:, j], axis=1)


NETWORKS: dict[str, Network] = {"linear": mlp, "mlp": mlp, "equivariant": equivariant}


def initial_weights(
    network: str, n: int, hidden: Sequence[int], rng: np.random.Generator, moves: Moves = ANY
) -> Weights:
    """The output layer starts at zero, so an untrained network prefers no swap to another."""
    one_hot = NETWORKS[network] is mlp
    inputs, outputs = (n * n, 1 + len(move_set(moves, n).pairs)) if one_hot else (3, 1)
    weights: dict[str, Array] = {"output": np.zeros((hidden[-1], outputs))} if hidden else {}
    weights |= {"skip": np.zeros((inputs, outputs)), "bias": np.zeros(outputs)}
    for depth, (before, after) in enumerate(pairwise([inputs, *hidden])):
        active = n if one_hot and depth == 0 else before  # Of n² inputs, n are not 0.
        weights[f"weight{depth}"] = rng.normal(0, active**-0.5, (before, after))
        weights[f"bias{depth}"] = np.zeros(after)
    return {name: jnp.asarray(values, jnp.float32) for name, values in weights.items()}


def random_weights(like: Weights, rng: np.random.Generator) -> Weights:
    return {name: jnp.asarray(rng.normal(size=part.shape)) for name, part in like.items()}
