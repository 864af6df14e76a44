"""Task 1 (§4.1): the episodes that each list takes, under each reward."""

from collections.abc import Iterable, Iterator

from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.strategic.settings import Task1
from rlsort.experiments.strategic.training_set import key, task_for, training_set, under_each_reward
from rlsort.learning.learned import rl_sort_for, untrained
from rlsort.problem.permutations import all_lists, label


def task_1(settings: Task1, run: Run) -> Outcome:
    n, rng, rows = run.n, run.rng("task 1"), []
    task = task_for(settings, n, settings.arms()[run.arm], bound=n**settings.rules.bound_power)
    rl_sort = rl_sort_for(untrained(settings.agent, n, task.moves, lambda: task, lambda: rng), task)
    for position, start in enumerate(training_set(settings.lists, run), 1):
        if settings.rules.table == "fresh":
            rl_sort.table.clear()
        trained = rl_sort(start, rng)
        rows.append(
            {
                **key(run),
                "list": label(all_lists(n)[start]),
                "position": position,
                "episodes": trained.episodes,
                "updates": trained.updates,
                "budget_hits": int(not trained.passed),
            }
        )
    return Outcome(run, {"episodes": rows})


def replicates(settings: Task1, runs: Iterable[Run]) -> Iterator[Outcome]:
    return (task_1(settings, run) for run in under_each_reward(settings, runs))
