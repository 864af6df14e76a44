"""Every claim and every published number, under each reading."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import JUDGED, NUMBERS
from rlsort.pipeline.collect import Counts, select
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Row, Schema, Settings
from rlsort.studies.budgets import BUDGETS, strategic_budgets, transfer_budgets
from rlsort.studies.strategic import claims as strategic_claims
from rlsort.studies.strategic import numbers as strategic_numbers
from rlsort.studies.strategic.ablation import ABLATION, judge_ablation, summarise_cells
from rlsort.studies.strategic.runs import FILES, Runs
from rlsort.studies.strategic.settings import CELLS
from rlsort.studies.transfer import claims as transfer_claims
from rlsort.studies.transfer import numbers as transfer_numbers
from rlsort.studies.transfer.pairs import pair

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


Verdicts = tuple[pd.DataFrame, pd.DataFrame, list[Row]]  # On claims, on numbers, and budgets met.


def judge_transfer(trials: pd.DataFrame, bootstrap: Bootstrap) -> Verdicts:
    pairs = pair(trials)
    claims = transfer_claims.judge_claims(pairs, bootstrap).assign(runs=pairs["trial"].nunique())
    return claims, transfer_numbers.compare_numbers(pairs, bootstrap), transfer_budgets(trials)


def judge_strategic(runs: Runs, own: list[str], bootstrap: Bootstrap) -> Verdicts:
    """Leaves out what rests on files that are not `own`: those are the default's over again."""
    claims = strategic_claims.judge_claims(runs, bootstrap)
    claims = claims[[claim.rests_on in own for claim in strategic_claims.CLAIMS]]
    return (
        claims.assign(runs=runs.sweeps.groupby("n")["replicate"].nunique().min()),
        strategic_numbers.compare_numbers(runs, own),
        strategic_budgets(runs.episodes, runs.iterations, runs.sweeps),
    )


class Reading(Settings):
    own: list[str]  # The metrics files that it changes.
    counts: dict[str, Counts]  # The runs that it uses of each file.


def stage(job: Job, bootstrap: Bootstrap, readings: dict[str, Reading]) -> None:
    def read(name: str, file: str) -> pd.DataFrame:
        frame: pd.DataFrame = select(
            job.arrow(f"{name}.{file}"), readings[name].counts[file]
        ).to_pandas()
        return frame

    def strategic_runs(name: str) -> Runs:
        episodes, iterations, sweeps = (read(name, file) for file in FILES[:3])
        return Runs(episodes, iterations, sweeps, job.read("baselines"))

    judged: list[tuple[str, Verdicts]] = []
    for name, reading in progress(readings.items(), job.name):
        if "trials" in reading.own:
            judged.append((name, judge_transfer(read(name, "trials"), bootstrap)))
        if own := [file for file in reading.own if file != "trials"]:
            judged.append((name, judge_strategic(strategic_runs(name), own, bootstrap)))

    claims = pd.concat(found.assign(reading=name) for name, (found, _, _) in judged)
    numbers = pd.concat(found.assign(reading=name) for name, (_, found, _) in judged)
    budgets = [{"reading": name} | row for name, (*_, met) in judged for row in met]
    job.write("claims", claims.drop(columns="parts"), JUDGED | {"runs": int, "reading": str})
    job.write("numbers", numbers, NUMBERS | {"reading": str})
    job.write("nearness", nearness(numbers), NEARNESS)
    job.write("budgets", budgets, {"reading": str} | BUDGETS)
    cells = {cell: strategic_runs(cell) for cell in CELLS}
    job.write("ablation", summarise_cells(cells), ABLATION)
    whole = strategic_runs("relax_and_undo")
    whole.cells = cells
    job.write("ablation_claims", judge_ablation(whole, bootstrap).drop(columns="parts"), JUDGED)
