"""Figures 1-3 of Jwo et al. (2020), and the learning curves."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch, Rectangle

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.analysis.verdicts import FITTED, PUBLISHED, WRITTEN
from rlsort.learning.table import QTable
from rlsort.learning.transfer import overlays
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import all_lists, all_swaps, label, mean_fewest_swaps
from rlsort.studies.transfer import published
from rlsort.studies.transfer.pairs import pair
from rlsort.studies.transfer.settings import Inheritance
from rlsort.studies.transfer.source import inherit, source_for


def _draw_table(axes: Any, table: QTable, title: str) -> None:
    values, written = table.dense(), table.written()
    for (row, column), value in np.ndenumerate(values):
        shown = written[row, column]
        if shown:
            axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc="#E4E4E4", ec="white"))
        text = f"{value:.3f}" if value else "0"
        colour = "black" if shown else "#999999"
        axes.text(column, row, text, ha="center", va="center", size=7.5, c=colour, in_layout=False)
    axes.set(xlim=(-0.5, values.shape[1] - 0.5), ylim=(23.5, -0.5), title=title)
    axes.set_xticks(range(values.shape[1]), [f"a({i + 1},{j + 1})" for i, j in all_swaps(table.n)])
    axes.set_yticks(range(len(values)), [label(items) for items in all_lists(table.n)])
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=8)
    axes.spines[:].set_visible(False)


def figure_1(source: QTable, target: QTable, mapping: str) -> Figure:
    figure, (left, gap, right) = panels(3, height=4.9, width_ratios=[3, 0.9, 6])
    _draw_table(left, source, "Q_source: n = 3, trained")
    _draw_table(right, target, "Q_target: n = 4, before training")
    gap.set(xlim=(0, 1), ylim=(23.5, -0.5))
    gap.set_axis_off()
    for ranks, source_ranks, _ in overlays(mapping, 4):
        for old, new in zip(source_ranks, ranks, strict=True):
            ends = (2.5, old), (1, new), left.transData, gap.transData
            figure.add_artist(
                ConnectionPatch(*ends, arrowstyle="->", color=COLOUR["transfer"], linewidth=0.8)
            )
    note = "Rows are lists and\ncolumns are swaps.\nShaded entries were\nwritten in training."
    left.text(-0.5, 9, note, va="top", color=GREY)
    return figure


def boxplots(pairs: dict[str, pd.DataFrame], column: str, meaning: str) -> tuple[Figure, Any]:
    """`pairs` has the trials of each reading."""
    figure, (axes,) = panels(height=3.4, width=5.6)
    sizes, series = sorted(pairs[WRITTEN]["n"].unique()), {PUBLISHED: published.rows()} | pairs
    hatches = {PUBLISHED: "///", WRITTEN: "", FITTED: ".."}
    for place, (name, rows) in enumerate(series.items()):
        shift, colour, hatch = 0.27 * (place - (len(series) - 1) / 2), COLOUR[name], hatches[name]
        shown = [n for n in sizes if n in set(rows["n"])]
        if shown:
            axes.boxplot(
                [rows.loc[rows["n"] == n, column] for n in shown],
                positions=[sizes.index(n) + shift for n in shown],
                widths=0.22,
                whis=(0, 100),  # As in the paper.
                patch_artist=True,
                label=name.capitalize(),
                boxprops={"facecolor": (colour, 0.2), "edgecolor": colour, "hatch": hatch},
                medianprops={"color": "black", "linewidth": 1.5},
            )
    axes.axhline(1, color=GREY, linewidth=0.8, linestyle=":", zorder=0)
    axes.set_xticks(range(len(sizes)), sizes)
    axes.set(xlabel="Items to sort, n", ylabel=f"{column}\n({meaning}, nontransfer ÷ transfer)")
    return figure, axes


def figure_2(pairs: dict[str, pd.DataFrame]) -> Figure:
    figure, axes = boxplots(pairs, "Ratio_Tr_Steps", "episodes")
    log_scale(axes)
    legend_below(figure, axes, 3)
    return figure


def figure_3(pairs: dict[str, pd.DataFrame]) -> Figure:
    figure, axes = boxplots(pairs, "Ratio_Br_Capacity", "capacity")
    axes.axhspan(*published.ALIKE, color="#EEEEEE", zorder=-1, label="The paper's “similar”")
    legend_below(figure, axes, 4)
    return figure


def learning_curves(rounds: pd.DataFrame) -> Figure:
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
        axes.axhline(mean_fewest_swaps(n), color=GREY, linestyle=":", label="optimum")
        axes.set(title=f"n = {n}", xlabel="Episodes")
        log_scale(axes)
        axes.set_xscale("log")
        axes.minorticks_off()
    row[0].set_ylabel("Training level (mean swaps)")
    legend_below(figure, row[0], 3)
    return figure


def stage(job: Job, example: Inheritance) -> None:
    source = source_for(example, 0, lambda: job.load_table(trial=0, method="transfer"))
    target = inherit(source, example, 0)
    save_figure(figure_1(source, target, example.source.mapping), *job.outputs("figure1"))
    pairs = {WRITTEN: pair(job.read("trials"))}
    if job.inputs("fitted_trials"):
        pairs[FITTED] = pair(job.read("fitted_trials"))
    save_figure(figure_2(pairs), *job.outputs("figure2"))
    save_figure(figure_3(pairs), *job.outputs("figure3"))
    save_figure(learning_curves(job.read("rounds")), *job.outputs("learning_curves"))
