"""Jwo et al. (2020), as a paper to judge."""

from functools import partial

import pandas as pd

from rlsort.analysis.budgets import times_met
from rlsort.analysis.paper import Evidence, MainEffect, Paper
from rlsort.analysis.verdicts import tested_sizes
from rlsort.experiments.transfer.settings import METHODS
from rlsort.schema import Metrics, Row
from rlsort.studies.transfer import published
from rlsort.studies.transfer.claims import CLAIMS, saving
from rlsort.studies.transfer.names import TITLE
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import pair


def evidence(pairs: pd.DataFrame) -> Evidence:
    return Evidence(pairs, tested_sizes(pairs, "trial"))


def budgets(metrics: Metrics) -> list[Row]:
    arms, met = metrics["trials"], partial(times_met, "transfer")
    arms = arms.assign(out=arms["stop_reason"] == "round_budget")
    trials = (
        arms.groupby(["n", "trial"])[["budget_hits", "out", "capped_lists"]].any().reset_index()
    )
    return [
        *met(arms, "episode budget", "RL_Sort calls", arms["budget_hits"], arms["rounds"]),
        *met(trials, "episode budget", "trials", trials["budget_hits"]),
        *met(trials, "round budget", "trials", trials["out"]),
        *met(trials, "swap cap in training", "trials", trials["capped_lists"]),
    ]


TRANSFER_PAPER = Paper(
    study="transfer",
    title=TITLE,
    effect=MainEffect(
        "saving", "episodes without transfer ÷ with it", "Transfer saves episodes", saving
    ),
    claims=CLAIMS,
    evidence=lambda metrics: evidence(pair(metrics["trials"])),
    published=lambda _: evidence(published.rows()),
    numbers=compare_numbers,
    budgets=budgets,
    arms=("method", *METHODS),
)
