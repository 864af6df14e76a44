"""Task 2 (Fig. 1): goal-driven design, and learning from good trajectories only."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.strategic.settings import Task2
from rlsort.experiments.strategic.training_set import (
    key,
    rl_sort_for,
    training_set,
    under_each_reward,
)
from rlsort.learning.table import QTable
from rlsort.schema import Row


def goal_driven(
    table: QTable, lists: list[int], settings: Task2, reward: str, rng: np.random.Generator
) -> list[Row]:
    """Train until every list has passed. Returns a row per iteration."""
    task = settings.rules
    if task.episode_budget == "factorial":
        budget = min(settings.learner.episode_budget, math.factorial(table.n))
        learner = settings.learner.model_copy(update={"episode_budget": budget})
        settings = settings.model_copy(update={"learner": learner})
    bound, iterations = table.n + task.bound_offset, []
    for iteration in range(1, task.iteration_budget + 1):
        rl_sort = rl_sort_for(table, settings, reward, bound, task.undo)
        episodes, updates, passed = rl_sort.each(np.array(lists), rng).T
        replay_set = [start for start, success in zip(lists, passed, strict=True) if not success]
        iterations.append(
            {
                "iteration": iteration,
                "bound": bound,
                "successes": len(lists) - len(replay_set),
                "failures": len(replay_set),  # Each met the episode budget.
                "episodes": int(episodes.sum()),
                "updates": int(updates.sum()),
            }
        )
        if not replay_set:
            break
        lists = replay_set
        bound += task.relax
    stop_reason = "iteration_budget" if replay_set else "all_passed"
    return [row | {"stop_reason": stop_reason} for row in iterations]


def task_2(settings: Task2, run: Run, training: int = 1) -> Outcome:
    table, lists = QTable(run.n), training_set(settings.lists, run)
    iterations = goal_driven(table, lists, settings, run.arm, run.rng("task 2", training))
    return Outcome(run, {"iterations": [key(run) | row for row in iterations]}, table)


def replicates(settings: Task2, runs: Iterable[Run]) -> Iterator[Outcome]:
    return (task_2(settings, run) for run in under_each_reward(runs))
