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
from rlsort.studies.strategic.published import LISTS, SUCCESSES
from rlsort.studies.transfer import published
from rlsort.studies.transfer.pairs import COLUMNS, pair


def table2_misfit(candidate: dict[str, Any], runs: range) -> tuple[float, int]:
    """The total variation distance between the shares that pass in each iteration."""
    brief = merge(candidate, {"study": {"sweeps": 1}})  # Table 2 needs no sweep.
    iterations, gaps = pd.DataFrame(run_part("sweeps", brief, runs)["iterations"]), []
    for reward, rows in iterations.groupby("reward"):
        ours = rows.groupby("iteration")["successes"].sum() / len(runs)
        theirs = pd.Series(dict(enumerate(SUCCESSES[6, str(reward)], 1)))
        never = LISTS - ours.sum()
        gaps.append((ours.sub(theirs, fill_value=0).abs().sum() + never) / (2 * LISTS))
    return float(np.mean(gaps)), int(iterations["failures"].sum())


def misfit(target: str, candidate: dict[str, Any], runs: range) -> tuple[float, int]:
    """From 0 for a perfect match to 1, and how often the runs met the episode budget."""
    if target == "table2":
        return table2_misfit(candidate, runs)
    trials = pd.DataFrame(run_part("trials", candidate, runs)["trials"])
    pairs, paper = pair(trials), published.rows()
    gaps = [
        distance(pairs.loc[pairs["n"] == n, column], paper.loc[paper["n"] == n, column])
        for n in TARGETS[target].sizes
        for column in COLUMNS
        if target == "n5_column" or "Capacity" in column
    ]
    return float(np.mean(gaps)), int(trials["budget_hits"].sum())


def stage(job: Job) -> None:
    target, rows = job.settings["target"], []
    for candidate in progress(job.settings["candidates"], job.name):
        gap, hits = misfit(target, candidate, range(job.settings["count"]))
        row = {"target": target, "misfit": gap, "budget_hits": hits}
        rows.append(row | {"candidate": json.dumps(candidate)})
    job.write("screened", rows)
