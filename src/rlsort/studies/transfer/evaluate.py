"""Measure each cached table afresh, ε-greedy and greedy."""

import numpy as np

from rlsort.experiments.columns import SWEPT
from rlsort.experiments.run import Run
from rlsort.learning.settings import Policy
from rlsort.learning.sweep import sweep
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Row, Schema

KEY: Schema = {"n": int, "trial": int, "method": str, "policy": str}


def stage(job: Job, seed: int, policies: dict[str, Policy]) -> None:
    evaluations: list[Row] = []
    distributions = []
    for entry in progress(job.tables, job.name):
        table, arm = entry.load(), Run("transfer", seed, *entry.key.values())
        for name, policy in policies.items():
            swept = sweep(table, policy, arm.rng("evaluate", name))
            key = entry.key | {"policy": name}
            evaluations.append(key | swept.summary())
            swaps, lists = np.unique(swept.swaps, return_counts=True)
            distributions += [
                key | {"swaps": count, "lists": took}
                for count, took in zip(swaps.tolist(), lists.tolist(), strict=True)
            ]
        del table  # At n = 10 two tables would double the memory.
    job.write("evaluation", evaluations, KEY | SWEPT)
    job.write("distribution", distributions, KEY | {"swaps": int, "lists": int})
