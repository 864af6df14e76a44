"""Task 2 (Fig. 1): goal-driven design, and learning from good trajectories only."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.strategic.settings import Task2
from rlsort.experiments.strategic.training_set import key, task_for, training_set, under_each_reward
from rlsort.learning.agent import Task
from rlsort.learning.learned import Learned, rl_sort_for, untrained
from rlsort.problem.optimum import scaled_bound
from rlsort.schema import Row


def first_task(settings: Task2, n: int, reward: str) -> Task:
    if settings.rules.episode_budget == "factorial":
        budget = min(settings.learner.episode_budget, math.factorial(n))
        learner = settings.learner.model_copy(update={"episode_budget": budget})
        settings = settings.model_copy(update={"learner": learner})
    return task_for(settings, n, reward, bound=n + settings.rules.bound_offset)


def goal_driven(
    table: Learned, lists: list[int], settings: Task2, reward: str, rng: np.random.Generator
) -> list[Row]:
    """Train until every list has passed. Returns a row per iteration."""
    rules, task = settings.rules, first_task(settings, table.n, reward)
    iterations = []
    for iteration in range(1, rules.iteration_budget + 1):
        as_in_paper = table.n + rules.bound_offset + rules.relax * (iteration - 1)
        bound = scaled_bound(as_in_paper, settings.moves, table.n)
        rl_sort = rl_sort_for(table, task.with_bound(bound), rules.undo)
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
    stop_reason = "iteration_budget" if replay_set else "all_passed"
    return [row | {"stop_reason": stop_reason} for row in iterations]


def task_2(settings: Task2, run: Run, training: int = 1) -> Outcome:
    reward, rng = settings.arms()[run.arm], run.rng("task 2", training)
    table = untrained(
        settings.agent,
        run.n,
        settings.moves,
        lambda: first_task(settings, run.n, reward),
        lambda: rng,
    )
    iterations = goal_driven(table, training_set(settings.lists, run), settings, reward, rng)
    return Outcome(run, {"iterations": [key(run) | row for row in iterations]}, table)


def replicates(settings: Task2, runs: Iterable[Run]) -> Iterator[Outcome]:
    return (task_2(settings, run) for run in under_each_reward(settings, runs))
