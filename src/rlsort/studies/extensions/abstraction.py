"""Learn on short lists, then sort long ones that cannot be ranked."""

import math
from collections.abc import Callable

import numpy as np

from rlsort.learning.agent import Task
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.rollout import roll_out
from rlsort.learning.settings import Learner
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import Array, fewest_swaps, swap_each
from rlsort.problem.space import Space
from rlsort.schema import Row, Schema, Span
from rlsort.studies.extensions.pointers import PAIRS, POINTERS, observe, pointer_space
from rlsort.studies.extensions.settings import Abstraction

ABSTRACTION: Schema = {
    "trial": int,
    "trained": bool,
    "items": int,
    "lists": int,
    "entries": int,
    "capped_lists": int,
    "best_actions": int,
    "mean_swaps": float,
    "optimal_swaps": float,
    "swap_when_many_misplaced": str,
}


def learn(space: Space, settings: Abstraction, learner: Learner, rng: np.random.Generator) -> Array:
    """Q-values after one episode on each of many random lists."""
    table = QTable(space)
    rl_sort = RLSort(table, Task(space.n, learner, settings.reward, bound=space.n**2).once())
    rl_sort.each(rng.integers(1, math.factorial(space.n), settings.episodes), rng)
    return table.rows.values


def greedy(q: Array, rng: np.random.Generator) -> Callable[[Array], Array]:
    """A function that makes the table's swap in each list."""
    best = q == q.max(axis=1, keepdims=True)
    best_first, ties = np.argsort(~best, axis=1, kind="stable"), best.sum(axis=1)

    def move(lists: Array) -> Array:
        rows, pointers = observe(lists, many=len(q) + 1)
        actions = best_first[rows, rng.integers(ties[rows])]
        return swap_each(lists, np.take_along_axis(pointers, PAIRS[actions], axis=1))

    return move


def sort_long_lists(q: Array, settings: Abstraction, rng: np.random.Generator) -> Row:
    items = np.arange(settings.items, dtype=np.int16)
    lists = rng.permuted(np.tile(items, (settings.lists, 1)), axis=1)
    swept = roll_out(greedy(q, rng), lists, settings.items**2)
    return {
        "items": settings.items,
        "lists": settings.lists,
        "entries": q.size,
        "capped_lists": swept.unsorted,
        "mean_swaps": swept.mean_swaps,
        "best_actions": len(set(q.argmax(axis=1))),
        "optimal_swaps": fewest_swaps(lists).mean(),
        "swap_when_many_misplaced": " ↔ ".join(
            POINTERS[pointer] for pointer in PAIRS[q[-1].argmax()]
        ),
    }


def stage(job: Job, seed: int, learner: Learner, settings: Abstraction, runs: Span) -> None:
    space, rows = pointer_space(settings.train_size), []
    for trial in job.runs(runs):
        rng = stream(seed, "extensions", "abstraction", trial)
        q = learn(space, settings, learner, rng)
        rows.append({"trial": trial, "trained": True} | sort_long_lists(q, settings, rng))
        if trial == 0:  # Every trial's untrained table is the same.
            untrained = sort_long_lists(np.zeros_like(q), settings, rng)
            rows.append(rows[0] | untrained | {"trained": False, "swap_when_many_misplaced": "any"})
    job.write("abstraction", rows, ABSTRACTION)
