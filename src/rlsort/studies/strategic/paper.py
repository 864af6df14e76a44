"""Lin et al. (2020), as a paper to judge."""

from collections.abc import Mapping
from functools import partial

from rlsort.analysis.budgets import times_met
from rlsort.analysis.paper import Evidence, MainEffect, Paper
from rlsort.analysis.verdicts import tested_sizes
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.schema import Metrics, Row
from rlsort.studies.strategic.claims import CLAIMS, advantage
from rlsort.studies.strategic.names import TITLE
from rlsort.studies.strategic.numbers import compare_numbers
from rlsort.studies.strategic.replicates import FILES, Replicates, published_replicates
from rlsort.studies.strategic.settings import CELLS, CONTROLS


def cell_metrics(cells: Mapping[str, Metrics]) -> Metrics:
    """The ablation's metrics, under the names by which `evidence` finds them beside the rest."""
    return {f"{cell}.{file}": rows for cell, own in cells.items() for file, rows in own.items()}


def evidence(metrics: Metrics) -> Evidence:
    runs = Replicates(*(metrics[file] for file in FILES))
    runs.cells = {
        cell: runs.with_task_2(metrics[f"{cell}.iterations"], metrics[f"{cell}.sweeps"])
        for cell in (*CELLS, *CONTROLS.values())
        if f"{cell}.sweeps" in metrics
    }
    return Evidence(runs, tested_sizes(runs.iterations, "replicate"))


def published(metrics: Metrics) -> Evidence:
    """Their one run gives each effect, and no interval."""
    baselines = metrics["baselines"]
    return Evidence(published_replicates(baselines), set(baselines["n"]))


def budgets(metrics: Metrics) -> list[Row]:
    episodes, iterations, sweeps = (metrics[file] for file in ("episodes", "iterations", "sweeps"))
    last = iterations.groupby(["n", "reward", "replicate"])["failures"].last().reset_index()
    failed, tried = iterations["failures"], iterations["successes"] + iterations["failures"]
    met = partial(times_met, "strategic")
    return [
        *met(episodes, "episode budget, Task 1", "lists", episodes["budget_hits"]),
        *met(iterations, "episode budget, Task 2", "attempts", failed, tried),
        *met(last, "iteration budget", "trainings", last["failures"] > 0),
        *met(sweeps, "swap cap", "sweeps", sweeps["capped_lists"] > 0),
    ]


STRATEGIC_PAPER = Paper(
    study="strategic",
    title=TITLE,
    effect=MainEffect(
        "advantage", "Task 1's episodes, delayed ÷ immediate", CLAIMS[0].statement, advantage
    ),
    claims=CLAIMS,
    evidence=evidence,
    published=published,
    numbers=lambda runs, _bootstrap: compare_numbers(runs),
    budgets=budgets,
    arms=("reward", *REWARDS),
)
