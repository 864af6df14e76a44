"""Every claim and every published number, under each reading."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job, Row, progress
from rlsort.studies.budgets import strategic_budgets, transfer_budgets
from rlsort.studies.sensitivity.ablation import judge_ablation, summarise_cells
from rlsort.studies.sensitivity.targets import ABLATION, DEFAULT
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


Verdicts = tuple[pd.DataFrame, pd.DataFrame, list[Row]]  # On claims, on numbers, and budgets met.

# The claims and tables that rest on each of the strategic study's files.
RESTS_ON = {
    "episodes": "immediate_trains_faster|advantage_grows_with_n|table1",
    "iterations": "immediate_fewer_iterations|table[234]",
    "sweeps": "immediate_sorts_best|.*_quicksort|table5",
}


def judge_transfer(trials: pd.DataFrame, bootstrap: Bootstrap) -> Verdicts:
    pairs = pair(trials)
    claims = transfer_claims.judge_claims(pairs, bootstrap).assign(runs=pairs["trial"].nunique())
    return claims, transfer_numbers.compare_numbers(pairs, bootstrap), transfer_budgets(trials)


def strategic_runs(job: Job, owners: dict[str, str]) -> Runs:
    parts = {"episodes": "episodes", "iterations": "sweeps", "sweeps": "sweeps"}
    frames = [job.read(f"runs/{owners[part]}/*/{file}.parquet") for file, part in parts.items()]
    # A part that the reading leaves alone comes from the default, which has more replicates.
    count = min(frame["replicate"].nunique() for frame in frames)
    episodes, iterations, sweeps = (frame[frame["replicate"] < count] for frame in frames)
    return Runs(episodes, iterations, sweeps, job.read("baselines"))


def judge_strategic(runs: Runs, default: Runs, bootstrap: Bootstrap) -> Verdicts:
    """Leaves out what rests on runs that are just the default's over again."""
    claims = strategic_claims.judge_claims(runs, bootstrap)
    numbers, count = strategic_numbers.compare_numbers(runs), runs.sweeps["replicate"].nunique()
    for file, names in RESTS_ON.items():
        ours, same = getattr(runs, file), getattr(default, file).query(f"replicate < {count}")
        if runs is not default and ours.equals(same):
            claims = claims[~claims["claim"].str.match(names)]
            numbers = numbers[~numbers["item"].str.match(names)]
    budgets = strategic_budgets(runs.episodes, runs.iterations, runs.sweeps)
    return claims.assign(runs=count), numbers, budgets


def stage(job: Job) -> None:
    bootstrap, owners = Bootstrap(**job.settings["bootstrap"]), job.settings["owners"]
    default = strategic_runs(job, owners[DEFAULT])
    judged: list[tuple[str, Verdicts]] = []
    for reading, parts in progress(owners.items(), job.name):
        if reading == parts["trials"]:
            trials = job.read(f"runs/{reading}/*/trials.parquet")
            judged.append((reading, judge_transfer(trials, bootstrap)))
        if reading in (parts["episodes"], parts["sweeps"]):
            runs = default if reading == DEFAULT else strategic_runs(job, parts)
            judged.append((reading, judge_strategic(runs, default, bootstrap)))

    numbers = pd.concat(found.assign(reading=name) for name, (_, found, _) in judged)
    job.write("claims", pd.concat(found.assign(reading=name) for name, (found, _, _) in judged))
    job.write("numbers", numbers)
    job.write("nearness", nearness(numbers))
    job.write("budgets", [{"reading": name} | row for name, (*_, met) in judged for row in met])
    cells = {cell: strategic_runs(job, owners[cell]) for cell in ABLATION}
    job.write("ablation", summarise_cells(cells))
    job.write("ablation_claims", judge_ablation(cells, bootstrap))
