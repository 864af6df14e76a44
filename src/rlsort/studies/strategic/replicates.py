"""The strategic study's results, reduced to what one run of the paper would print."""

from functools import cached_property

import pandas as pd

from rlsort.analysis.verdicts import tested_sizes
from rlsort.experiments.strategic.measures import task_1_replicates, task_2_replicates
from rlsort.studies.strategic import published

KEY = ["n", "reward", "replicate"]
FILES = ("episodes", "iterations", "sweeps", "baselines")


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


class Replicates:
    def __init__(
        self,
        episodes: pd.DataFrame,
        iterations: pd.DataFrame,
        sweeps: pd.DataFrame,
        baselines: pd.DataFrame,
    ) -> None:
        self.cells: dict[str, Replicates] = {}  # The ablation's, by name.
        self.episodes, self.iterations, self.sweeps = episodes, iterations, sweeps
        self.baselines = baselines
        self.sizes: list[int] = sorted(iterations["n"].unique().tolist())

    @cached_property
    def replicates(self) -> pd.DataFrame:
        """A row per n, reward and replicate."""
        metrics = {"episodes": self.episodes, "iterations": self.iterations, "sweeps": self.sweeps}
        both = task_1_replicates(metrics).merge(task_2_replicates(metrics), on=KEY)
        # As Table 5 names them.
        return both.set_index(KEY).rename(columns={"mean_swaps": "mean", "max_swaps": "max"})

    @property
    def any_swap(self) -> bool:
        """Under other moves, neither Quicksort nor the published numbers can stand beside ours."""
        return "quicksort" in set(self.baselines.get("algorithm", ()))

    def with_task_2(self, iterations: pd.DataFrame, sweeps: pd.DataFrame) -> Replicates:
        """The replicates that those sweeps measured, with these rows in place of their own."""
        keys = sweeps[KEY].drop_duplicates()
        return Replicates(self.episodes.merge(keys), iterations.merge(keys), sweeps, self.baselines)

    def capped(self, n: int, reward: str) -> int:
        """The lists that met the swap cap, over all sweeps. If any did, the swaps are too low."""
        return int(self.sweeps.query(f"n == {n} and reward == '{reward}'")["capped_lists"].sum())

    def of(self, n: int, reward: str) -> pd.DataFrame:
        """A row per replicate."""
        return pd.DataFrame(self.replicates.xs((n, reward)))

    def baseline(self, n: int, algorithm: str, counted: str) -> dict[str, float]:
        rows = self.baselines.set_index(["n", "algorithm", "counted"])
        return {name: float(rows[name][n, algorithm, counted]) for name in ("max", "mean")}


def published_replicates(baselines: pd.DataFrame) -> Replicates:
    """The paper's tables as one replicate, beside Quicksort's exact counts."""
    rows = pd.DataFrame(
        {"n": n, "reward": reward, "replicate": 0, "episodes": episodes}
        | {"iteration": len(published.SUCCESSES[n, reward]), "updates": 1, "failures": 0}
        | {f"{name}_swaps": value for name, value in published.SORTING[n, reward].items()}
        | {"capped_lists": 0, "budget_hits": 0}
        for (n, reward), episodes in published.EPISODES.items()
    )
    return Replicates(rows, rows, rows, baselines)
