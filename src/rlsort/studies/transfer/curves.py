"""The learning curves of both arms."""

import pandas as pd
from matplotlib.figure import Figure

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.problem.moves import Moves
from rlsort.problem.optimum import mean_optimum
from rlsort.studies.transfer import published


def learning_curves(rounds: pd.DataFrame, moves: Moves) -> Figure:
    rounds = rounds.assign(spent=rounds.groupby(["n", "trial", "method"])["episodes"].cumsum())
    figure, row = panels(rounds["n"].nunique(), height=2.9)
    for axes, n in zip(row, rounds["n"].unique(), strict=True):
        for method, line in (("nontransfer", "--"), ("transfer", "-")):
            colour = COLOUR[method]
            arm = rounds[(rounds["n"] == n) & (rounds["method"] == method)]
            curves = arm.pivot(index="round", columns="trial", values=["spent", "training_level"])
            single = (curves[c].iloc[:, : published.TRIALS] for c in ("spent", "training_level"))
            axes.plot(*single, color=colour, lw=0.5, alpha=0.25)
            # A trial that has stopped keeps its last values, so that the median covers all trials.
            spent, level = (curves[c].ffill().median(axis=1) for c in ("spent", "training_level"))
            axes.plot(spent, level, line, color=colour, lw=2, zorder=3, label=f"{method}, median")
        axes.axhline(mean_optimum(moves, int(n)), color=GREY, linestyle=":", label="optimum")
        axes.set(title=f"n = {n}", xlabel="Episodes")
        log_scale(axes)
        axes.set_xscale("log")
        axes.minorticks_off()
    row[0].set_ylabel("Training level (mean swaps)")
    legend_below(figure, row[0], 3)
    return figure


def stage(job: Job, moves: Moves) -> None:
    save_figure(learning_curves(job.read("rounds"), moves), *job.outputs("learning_curves"))
