"""Every claim and every published number, under each reading."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job, Row, progress
from rlsort.studies.budgets import strategic_budgets, transfer_budgets
from rlsort.studies.sensitivity.ablation import judge_ablation, summarise_cells
from rlsort.studies.sensitivity.targets import ABLATION
from rlsort.studies.strategic import claims as strategic_claims
from rlsort.studies.strategic import numbers as strategic_numbers
from rlsort.studies.strategic.runs import Runs
from rlsort.studies.transfer import claims as transfer_claims
from rlsort.studies.transfer import numbers as transfer_numbers
from rlsort.studies.transfer.pairs import pair


def nearness(numbers: pd.DataFrame) -> pd.DataFrame:
    """For each reading and published table: the share of its numbers that are consistent."""
    rows = numbers[numbers["verdict"].isin(["consistent", "differs"])]
    rows = rows[rows["item"].str.startswith("table") & ~rows["item"].str.contains("quicksort")]
    error = (rows["estimate"] - rows["published"]).abs() / rows["published"].replace(0, np.nan)
    return (
        rows.assign(
            table=rows["item"].str.slice(0, len("table1")),
            consistent=rows["verdict"] == "consistent",
            error=error.mask(rows["item"].str.endswith("distribution")),
        )
        .groupby(["study", "reading", "table"], sort=False)
        .agg(numbers=("item", "size"), consistent=("consistent", "sum"), error=("error", "median"))
        .reset_index()
    )


def stage(job: Job) -> None:
    bootstrap, baselines = Bootstrap(**job.settings["bootstrap"]), job.read("baselines")
    claims, numbers, cells = [], [], {}
    budgets: list[Row] = []
    for reading, owners in progress(job.settings["owners"].items(), job.name):

        def read(part: str, file: str, owners: dict[str, str] = owners) -> pd.DataFrame:
            return job.read(f"runs/{owners[part]}/*/{file}.parquet")

        judged = []
        if owners["trials"] == reading:
            trials = read("trials", "trials")
            pairs = pair(trials)
            found = transfer_claims.judge_claims(pairs, bootstrap)
            compared = transfer_numbers.compare_numbers(pairs, bootstrap)
            judged.append((found, compared, transfer_budgets(trials), pairs["trial"].nunique()))
        changes_strategic = reading in (owners["episodes"], owners["sweeps"])
        if changes_strategic or reading in ABLATION:
            frames = (
                read("episodes", "episodes"),
                read("sweeps", "iterations"),
                read("sweeps", "sweeps"),
            )
            # A part that the reading leaves alone comes from the default, which has more runs.
            count = min(frame["replicate"].nunique() for frame in frames)
            episodes, iterations, sweeps = (frame[frame["replicate"] < count] for frame in frames)
            runs = cells[reading] = Runs(episodes, iterations, sweeps, baselines)
            if changes_strategic:
                found = strategic_claims.judge_claims(runs, bootstrap)
                met = strategic_budgets(episodes, iterations, sweeps)
                judged.append((found, strategic_numbers.compare_numbers(runs), met, count))
        for found, compared, met, count in judged:
            claims.append(found.assign(reading=reading, runs=count))
            numbers.append(compared.assign(reading=reading))
            budgets += [{"reading": reading} | row for row in met]
        if reading not in ABLATION:
            cells.pop(reading, None)

    job.write("claims", pd.concat(claims))
    job.write("numbers", pd.concat(numbers))
    job.write("nearness", nearness(pd.concat(numbers)))
    job.write("budgets", budgets)
    job.write("ablation", summarise_cells(cells))
    job.write("ablation_claims", judge_ablation(cells, bootstrap))
