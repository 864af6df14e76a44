"""Every claim and every published number, under each reading."""

import numpy as np
import pandas as pd

from rlsort.analysis.budgets import BUDGETS
from rlsort.analysis.paper import judge
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import JUDGED, NUMBERS
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Schema, Settings
from rlsort.studies.papers import PAPERS
from rlsort.studies.strategic.ablation import ABLATION, judge_ablation, summarise_cells
from rlsort.studies.strategic.paper import cell_metrics
from rlsort.studies.strategic.settings import BOTH_DEVICES, CELLS
from rlsort.variants.selected import Selected

NEARNESS: Schema = {
    "study": str,
    "reading": str,
    "table": str,
    "numbers": int,
    "consistent": int,
    "error": float,
}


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


class Reading(Settings):
    """Of one paper."""

    study: str
    rows: Selected
    changed: list[str]  # The metrics files that are not the default's over again.


def stage(job: Job, bootstrap: Bootstrap, readings: list[Reading]) -> None:
    claims, numbers, budgets, cells = [], [], [], {}
    baselines = {"baselines": job.read("baselines")}
    for reading in progress(readings, job.name):
        paper, name = PAPERS[reading.study], reading.rows.variant
        metrics = {**reading.rows.read(job), **baselines}
        if reading.study == "strategic" and name in CELLS:
            cells[name] = metrics
        if reading.changed:
            _, on_claims, on_numbers = judge(paper, metrics, bootstrap)
            on_claims = on_claims.assign(runs=min(reading.rows.counts.values()))
            claims.append(
                on_claims[on_claims["rests_on"].isin(reading.changed)].assign(reading=name)
            )
            numbers.append(
                on_numbers[on_numbers["rests_on"].isin(reading.changed)].assign(reading=name)
            )
            budgets += [{"reading": name} | row for row in paper.budgets(metrics)]

    for file, frames, schema in (
        ("claims", claims, JUDGED | {"runs": int, "reading": str}),
        ("numbers", numbers, NUMBERS | {"reading": str}),
    ):
        job.write(file, pd.concat(frames)[list(schema)], schema)
    job.write("nearness", nearness(pd.concat(numbers)), NEARNESS)
    job.write("budgets", budgets, {"reading": str} | BUDGETS)
    runs, _ = PAPERS["strategic"].evidence({**cells[BOTH_DEVICES], **cell_metrics(cells)})
    job.write("ablation", summarise_cells(runs.cells), ABLATION)
    job.write("ablation_claims", judge_ablation(runs, bootstrap), JUDGED)
