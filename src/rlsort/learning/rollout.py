"""Sorting a sample of lists, for any n. The sweep needs a row for each of the n! lists."""

import math
from collections.abc import Callable

import numpy as np

from rlsort.learning.agent import Valuer, checked_values
from rlsort.learning.settings import Policy
from rlsort.learning.sweep import Sweep
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import Moves
from rlsort.problem.permutations import Array, similarity


def roll_out(move: Callable[[Array], Array], sample: Array, cap: int) -> Sweep:
    """`move` takes the lists that are still unsorted, and gives each after one more move."""
    n, lists = sample.shape[1], sample
    swaps, live = np.zeros(len(lists), int), np.arange(len(lists))
    for done in range(cap + 1):
        unsorted = similarity(lists) < n
        lists, live = lists[unsorted], live[unsorted]
        if done == cap or not len(live):
            break
        lists = move(lists)
        swaps[live] += 1
    return Sweep(n, swaps, len(live), sample)


def best_actions(agent: Valuer, lists: Array, moves: Moves) -> Array:
    values = checked_values(agent, lists, moves)
    return np.asarray(values == values.max(axis=1, keepdims=True))


def ask_in_blocks(function: Callable[[Array], Array], lists: Array) -> Array:
    blocks = in_blocks(len(lists), math.comb(lists.shape[1], 2))
    return np.concatenate([function(lists[block]) for block in blocks])


def pick(allowed: Array, policy: Policy, rng: np.random.Generator) -> tuple[Array, Array]:
    """From each row's best actions, which this overwrites: an action, and whether it explored."""
    actions = allowed.argmax(axis=1)
    exploring = rng.random(len(allowed)) >= policy.greedy_probability
    allowed[exploring] = True
    if len(drawn := np.flatnonzero(exploring if policy.first_tie else allowed.sum(axis=1) > 1)):
        counts = allowed[drawn].cumsum(axis=1)
        actions[drawn] = (counts > rng.integers(counts[:, -1:])).argmax(axis=1)
    return actions, exploring


def epsilon_greedy(
    agent: Valuer, moves: Moves, policy: Policy, rng: np.random.Generator
) -> Callable[[Array], Array]:
    """A function from lists to an action for each."""

    def choose(lists: Array) -> Array:
        return pick(best_actions(agent, lists, moves), policy, rng)[0]

    return lambda lists: ask_in_blocks(choose, lists)
