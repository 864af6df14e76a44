"""What each of Task 2's two devices does, if the paper's tight first bound is kept without it."""

import pandas as pd

from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import JUDGED, LESS, Claim, Parts, judge_claims, tested_sizes
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.names import LABELS, PAPER_SIZES
from rlsort.studies.strategic.replicates import Replicates
from rlsort.studies.strategic.settings import BOTH_DEVICES

RELAXING = {BOTH_DEVICES: "no_relaxing", "no_undoing": "neither"}  # With it: without it.
UNDOING = {BOTH_DEVICES: "no_undoing", "no_relaxing": "neither"}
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


def helps(name: str, statement: str, cells: dict[str, str], column: str) -> Claim:
    def parts(default: Replicates, bootstrap: Bootstrap) -> Parts:
        runs = default.cells
        if not runs or not tested_sizes(runs["neither"].iterations, "replicate") >= {*PAPER_SIZES}:
            return {}
        with_it, without = (
            pd.concat([runs[cell].replicates[column] for cell in side], keys=range(len(cells)))
            for side in (cells.keys(), cells.values())
        )
        with_it = with_it[with_it.index.isin(PAPER_SIZES, level="n")]
        given, withheld = (
            column == "mean" and any(runs[cell].replicates["capped"].any() for cell in side)
            for side in (cells.keys(), cells.values())
        )
        return {
            reward: contrast(
                with_it[with_it.index.isin([reward], level="reward")],
                without,
                bootstrap,
                better="below 1",
                unit="replicate",
            ).censored(flattered=given, wronged=withheld)
            for reward in LABELS
        }

    test = "paired t-test for each reward on each replicate's mean log ratio over n"
    measure = f"{'swaps' if column == 'mean' else column}, with ÷ without"
    return Claim(name, statement, test, measure, LESS, PAPER_SIZES, parts, "ablation")


CLAIMS = (
    helps("both_improve_sorting", "Both improve the sorting", {BOTH_DEVICES: "neither"}, "mean"),
    helps("relaxing_improves_sorting", "Relaxing improves the sorting", RELAXING, "mean"),
    helps("undoing_improves_sorting", "Undoing improves the sorting", UNDOING, "mean"),
    helps("relaxing_shortens_training", "Relaxing shortens training", RELAXING, "updates"),
    helps("undoing_shortens_training", "Undoing shortens training", UNDOING, "updates"),
)


def judge_ablation(runs: Replicates, bootstrap: Bootstrap) -> pd.DataFrame:
    return judge_claims("strategic", CLAIMS, runs, set(runs.sizes), bootstrap)[list(JUDGED)]


def summarise_cells(cells: dict[str, Replicates]) -> list[Row]:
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
