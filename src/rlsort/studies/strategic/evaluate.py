"""Table 5's measurement: repeated sweeps of each Task 2 table."""

from rlsort.learning.evaluation import measure
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job, Row, progress
from rlsort.studies.strategic.settings import Sweeps
from rlsort.studies.strategic.task2 import task_2


def sweep_repeatedly(table: QTable, settings: Sweeps, reward: str, replicate: int) -> list[Row]:
    rng = stream(settings.seed, "strategic", table.n, replicate, reward, "evaluate")
    key, rows = {"n": table.n, "reward": reward, "replicate": replicate}, []
    for sweep in range(1, settings.count + 1):
        if (again := settings.retraining) and sweep > 1:
            table, _ = task_2(again.replicate, again.task2, replicate, reward, training=sweep)
        swept = measure(table, settings.policy, settings.learner, reward, rng)
        rows.append(key | {"sweep": sweep} | swept.summary())
    return rows


def stage(job: Job) -> None:
    settings, rows = Sweeps(**job.settings["sweeps"]), []
    for entry in progress(job.tables, job.name):
        key = entry.key
        rows += sweep_repeatedly(job.load_table(**key), settings, key["reward"], key["replicate"])
    job.write("sweeps", rows)
