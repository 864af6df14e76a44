"""How often each budget or cap was met. No such run is dropped from any result."""

import pandas as pd

from rlsort.pipeline.job import Row


def _count(study: str, budget: str, unit: str, rows: pd.DataFrame, met: str, of: str) -> list[Row]:
    """`met` and `of` are expressions to sum over the rows at each n."""
    sums = rows.assign(one=1).eval(f"met = {met}\nof = {of}").groupby("n")[["met", "of"]].sum()
    return [
        {"study": study, "budget": budget, "unit": unit, "n": n, "met": int(met), "of": int(of)}
        for n, met, of in sums.itertuples()
    ]


def transfer_budgets(trials: pd.DataFrame) -> list[Row]:
    trials = trials.assign(out=trials["stop_reason"] == "round_budget")
    either = trials.groupby(["n", "trial"])[["budget_hits", "out", "capped_lists"]].sum()
    either = either.reset_index()
    return [
        *_count("transfer", "episode budget", "RL_Sort calls", trials, "budget_hits", "rounds"),
        *_count("transfer", "episode budget", "trials", either, "budget_hits > 0", "one"),
        *_count("transfer", "round budget", "trials", either, "out > 0", "one"),
        *_count("transfer", "swap cap in training", "trials", either, "capped_lists > 0", "one"),
    ]


def evaluation_budgets(evaluation: pd.DataFrame) -> list[Row]:
    return [
        row
        for policy, rows in evaluation.groupby("policy")
        for row in _count(
            "transfer", f"swap cap, {policy} evaluation", "tables", rows, "capped_lists > 0", "one"
        )
    ]


def strategic_budgets(
    episodes: pd.DataFrame, iterations: pd.DataFrame, sweeps: pd.DataFrame
) -> list[Row]:
    last = iterations.groupby(["n", "reward", "replicate"])["failures"].last().reset_index()
    tries = "successes + failures"
    return [
        *_count("strategic", "episode budget, Task 1", "lists", episodes, "budget_hits", "one"),
        *_count("strategic", "episode budget, Task 2", "attempts", iterations, "failures", tries),
        *_count("strategic", "iteration budget", "trainings", last, "failures > 0", "one"),
        *_count("strategic", "swap cap", "sweeps", sweeps, "capped_lists > 0", "one"),
    ]
