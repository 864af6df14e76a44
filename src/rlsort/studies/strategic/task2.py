"""Task 2 (Fig. 1): goal-driven design, and learning from good trajectories only."""

import math

import numpy as np

from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.settings import Replicate, Task2
from rlsort.studies.strategic.training_set import KEY, rl_sort_for, training_set

ITERATIONS: Schema = {
    **KEY,
    "iteration": int,
    "bound": int,
    "successes": int,
    "failures": int,
    "episodes": int,
    "updates": int,
    "stop_reason": str,
}


def goal_driven(
    table: QTable,
    lists: list[int],
    settings: Replicate,
    task: Task2,
    reward: str,
    rng: np.random.Generator,
) -> list[Row]:
    """Train until every list has passed. Returns a row per iteration."""
    if task.episode_budget == "factorial":
        budget = min(settings.learner.episode_budget, math.factorial(settings.n))
        learner = settings.learner.model_copy(update={"episode_budget": budget})
        settings = settings.model_copy(update={"learner": learner})
    bound, iterations = settings.n + task.bound_offset, []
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


def task_2(
    settings: Replicate, task: Task2, replicate: int, reward: str, training: int = 1
) -> tuple[QTable, list[Row]]:
    rng = stream(settings.seed, "strategic", settings.n, replicate, reward, "task 2", training)
    table = QTable(settings.n)
    rows = goal_driven(table, training_set(settings, replicate), settings, task, reward, rng)
    return table, [{"n": settings.n, "reward": reward, "replicate": replicate} | r for r in rows]
