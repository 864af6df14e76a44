"""Table 5's measurement: repeated sweeps of each Task 2 table."""

from collections.abc import Iterable, Iterator

from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.strategic.settings import Sweeps, SweptTask2
from rlsort.experiments.strategic.task2 import replicates, task_2
from rlsort.experiments.strategic.training_set import key
from rlsort.learning.evaluation import sweeper
from rlsort.learning.learned import Learned
from rlsort.schema import Row


def sweep_repeatedly(table: Learned, settings: Sweeps, run: Run) -> list[Row]:
    reward, rng, rows = settings.arms()[run.arm], run.rng("evaluate"), []
    sweep = sweeper(table, settings.policy, settings.learner, reward)
    for number in range(1, settings.count + 1):
        if settings.retraining and number > 1:
            table = task_2(settings.retraining, run, training=number).learned
            sweep = sweeper(table, settings.policy, settings.learner, reward)
        rows.append(key(run) | {"sweep": number} | sweep(rng).summary())
    return rows


def swept_replicates(settings: SweptTask2, runs: Iterable[Run]) -> Iterator[Outcome]:
    def with_sweeps(trained: Outcome) -> Outcome:
        sweeps = sweep_repeatedly(trained.learned, settings.sweeps, trained.run)
        return trained._replace(rows=trained.rows | {"sweeps": sweeps})

    return map(with_sweeps, replicates(settings.training, runs))
