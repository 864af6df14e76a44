"""The stage that passes cached Q-tables from n - 1 to n."""

from functools import lru_cache

from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job, Span
from rlsort.studies.transfer.settings import Inheritance
from rlsort.studies.transfer.source import inherit, source_for


def stage(job: Job, settings: Inheritance, runs: Span) -> None:
    @lru_cache(maxsize=1)
    def source(trial: int) -> QTable:
        return source_for(settings, trial, lambda: job.load_table(trial=trial, method="transfer"))

    for trial in job.runs(runs):
        table = inherit(source(settings.source.trial_for(trial)), settings, trial)
        job.save_table(
            table, f"trial{trial}", {"n": table.n, "trial": trial, "method": "inherited"}
        )
