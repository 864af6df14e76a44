"""Task 1 (§4.1): the episodes that each list takes, under each reward."""

from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.problem.permutations import all_lists, label
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.settings import REWARDS, Replicate, Task1
from rlsort.studies.strategic.training_set import KEY, rl_sort_for, training_set

EPISODES: Schema = {
    **KEY,
    "list": str,
    "position": int,
    "episodes": int,
    "updates": int,
    "budget_hits": int,
}


def task_1(settings: Replicate, task: Task1, replicate: int) -> list[Row]:
    n, rows = settings.n, []
    for reward in REWARDS:
        rng = stream(settings.seed, "strategic", n, replicate, reward, "task 1")
        rl_sort = rl_sort_for(QTable(n), settings, reward, bound=n**task.bound_power)
        for position, start in enumerate(training_set(settings, replicate), 1):
            if task.table == "fresh":
                rl_sort.table.clear()
            trained = rl_sort(start, rng)
            rows.append(
                {
                    "n": n,
                    "reward": reward,
                    "replicate": replicate,
                    "list": label(all_lists(n)[start]),
                    "position": position,
                    "episodes": trained.episodes,
                    "updates": trained.updates,
                    "budget_hits": int(not trained.passed),
                }
            )
    return rows
