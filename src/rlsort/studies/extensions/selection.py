"""Which lists to train on: the open question of Lin et al. (2020), with their own Task 2."""

from typing import get_args

import numpy as np

from rlsort.code_names import as_typed
from rlsort.experiments.run import Run, numbered
from rlsort.experiments.strategic.settings import Task2
from rlsort.experiments.strategic.task2 import goal_driven
from rlsort.learning.settings import Evaluation, Learner
from rlsort.learning.sweep import sweep
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import all_lists, similarity
from rlsort.schema import Row, Schema, Span
from rlsort.studies.extensions.settings import Selection, Strategy

SELECTION: Schema = {
    "n": int,
    "reward": str,
    "strategy": str,
    "trial": int,
    "lists": int,
    "episodes": int,
    "budget_hits": int,
    "passed": bool,
    "mean_swaps": float,
    "capped_lists": int,
}


def candidates(strategy: Strategy, n: int, rng: np.random.Generator) -> list[int]:
    """The unsorted lists, shuffled. As in the paper, an easy one has most items in place."""
    ranks = 1 + rng.permutation(len(all_lists(n)) - 1)
    sign = {"easy": -1, "hard": 1}.get(strategy, 0)
    order = np.argsort(sign * similarity(all_lists(n))[ranks], kind="stable")
    return list(ranks[order].tolist())


def add_lists(
    strategy: Strategy, reward: str, settings: Selection, learner: Learner, trial: Run
) -> list[Row]:
    """Train on one more list at a time, with an ε-greedy sweep after each."""
    n, rng = trial.n, trial.as_arm(strategy).rng(as_typed(reward))
    task = Task2(lists=1, learner=learner, passing=settings.passing, rules=settings.task2)
    table, policy, ranks = QTable(n), Evaluation().at(n, learner), candidates(strategy, n, rng)
    rows, start = [], ranks[0]
    for count in range(1, settings.lists + 1):
        tries = goal_driven(table, [start], task, reward, rng)
        swept = sweep(table, policy, rng)
        rows.append(
            {
                "n": n,
                "reward": as_typed(reward),
                "strategy": strategy,
                "trial": trial.number,
                "lists": count,
                "episodes": sum(attempt["episodes"] for attempt in tries),
                "budget_hits": sum(attempt["failures"] for attempt in tries),
                "passed": tries[-1]["failures"] == 0,
                "mean_swaps": swept.mean_swaps,
                "capped_lists": swept.unsorted,
            }
        )
        start = swept.worst if strategy == "worst_first" else ranks[count % len(ranks)]
    return rows


def stage(
    job: Job, seed: int, learner: Learner, reward: str, settings: Selection, runs: Span
) -> None:
    rows = []
    for trial in numbered("extensions/selection", seed, settings.n, job.runs(runs)):
        for strategy in get_args(Strategy):
            rows += add_lists(strategy, reward, settings, learner, trial)
    job.write("selection", rows, SELECTION)
