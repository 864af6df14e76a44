"""Verify by brute force that cycle type loses nothing."""

import math

from rlsort.experiments.race.cycle_types import cycle_type_space, is_exact
from rlsort.pipeline.job import Job
from rlsort.schema import Schema

CYCLE_TYPES: Schema = {"n": int, "lists": int, "cycle_types": int, "exact": bool}


def stage(job: Job, sizes: list[int]) -> None:
    spaces = map(cycle_type_space, sizes)
    rows = [
        {"n": s.n, "lists": math.factorial(s.n), "cycle_types": s.shape[0], "exact": is_exact(s)}
        for s in spaces
    ]
    job.write("cycle_types", rows, CYCLE_TYPES)
