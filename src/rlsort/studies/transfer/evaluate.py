"""Measure each cached table afresh, ε-greedy and greedy."""

import numpy as np

from rlsort.learning.settings import Policy
from rlsort.learning.streams import stream
from rlsort.learning.sweep import sweep
from rlsort.pipeline.job import Job, Row, progress


def stage(job: Job) -> None:
    evaluations: list[Row] = []
    distributions = []
    for entry in progress(job.tables, job.name):
        table = job.load_table(**entry.key)
        for name, policy in job.settings["policies"].items():
            rng = stream(job.settings["seed"], "transfer", *entry.key.values(), "evaluate", name)
            swept = sweep(table, Policy(**policy), rng)
            key = entry.key | {"policy": name}
            evaluations.append(key | swept.summary())
            swaps, lists = np.unique(swept.swaps, return_counts=True)
            distributions += [
                key | {"swaps": count, "lists": took}
                for count, took in zip(swaps.tolist(), lists.tolist(), strict=True)
            ]
        del table  # At n = 10 two tables would double the memory.
    job.write("evaluation", evaluations)
    job.write("distribution", distributions)
