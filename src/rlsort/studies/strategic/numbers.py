"""Each number in the tables of Lin et al. (2020) beside our replicates."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import drawn_studies, run_range
from rlsort.analysis.verdicts import number
from rlsort.schema import Row
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import iterations_table
from rlsort.studies.strategic.replicates import Replicates, comparable_sizes, passes


def compare(
    item: str,
    n: int,
    printed: float,
    ours: pd.Series[float] | None,
    most: float | None = None,
    **about: Any,
) -> Row:
    """`ours` has that number in each replicate. It is a count if it has a `most`."""
    if ours is None:
        return number("strategic", item, n, printed, None, **about)
    estimate, low, high = run_range(ours, whole=most is not None)
    expected = estimate, low, min(high, most or np.inf)
    drawn = drawn_studies(ours, 1, n)[:, 0]
    return number("strategic", item, n, printed, expected, drawn=drawn, **about)


def episode_numbers(runs: Replicates) -> Iterator[Row]:
    """Table 1, which decided the ties and the fresh tables."""
    sizes = comparable_sizes(runs.iterations)
    for (n, reward), printed in published.EPISODES.items():
        ours = runs.of(n, reward)["episodes"] if n in sizes else None
        yield compare(f"table1.{reward}", n, printed, ours, decimals=1, chose_reading=True)


def iteration_numbers(iterations: pd.DataFrame) -> Iterator[Row]:
    """Tables 2-4."""
    sizes = comparable_sizes(iterations)
    for (n, reward), successes in published.SUCCESSES.items():
        table, last = f"{iterations_table(n)}.{reward}", len(successes)
        rows = iterations[(iterations["n"] == n) & (iterations["reward"] == reward)]
        needed = rows.groupby("replicate")["iteration"].max() if n in sizes else None
        yield compare(f"{table}.iterations", n, last, needed, most=np.inf)
        for column in ("successes", "failures"):
            ours = passes(iterations, n, reward, column, last)
            for iteration in range(1, last + 1):
                yield compare(
                    f"{table}.{column}.{iteration}",
                    n,
                    published.iteration(n, reward, iteration)[column],
                    ours[iteration] if n in sizes else None,
                    most=published.LISTS,
                    kind="derived"
                    if column == "failures"
                    else "measured",  # The lists that remain.
                    led_to_fit="Task 2's episode budget" * (iteration == 1),
                )


def sorting_numbers(runs: Replicates) -> Iterator[Row]:
    """Table 5, which decided the sweeps and the kind of Quicksort."""
    sizes = comparable_sizes(runs.iterations)
    for (n, method), row in published.SORTING.items():
        for column, printed in row.items():
            item = f"table5.{method}.{column}"
            if method == "quicksort":
                exact = (
                    runs.baseline(n, method, "comparisons")[column] if n in runs.sizes else np.nan
                )
                ours = (exact, exact, exact) if n in runs.sizes else None
                about: Row = {"exact": exact, "drawn": exact, "kind": "constant"}
                yield number("strategic", item, n, printed, ours, chose_reading=True, **about)
            else:
                about = {
                    "capped": bool(runs.capped(n, method)),
                    "led_to_fit": "sweeps' exploration",
                }
                each = runs.of(n, method)[column] if n in sizes else None
                yield compare(item, n, printed, each, chose_reading=True, **about)


def compare_numbers(runs: Replicates) -> pd.DataFrame:
    by_file = {
        "episodes": episode_numbers(runs),
        "iterations": iteration_numbers(runs.iterations),
        "sweeps": sorting_numbers(runs),
    }
    return pd.DataFrame(row | {"rests_on": file} for file in by_file for row in by_file[file])
