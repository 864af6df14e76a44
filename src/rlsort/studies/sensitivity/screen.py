"""The search, first step: how near does each candidate come to the published result?"""

import json
from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import distance
from rlsort.pipeline.job import Job, progress
from rlsort.schema import merge
from rlsort.studies.sensitivity.runs import run_part
from rlsort.studies.sensitivity.targets import TARGETS
from rlsort.studies.strategic.published import SUCCESSES
from rlsort.studies.transfer import published
from rlsort.studies.transfer.pairs import COLUMNS, pair


def misfit(target: str, candidate: dict[str, Any], runs: range) -> tuple[float, dict[str, int]]:
    """From 0 for a perfect match to 1, and how often the candidate's runs met a cap."""
    if target == "table2":
        candidate = merge(candidate, {"study": {"sweeps": 1}})  # Table 2 needs none.
    found = {k: pd.DataFrame(v) for k, v in run_part(TARGETS[target].part, candidate, runs).items()}
    if target == "table2":
        gaps = []  # The total variation distance between the shares that pass in each iteration.
        for reward, rows in found["iterations"].groupby("reward"):
            ours = rows.groupby("iteration")["successes"].sum() / len(runs)
            theirs = pd.Series(dict(enumerate(SUCCESSES[6, str(reward)], 1)))
            never = candidate["study"]["lists"] - ours.sum()
            apart = ours.sub(theirs, fill_value=0).abs().sum() + never
            gaps.append(apart / (candidate["study"]["lists"] + theirs.sum()))
        return float(np.mean(gaps)), {"budget_hits": int(found["iterations"]["failures"].sum())}
    pairs, paper = pair(found["trials"]), published.rows()
    gaps = [
        distance(pairs.loc[pairs["n"] == n, column], paper.loc[paper["n"] == n, column])
        for n in TARGETS[target].sizes
        for column in COLUMNS
        if target == "n5_column" or "Capacity" in column
    ]
    return float(np.mean(gaps)), {"budget_hits": int(found["trials"]["budget_hits"].sum())}


def stage(job: Job) -> None:
    target, rows = job.settings["target"], []
    for candidate in progress(job.settings["candidates"], job.name):
        gap, caps = misfit(target, candidate, range(job.settings["count"]))
        rows.append({"target": target, "misfit": gap, **caps, "candidate": json.dumps(candidate)})
    job.write("screened", rows)
