"""The search, first step: how near does each candidate come to the published result?"""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import distance
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Schema
from rlsort.studies.sensitivity.candidates import Candidate
from rlsort.studies.sensitivity.searches import SOUGHT
from rlsort.studies.strategic.published import LISTS, SUCCESSES
from rlsort.studies.transfer import published
from rlsort.studies.transfer.pairs import COLUMNS, pair

SCREENED: Schema = {"target": str, "misfit": float, "budget_hits": int, "candidate": str}


def table2_misfit(candidate: Candidate, runs: int) -> tuple[float, int]:
    """The total variation distance between the shares that pass in each iteration."""
    iterations, gaps = candidate.iterations(runs), []
    for reward, rows in iterations[iterations["reward"].isin(REWARDS)].groupby("reward"):
        ours = rows.groupby("iteration")["successes"].sum() / runs
        theirs = pd.Series(dict(enumerate(SUCCESSES[6, str(reward)], 1)))
        never = LISTS - ours.sum()
        gaps.append((ours.sub(theirs, fill_value=0).abs().sum() + never) / (2 * LISTS))
    return float(np.mean(gaps)), int(iterations["failures"].sum())


def misfit(target: str, candidate: Candidate, runs: int) -> tuple[float, int]:
    """From 0 for a perfect match to 1, and how often the runs met the episode budget."""
    if target == "table2":
        return table2_misfit(candidate, runs)
    trials = candidate.trials(runs)
    pairs, paper = pair(trials), published.rows()
    gaps = [
        distance(pairs.loc[pairs["n"] == n, column], paper.loc[paper["n"] == n, column])
        for n in SOUGHT[target].sizes
        for column in COLUMNS
        if target == "n5_column" or "Capacity" in column
    ]
    measured = [gap for gap in gaps if not np.isnan(gap)]  # An agent may have no brain capacity.
    return float(np.mean(measured or 1)), int(trials["budget_hits"].sum())


def stage(job: Job, target: str, runs: int, candidates: list[Candidate]) -> None:
    rows = []
    for candidate in progress(candidates, job.name):
        gap, hits = misfit(target, candidate, runs)
        row = {"target": target, "misfit": gap, "budget_hits": hits}
        rows.append(row | {"candidate": candidate.model_dump_json()})
    job.write("screened", rows, SCREENED)
