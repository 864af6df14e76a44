"""Figures 1-7 of Lin et al. (2020), and the learning curves."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import COLOUR
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.studies.strategic import published
from rlsort.studies.strategic.flowchart import flowchart
from rlsort.studies.strategic.names import LABELS, episodes_figure, sweeps_figure
from rlsort.studies.strategic.runs import FILES, Runs, passes
from rlsort.studies.strategic.settings import Procedure

LOOKS = {"delayed": (COLOUR["delayed"], "s"), "immediate": (COLOUR["immediate"], "o")}


def episodes(runs: Runs, n: int) -> Figure:
    """Figures 2-4."""
    figure, (lists, spread) = panels(2, sharey=True, width_ratios=[3, 1])
    at_n = runs.episodes[runs.episodes["n"] == n]
    bins = np.geomspace(at_n["episodes"].min() * 0.95, at_n["episodes"].max() * 1.05, 30)
    for reward, (colour, marker) in LOOKS.items():
        rows = at_n[at_n["reward"] == reward]
        first = rows[rows["replicate"] == 0]
        lists.plot(first["position"], first["episodes"], marker, c=colour, label=LABELS[reward])
        spread.hist(
            rows["episodes"], bins, orientation="horizontal", histtype="stepfilled",
            facecolor=(colour, 0.35), edgecolor=colour,
        )  # fmt: skip
        lists.axhline(rows["episodes"].mean(), color=colour, lw=1, label="mean of all replicates")
        if (n, reward) in published.EPISODES:
            mean = published.EPISODES[n, reward]
            lists.axhline(mean, color=colour, lw=1.2, linestyle="--", label="published mean")
    lists.set(title=f"n = {n}, first replicate", xlabel="Training list", ylabel="Episodes to pass")
    lists.xaxis.set_major_locator(MaxNLocator(integer=True))
    spread.set(title="All replicates", xlabel="Lists")
    log_scale(lists)
    legend_below(figure, lists, 2)
    return figure


def sweeps(runs: Runs, n: int) -> Figure:
    """Figures 5-7."""
    figure, row = panels(2, height=3.5)
    at_n = runs.sweeps[runs.sweeps["n"] == n]
    for axes, (column, title) in zip(
        row, (("max", "(a) Maximum"), ("mean", "(b) Average")), strict=True
    ):
        for method, (colour, marker) in (LOOKS | {"quicksort": (COLOUR["quicksort"], "")}).items():
            if method in LOOKS:
                found = at_n[at_n["reward"] == method].groupby("sweep")[f"{column}_swaps"]
                middle = found.median()
                axes.plot(
                    middle,
                    marker=marker,
                    ms=2.5,
                    lw=1,
                    color=colour,
                    label=LABELS[method]
                    + " (at least: lists were capped)" * bool(runs.capped(n, method)),
                )
                axes.fill_between(middle.index, found.min(), found.max(), fc=(colour, 0.18))
            else:
                exact = runs.baseline(n, method, "comparisons")[column]
                axes.axhline(exact, color=colour, linewidth=1, label="Quicksort (comparisons)")
            if (n, method) in published.SORTING:
                value = published.SORTING[n, method][column]
                axes.axhline(value, color=colour, linestyle="--", linewidth=1.4, label="published")
        axes.set(title=f"{title}, n = {n}", xlabel="Sweep of all n! lists", ylabel="Swaps per list")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    log_scale(row[0])
    row[1].set_ylim(bottom=0)
    legend_below(figure, row[0], 3)
    return figure


def learning_curves(runs: Runs) -> Figure:
    figure, row = panels(len(runs.sizes), height=3, sharey=True)
    for axes, n in zip(row, runs.sizes, strict=True):
        for reward, (colour, marker) in LOOKS.items():
            paper = np.cumsum(published.SUCCESSES.get((n, reward), ()))
            passed = passes(runs.iterations, n, reward, "successes", len(paper)).cumsum(axis=1)
            axes.plot(passed.mean(), marker=marker, color=colour, label=LABELS[reward])
            axes.fill_between(passed.columns, passed.min(), passed.max(), fc=(colour, 0.18))
            axes.plot(range(1, len(paper) + 1), paper, "--", color=colour, label="published")
        axes.set(title=f"n = {n}", xlabel="Iteration")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    row[0].set(ylabel="Lists passed so far", ylim=(0, None))
    legend_below(figure, row[0], 4)
    return figure


def stage(job: Job, procedure: Procedure) -> None:
    runs = Runs(*map(job.read, FILES))
    save_figure(flowchart(procedure), *job.outputs("figure1"))
    for n in runs.sizes:
        save_figure(episodes(runs, n), *job.outputs(episodes_figure(n)))
        save_figure(sweeps(runs, n), *job.outputs(sweeps_figure(n)))
    save_figure(learning_curves(runs), *job.outputs("learning_curves"))
