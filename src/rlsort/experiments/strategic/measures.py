"""Each replicate of a task, reduced to what one run of the paper would print."""

from typing import TYPE_CHECKING

from rlsort.experiments.experiment import Measures
from rlsort.experiments.strategic.metrics import KEY
from rlsort.schema import Metrics

if TYPE_CHECKING:
    import pandas as pd


def task_1_replicates(metrics: Metrics) -> pd.DataFrame:
    lists = metrics["episodes"].groupby(list(KEY), as_index=False)
    return lists.agg(episodes=("episodes", "mean"), budget_hits=("budget_hits", "sum"))


def task_2_replicates(metrics: Metrics) -> pd.DataFrame:
    iterations, sweeps = (metrics[file].groupby(list(KEY)) for file in ("iterations", "sweeps"))
    return (
        iterations.agg(iterations=("iteration", "max"), updates=("updates", "sum"))
        .assign(
            unfinished=iterations["failures"].last() > 0,
            mean_swaps=sweeps["mean_swaps"].mean(),
            capped=sweeps["capped_lists"].sum() > 0,
            max_swaps=sweeps["max_swaps"].mean(),
        )
        .reset_index()
    )


TASK_1_MEASURES = Measures(
    per_run=task_1_replicates,
    columns={**KEY, "episodes": float, "budget_hits": int},
    met_a_cap={"episodes": lambda replicates: replicates["budget_hits"] > 0},
    arm="reward",
)
TASK_2_MEASURES = Measures(
    per_run=task_2_replicates,
    columns={
        **KEY,
        "iterations": int,
        "updates": int,
        "unfinished": bool,
        "mean_swaps": float,
        "capped": bool,
        "max_swaps": float,
    },
    met_a_cap=dict.fromkeys(
        ("mean_swaps", "iterations"),
        lambda replicates: replicates["unfinished"] | replicates["capped"],
    ),
    arm="reward",
)
