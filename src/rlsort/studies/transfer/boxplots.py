"""Figures 2 and 3 of Jwo et al. (2020)."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.readings import FITTED, PUBLISHED, WRITTEN
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.problem.moves import Moves
from rlsort.studies.readings import read_readings
from rlsort.studies.transfer import published
from rlsort.studies.transfer.pairs import pair


def boxplots(pairs: dict[str, pd.DataFrame], column: str, meaning: str) -> tuple[Figure, Any]:
    """`pairs` has the published rows, and the trials of each reading."""
    figure, (axes,) = panels(height=3.4, width=5.6)
    sizes, series = sorted(pairs[WRITTEN]["n"].unique()), {k: v for k, v in pairs.items() if len(v)}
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


def stage(job: Job, moves: Moves) -> None:
    pairs = {reading: pair(own["trials"]) for reading, own in read_readings(job, "trials").items()}
    pairs = {PUBLISHED: published.rows(moves)} | pairs
    save_figure(figure_2(pairs), *job.outputs("figure2"))
    save_figure(figure_3(pairs), *job.outputs("figure3"))
