"""Each number in the tables of Lin et al. (2020) beside our replicates."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import run_range
from rlsort.analysis.verdicts import number
from rlsort.schema import Row
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import iterations_table
from rlsort.studies.strategic.replicates import Replicates, comparable_sizes, passes

compare = partial(number, "strategic")
# Table 1 decided the ties and the fresh tables; Table 5 the sweeps and the kind of Quicksort.
chose_reading = partial(compare, chose_reading=True)


def episode_numbers(runs: Replicates) -> Iterator[Row]:
    """Table 1."""
    sizes = comparable_sizes(runs.iterations)
    for (n, reward), printed in published.EPISODES.items():
        ours = run_range(runs.of(n, reward)["episodes"]) if n in sizes else None
        yield chose_reading(f"table1.{reward}", n, printed, ours, decimals=1)


def iteration_numbers(iterations: pd.DataFrame) -> Iterator[Row]:
    """Tables 2-4."""
    sizes = comparable_sizes(iterations)

    def counts(values: "pd.Series[float]", most: float) -> tuple[float, float, float]:
        estimate, low, high = run_range(values, whole=True)
        return estimate, low, min(high, most)

    for (n, reward), successes in published.SUCCESSES.items():
        table, last = f"{iterations_table(n)}.{reward}", len(successes)
        rows = iterations[(iterations["n"] == n) & (iterations["reward"] == reward)]
        expected = (
            counts(rows.groupby("replicate")["iteration"].max(), np.inf) if n in sizes else None
        )
        yield compare(f"{table}.iterations", n, last, expected)
        for column in ("successes", "failures"):
            ours = passes(iterations, n, reward, column, last)
            for iteration in range(1, last + 1):
                expected = counts(ours[iteration], published.LISTS) if n in sizes else None
                printed = published.iteration(n, reward, iteration)[column]
                # Failures are the lists that remain.
                kind = "derived" if column == "failures" else "measured"
                yield compare(f"{table}.{column}.{iteration}", n, printed, expected, kind=kind)


def sorting_numbers(runs: Replicates) -> Iterator[Row]:
    """Table 5."""
    sizes = comparable_sizes(runs.iterations)
    for (n, method), row in published.SORTING.items():
        for column, printed in row.items():
            ours, exact = None, np.nan
            if method == "quicksort" and n in runs.sizes:
                exact = runs.baseline(n, method, "comparisons")[column]
                ours = exact, exact, exact
            elif n in sizes:
                ours = run_range(runs.of(n, method)[column])
            yield chose_reading(
                f"table5.{method}.{column}",
                n,
                printed,
                ours,
                exact=exact,
                kind="constant" if method == "quicksort" else "measured",
                capped=bool(runs.capped(n, method)),
            )


def compare_numbers(runs: Replicates) -> pd.DataFrame:
    by_file = {
        "episodes": episode_numbers(runs),
        "iterations": iteration_numbers(runs.iterations),
        "sweeps": sorting_numbers(runs),
    }
    return pd.DataFrame(row | {"rests_on": file} for file in by_file for row in by_file[file])
