"""Table 5's measurement: repeated sweeps of each Task 2 table."""

from rlsort.learning.evaluation import measure
from rlsort.learning.settings import Evaluation
from rlsort.learning.streams import stream
from rlsort.learning.sweep import SUMMARY, sweep
from rlsort.learning.table import QTable
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.settings import REWARDS, Replicate, Sweeps, Task2
from rlsort.studies.strategic.task2 import task_2
from rlsort.studies.strategic.training_set import KEY

SWEEPS: Schema = KEY | {"sweep": int} | SUMMARY
EXPLORATION: Schema = SWEEPS | {"greedy_probability": float}
LESS_EXPLORATION = (0.95, 1.0)


def sweep_repeatedly(table: QTable, settings: Sweeps, reward: str, replicate: int) -> list[Row]:
    rng = stream(settings.seed, "strategic", table.n, replicate, reward, "evaluate")
    key, rows = {"n": table.n, "reward": reward, "replicate": replicate}, []
    for number in range(1, settings.count + 1):
        if (again := settings.retraining) and number > 1:
            table, _ = task_2(again.replicate, again.task2, replicate, reward, training=number)
        swept = measure(table, settings.policy, settings.learner, reward, rng)
        rows.append(key | {"sweep": number} | swept.summary())
    return rows


def explore_less(table: QTable, settings: Sweeps, reward: str, replicate: int) -> list[Row]:
    """One frozen sweep at each higher greedy probability. The paper does not give its own."""
    rng = stream(settings.seed, "strategic", table.n, replicate, reward, "exploration")
    key = {"n": table.n, "reward": reward, "replicate": replicate, "sweep": 1}
    return [
        key
        | sweep(
            table, Evaluation(greedy_probability=p).at(table.n, settings.learner), rng
        ).summary()
        | {"greedy_probability": p}
        for p in LESS_EXPLORATION
    ]


def run_replicate(
    settings: Replicate, task: Task2, sweeps: Sweeps, replicate: int
) -> tuple[list[Row], list[Row]]:
    """Task 2 and its sweeps under both rewards: the rows of `iterations` and of `sweeps`."""
    iterations, swept = [], []
    for reward in REWARDS:
        table, rows = task_2(settings, task, replicate, reward)
        iterations += rows
        swept += sweep_repeatedly(table, sweeps, reward, replicate)
        del table  # At n = 10 two tables would double the memory.
    return iterations, swept
