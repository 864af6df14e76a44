"""The library's front door. See docs/library.md."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.mappings import Overlay
from rlsort.learning.policy import choose, exploring_below
from rlsort.learning.rl_sort import RLSort, Training
from rlsort.learning.rows import current_rows
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.learning.storage import load, save
from rlsort.learning.sweep import Sweep, sweep
from rlsort.learning.table import QTable, RandomStart
from rlsort.learning.transfer import transfer
from rlsort.problem.permutations import all_swaps, as_permutation, rank, swap
from rlsort.problem.rewards import Rewards, Scheme, Step
from rlsort.problem.space import GOAL

__all__ = [
    "InputError", "Learner", "Overlay", "QTable", "RandomStart", "Rewards", "Step", "Swap", "Sweep",
    "Training", "evaluate", "load", "save", "sort", "train", "transfer",
]  # fmt: skip

Seed = int | np.random.Generator | None


def train(
    table: QTable,
    items: Sequence[Any],
    *,
    learner: Learner | None = None,
    reward: str | Scheme = "immediate",
    bound: int | None = None,
    window: int = 100,
    success_rate: float = 0.75,
    seed: Seed = None,
) -> Training:
    """RL_Sort: train `table` in place on one list, until it passes or meets the budget."""
    start = int(rank(as_permutation(items, table.n)))
    if start == GOAL:
        raise InputError("the list is already sorted, so there is nothing to train on")
    rl_sort = RLSort(
        table,
        learner or Learner(),
        reward,
        bound=table.n + 1 if bound is None else bound,
        window=window,
        success_rate=success_rate,
    )
    return rl_sort(start, np.random.default_rng(seed))


def _policy(n: int, greedy_probability: float, cap: int | None) -> Policy:
    caps = {} if cap is None else {"cap": cap, "greedy_cap": cap}
    evaluation = Evaluation.model_validate({"greedy_probability": greedy_probability, **caps})
    return evaluation.at(n, Learner())


def evaluate(
    table: QTable, *, greedy_probability: float = 0.85, cap: int | None = None, seed: Seed = None
) -> Sweep:
    """Sort all n! lists, and leave the table as it is."""
    return sweep(table, _policy(table.n, greedy_probability, cap), np.random.default_rng(seed))


class Swap(NamedTuple):
    i: int  # Positions count from 1, as in the papers.
    j: int
    items: list[Any]  # The list after the swap.


def sort(
    table: QTable,
    items: Sequence[Any],
    *,
    greedy_probability: float = 0.85,
    cap: int | None = None,
    seed: Seed = None,
) -> Iterator[Swap]:
    """The table's swaps on any n distinct items, until they are sorted or `cap` is met."""
    permutation = as_permutation(items, table.n)
    policy, rng = _policy(table.n, greedy_probability, cap), np.random.default_rng(seed)
    exploring, ordered = exploring_below(policy.greedy_probability), sorted(items)

    def swaps() -> Iterator[Swap]:  # Nested, so that bad input fails at the call.
        current = permutation
        for _ in range(policy.cap):
            state = table.space.state_of_rank[rank(current)]
            if state == GOAL:
                return
            ties, draw = current_rows(table).ties[state], rng.integers(2**32, dtype=np.uint32)
            i, j = all_swaps(table.n)[choose(ties, table.shape[1], draw, exploring)]
            current = swap(current, i, j)
            yield Swap(i + 1, j + 1, [ordered[item] for item in current])

    return swaps()
