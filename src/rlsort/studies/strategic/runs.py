"""The strategic study's results, reduced to what one run of the paper would print."""

from functools import cached_property

import pandas as pd

from rlsort.analysis.verdicts import tested_sizes
from rlsort.schema import Schema
from rlsort.studies.strategic import published

KEY = ["n", "reward", "replicate"]
FILES = ("episodes", "iterations", "sweeps", "baselines")
REPLICATES: Schema = {
    "n": int,
    "reward": str,
    "replicate": int,
    "episodes": float,
    "budget_hits": int,
    "iterations": int,
    "updates": int,
    "unfinished": bool,
    "mean_swaps": float,
    "capped": bool,
    "max_swaps": float,
}


def passes(
    iterations: pd.DataFrame, n: int, reward: str, column: str, last: int = 1
) -> pd.DataFrame:
    """A row per replicate, and a column per iteration up to `last` at least.

    A replicate that has finished counts as 0.
    """
    rows = iterations[(iterations["n"] == n) & (iterations["reward"] == reward)]
    wide = rows.pivot(index="replicate", columns="iteration", values=column)
    return wide.reindex(columns=range(1, max(last, wide.shape[1]) + 1)).fillna(0)


def comparable_sizes(iterations: pd.DataFrame) -> set[int]:
    """The sizes with enough replicates. A run on another number of lists has none."""
    first = iterations.iloc[0]
    same_lists = first["successes"] + first["failures"] == published.LISTS
    return tested_sizes(iterations, "replicate") if same_lists else set()


class Runs:
    def __init__(
        self,
        episodes: pd.DataFrame,
        iterations: pd.DataFrame,
        sweeps: pd.DataFrame,
        baselines: pd.DataFrame,
        *,
        cells: "dict[str, Runs] | None" = None,
    ) -> None:
        self.cells = cells or {}  # The ablation's, by name.
        self.episodes, self.iterations, self.sweeps = episodes, iterations, sweeps
        self.baselines = baselines
        self.sizes: list[int] = sorted(iterations["n"].unique().tolist())

    @cached_property
    def replicates(self) -> pd.DataFrame:
        """A row per n, reward and replicate."""
        return pd.DataFrame(
            {
                "episodes": self.episodes.groupby(KEY)["episodes"].mean(),
                "budget_hits": self.episodes.groupby(KEY)["budget_hits"].sum(),
                "iterations": self.iterations.groupby(KEY)["iteration"].max(),
                "updates": self.iterations.groupby(KEY)["updates"].sum(),
                "unfinished": self.iterations.groupby(KEY)["failures"].last() > 0,
                "mean": self.sweeps.groupby(KEY)["mean_swaps"].mean(),
                "capped": self.sweeps.groupby(KEY)["capped_lists"].sum() > 0,
                "max": self.sweeps.groupby(KEY)["max_swaps"].mean(),
            }
        )

    def with_sweeps(self, sweeps: pd.DataFrame) -> "Runs":
        """The replicates that those sweeps measured, with them in place of their own."""
        keys = sweeps[KEY].drop_duplicates()
        return Runs(self.episodes.merge(keys), self.iterations.merge(keys), sweeps, self.baselines)

    def capped(self, n: int, reward: str) -> int:
        """The lists that met the swap cap, over all sweeps. If any did, the swaps are too low."""
        return int(self.sweeps.query(f"n == {n} and reward == '{reward}'")["capped_lists"].sum())

    def of(self, n: int, reward: str) -> pd.DataFrame:
        """A row per replicate."""
        return pd.DataFrame(self.replicates.xs((n, reward)))

    def baseline(self, n: int, algorithm: str, counted: str) -> dict[str, float]:
        rows = self.baselines.set_index(["n", "algorithm", "counted"])
        return {name: float(rows[name][n, algorithm, counted]) for name in ("max", "mean")}


def published_runs(baselines: pd.DataFrame) -> Runs:
    """The paper's tables as one replicate, beside Quicksort's exact counts."""
    rows = pd.DataFrame(
        {"n": n, "reward": reward, "replicate": 0, "episodes": episodes}
        | {"iteration": len(published.SUCCESSES[n, reward]), "updates": 1, "failures": 0}
        | {f"{name}_swaps": value for name, value in published.SORTING[n, reward].items()}
        | {"capped_lists": 0, "budget_hits": 0}
        for (n, reward), episodes in published.EPISODES.items()
    )
    return Runs(rows, rows, rows, baselines)
