"""Figures 2-4 of Lin et al. (2020): the episodes that each list takes."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import LOOKS
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import LABELS


def episodes(every: pd.DataFrame, n: int, moves: Moves) -> Figure:
    figure, (lists, spread) = panels(2, sharey=True, width_ratios=[3, 1])
    at_n = every[every["n"] == n]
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
        if moves == ANY and (n, reward) in published.EPISODES:
            mean = published.EPISODES[n, reward]
            lists.axhline(mean, color=colour, lw=1.2, linestyle="--", label="published mean")
    lists.set(title=f"n = {n}, first replicate", xlabel="Training list", ylabel="Episodes to pass")
    lists.xaxis.set_major_locator(MaxNLocator(integer=True))
    spread.set(title="All replicates", xlabel="Lists")
    log_scale(lists)
    legend_below(figure, lists, 2)
    return figure


def stage(job: Job, n: int, moves: Moves) -> None:
    save_figure(episodes(job.read("episodes"), n, moves), *job.outputs("figure"))
