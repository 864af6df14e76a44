"""The control that Lin et al. (2020) did not run: Task 2 without relaxing, or without undoing."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import LESS, Claim, Parts, judge, tested_sizes
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.names import LABELS, PAPER_SIZES
from rlsort.studies.strategic.runs import Runs

RELAXING = {"relax_and_undo": "no_relaxing", "no_undoing": "neither"}  # With it: without it.
UNDOING = {"relax_and_undo": "no_undoing", "no_relaxing": "neither"}
ABLATION: Schema = {
    "n": int,
    "reward": str,
    "cell": str,
    "replicates": int,
    "mean_swaps": float,
    "updates": float,
    "met_iteration_budget": int,
    "met_swap_cap": int,
}


def contrast(name: str, statement: str, cells: dict[str, str], column: str) -> Claim:
    def parts(default: Runs, bootstrap: Bootstrap) -> Parts:
        runs = default.cells
        if not runs or not tested_sizes(runs["neither"].iterations, "replicate") >= {*PAPER_SIZES}:
            return {}
        logs = [
            np.log(runs[on].replicates[column] / runs[off].replicates[column]).dropna()
            for on, off in cells.items()
        ]
        pooled = pd.concat(logs).rename("log").reset_index()
        pooled = (
            pooled[pooled["n"].isin(PAPER_SIZES)].groupby(["reward", "replicate"])["log"].mean()
        )
        given, withheld = (
            column == "mean" and any(runs[cell].replicates["capped"].any() for cell in side)
            for side in (cells.keys(), cells.values())
        )
        effects = {r: bootstrap.less(np.exp(pooled[r])) for r in LABELS}
        return {r: effects[r].censored(flattered=given, wronged=withheld) for r in LABELS}

    test = "paired t-test for each reward on each replicate's mean log ratio over n"
    measure = f"{'swaps' if column == 'mean' else column}, with ÷ without"
    return Claim(name, statement, test, measure, LESS, PAPER_SIZES, parts, "ablation")


DESIGN_HELPS = contrast(
    "design_helps",
    "Goal-driven design and good trajectories improve the sorting",
    {"relax_and_undo": "neither"},
    "mean",
)
CLAIMS = (
    DESIGN_HELPS,
    contrast("relaxing_improves_sorting", "Relaxing improves the sorting", RELAXING, "mean"),
    contrast("undoing_improves_sorting", "Undoing improves the sorting", UNDOING, "mean"),
    contrast("relaxing_shortens_training", "Relaxing shortens training", RELAXING, "updates"),
    contrast("undoing_shortens_training", "Undoing shortens training", UNDOING, "updates"),
)


def judge_ablation(runs: Runs, bootstrap: Bootstrap) -> pd.DataFrame:
    return judge("strategic", CLAIMS, runs, set(runs.sizes), bootstrap)


def summarise_cells(cells: dict[str, Runs]) -> list[Row]:
    rows = []
    for cell, runs in cells.items():
        for n in runs.sizes:
            for reward in LABELS:
                replicates = runs.of(n, reward)
                rows.append(
                    {"n": n, "reward": reward, "cell": cell, "replicates": len(replicates)}
                    | {
                        "mean_swaps": replicates["mean"].median(),
                        "updates": replicates["updates"].median(),
                    }
                    | {"met_iteration_budget": int(replicates["unfinished"].sum())}
                    | {"met_swap_cap": int(replicates["capped"].sum())}
                )
    return sorted(rows, key=lambda row: (row["n"], row["reward"]))
