"""Tables 1-5 of Lin et al. (2020): the mean and range of our replicates, beside the paper."""

from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.tables import PUBLISHED, save_table
from rlsort.pipeline.job import Job
from rlsort.schema import Row
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import LABELS, iterations_table
from rlsort.studies.strategic.replicates import FILES, Replicates, passes

COLUMNS = {"max": "Maximum", "mean": "Average"}
BASELINES = {
    "quicksort": "Quicksort (Lomuto)",
    "quicksort_hoare": "Quicksort (Hoare)",
    "selection": "Selection sort",
    "bubble": "Bubble sort",
    "optimal": "Optimum",
}


def spread(name: str, values: Any, printed: float | None) -> Row:
    return {
        name: np.mean(values),
        f"{name} (min)": np.min(values),
        f"{name} (max)": np.max(values),
        f"{name} (published)": np.nan if printed is None else printed,
    }


def table_1(runs: Replicates) -> pd.DataFrame:
    rows: list[Row] = [{"n": n} for n in runs.sizes]
    for row in rows:
        for reward, label in LABELS.items():
            key = row["n"], reward
            row.update(spread(label, runs.of(*key)["episodes"], published.EPISODES.get(key)))
    return pd.DataFrame(rows)


def iterations(runs: Replicates, n: int) -> pd.DataFrame:
    """Tables 2-4."""
    last = max(
        max(
            int(runs.of(n, reward)["iterations"].max()),
            len(published.SUCCESSES.get((n, reward), ())) * runs.any_swap,
        )
        for reward in LABELS
    )
    rows: list[Row] = [{"Iteration": number} for number in range(1, last + 1)]
    for reward, label in LABELS.items():
        for column, heading in (("successes", "Success"), ("failures", "Failure")):
            ours = passes(runs.iterations, n, reward, column, last)
            for number, row in enumerate(rows, 1):
                printed = published.iteration(n, reward, number).get(column)
                row.update(spread(f"{label}: {heading}", ours[number], printed))
    return pd.DataFrame(rows)


def _sorting_row(n: int, method: str, ours: Any, printed: dict[str, float], capped: int = 0) -> Row:
    mark = f" (at least: {capped:,} lists were capped)" if capped else ""
    row: Row = {"n": n, "Method": method + mark}
    for column, heading in COLUMNS.items():
        row |= spread(heading, ours[column], printed.get(column))
    return row


def table_5(runs: Replicates) -> pd.DataFrame:
    """As the paper built it: the agent's swaps beside Quicksort's comparisons."""
    rows = []
    for n in runs.sizes:
        for method, label in (
            LABELS | ({"quicksort": "Quicksort"} if runs.any_swap else {})
        ).items():
            ours = (
                runs.of(n, method) if method in LABELS else runs.baseline(n, method, "comparisons")
            )
            rows.append(
                _sorting_row(
                    n, label, ours, published.SORTING.get((n, method), {}), runs.capped(n, method)
                )
            )
    return pd.DataFrame(rows)


def table_5_in_swaps(runs: Replicates) -> pd.DataFrame:
    rows = []
    for n in runs.sizes:
        rows += [
            _sorting_row(
                n,
                LABELS[reward],
                runs.of(n, reward),
                published.SORTING.get((n, reward), {}),
                runs.capped(n, reward),
            )
            for reward in LABELS
        ]
        for algorithm in BASELINES if runs.any_swap else ["optimal"]:
            row = _sorting_row(n, BASELINES[algorithm], runs.baseline(n, algorithm, "swaps"), {})
            for counted in ("swap_calls", "comparisons") if runs.any_swap else ():
                heading = f"Average {counted.replace('_', ' ')}"
                row[heading] = runs.baseline(n, algorithm, counted)["mean"]
            rows.append(row)
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def stage(job: Job) -> None:
    runs = Replicates(*map(job.read, FILES))
    tables = {"table1": table_1(runs), "table5": table_5(runs)}
    tables |= {iterations_table(n): iterations(runs, n) for n in runs.sizes}
    for name, table in (tables | {"table5_swaps": table_5_in_swaps(runs)}).items():
        unlike = [] if runs.any_swap else [c for c in table.columns if c.endswith(PUBLISHED)]
        save_table(table.drop(columns=unlike), *job.outputs(name))
