"""The stage that passes cached Q-tables from n - 1 to n."""

from functools import lru_cache

from rlsort.experiments.run import Run, numbered
from rlsort.experiments.transfer.algorithm import key
from rlsort.experiments.transfer.settings import Inheritance
from rlsort.experiments.transfer.source import inherit, source_for
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.schema import Span


def stage(job: Job, settings: Inheritance, seed: int, n: int, runs: Span) -> None:
    @lru_cache(maxsize=1)
    def source(trial: int) -> QTable:
        heir = Run("transfer", seed, n, trial)
        return source_for(settings, heir, lambda: job.load_table(trial=trial, method="transfer"))

    for heir in numbered("transfer", seed, n, job.runs(runs)):
        table = inherit(source(settings.source.trial_for(heir.number)), settings, heir)
        job.save_table(table, f"trial{heir.number}", key(heir.as_arm("inherited")))
