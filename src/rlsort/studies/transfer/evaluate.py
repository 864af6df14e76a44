"""Measure each cached table afresh, ε-greedy and greedy."""

import numpy as np

from rlsort.learning.settings import Policy
from rlsort.learning.streams import stream
from rlsort.learning.sweep import SUMMARY, sweep
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Row, Schema

KEY: Schema = {"n": int, "trial": int, "method": str, "policy": str}


def stage(job: Job, seed: int, policies: dict[str, Policy]) -> None:
    evaluations: list[Row] = []
    distributions = []
    for entry in progress(job.tables, job.name):
        table = entry.load()
        for name, policy in policies.items():
            rng = stream(seed, "transfer", *entry.key.values(), "evaluate", name)
            swept = sweep(table, policy, rng)
            key = entry.key | {"policy": name}
            evaluations.append(key | swept.summary())
            swaps, lists = np.unique(swept.swaps, return_counts=True)
            distributions += [
                key | {"swaps": count, "lists": took}
                for count, took in zip(swaps.tolist(), lists.tolist(), strict=True)
            ]
        del table  # At n = 10 two tables would double the memory.
    job.write("evaluation", evaluations, KEY | SUMMARY)
    job.write("distribution", distributions, KEY | {"swaps": int, "lists": int})
