"""The stage that sweeps each cached Task 2 table."""

from rlsort.experiments.run import Run
from rlsort.experiments.strategic.metrics import SWEEPS
from rlsort.experiments.strategic.settings import Sweeps
from rlsort.experiments.strategic.sweeps import sweep_repeatedly
from rlsort.experiments.strategic.training_set import key
from rlsort.learning.settings import Evaluation, Learner
from rlsort.learning.sweep import sweep
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Row

LESS_EXPLORATION = (0.95, 1.0)


def explore_less(table: QTable, learner: Learner, run: Run) -> list[Row]:
    """One frozen sweep at each higher greedy probability. The paper does not give its own."""
    rng, rows = run.rng("exploration"), []
    for probability in LESS_EXPLORATION:
        swept = sweep(table, Evaluation(greedy_probability=probability).at(table.n, learner), rng)
        rows.append(key(run) | {"sweep": 1, "greedy_probability": probability} | swept.summary())
    return rows


def stage(job: Job, sweeps: Sweeps, seed: int) -> None:
    rows, others = [], []
    for entry in progress(job.tables, job.name):
        table = entry.load()
        run = Run("strategic", seed, table.n, entry.key["replicate"], entry.key["reward"])
        others += explore_less(table, sweeps.learner, run)  # First, as the rest may go on learning.
        rows += sweep_repeatedly(table, sweeps, run)
        del table  # At n = 10 two tables would double the memory.
    job.write("exploration", others, SWEEPS | {"greedy_probability": float})
    job.write("sweeps", rows, SWEEPS)
