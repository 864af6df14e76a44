"""How often each budget or cap was met. No such run is dropped from any result."""

from typing import Any

import pandas as pd

from rlsort.schema import Row, Schema

BUDGETS: Schema = {"study": str, "budget": str, "unit": str, "n": int, "met": int, "of": int}


def _count(
    study: str, rows: pd.DataFrame, budget: str, unit: str, met: Any, of: Any = 1
) -> list[Row]:
    """`met` and `of` are columns to sum over the rows at each n."""
    sums = rows.assign(met=met, of=of).groupby("n")[["met", "of"]].sum()
    return [
        {"study": study, "budget": budget, "unit": unit, "n": n, "met": int(met), "of": int(of)}
        for n, met, of in sums.itertuples()
    ]


def transfer_budgets(arms: pd.DataFrame) -> list[Row]:
    arms = arms.assign(out=arms["stop_reason"] == "round_budget")
    trials = (
        arms.groupby(["n", "trial"])[["budget_hits", "out", "capped_lists"]].any().reset_index()
    )
    return [
        *_count(
            "transfer", arms, "episode budget", "RL_Sort calls", arms["budget_hits"], arms["rounds"]
        ),
        *_count("transfer", trials, "episode budget", "trials", trials["budget_hits"]),
        *_count("transfer", trials, "round budget", "trials", trials["out"]),
        *_count("transfer", trials, "swap cap in training", "trials", trials["capped_lists"]),
    ]


def evaluation_budgets(evaluation: pd.DataFrame) -> list[Row]:
    counts = []
    for policy, rows in evaluation.groupby("policy"):
        budget = f"swap cap, {policy} evaluation"
        counts += _count("transfer", rows, budget, "tables", rows["capped_lists"] > 0)
    return counts


def strategic_budgets(
    episodes: pd.DataFrame, iterations: pd.DataFrame, sweeps: pd.DataFrame
) -> list[Row]:
    last = iterations.groupby(["n", "reward", "replicate"])["failures"].last().reset_index()
    failed, tried = iterations["failures"], iterations["successes"] + iterations["failures"]
    return [
        *_count("strategic", episodes, "episode budget, Task 1", "lists", episodes["budget_hits"]),
        *_count("strategic", iterations, "episode budget, Task 2", "attempts", failed, tried),
        *_count("strategic", last, "iteration budget", "trainings", last["failures"] > 0),
        *_count("strategic", sweeps, "swap cap", "sweeps", sweeps["capped_lists"] > 0),
    ]
