"""What the target level costs each agent, against n."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import MARKERS, legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.studies.deep.settings import AGENTS, SHIPPED

LABELS = {"episodes": "Episodes", "updates": "Environment steps", "seconds": "Seconds"}


def against_n(axes: Any, summary: pd.DataFrame, cost: str) -> None:
    """Medians and their intervals. A hollow marker means that some runs met their limit."""
    for agent, marker in zip(AGENTS, MARKERS, strict=False):
        rows, colour = summary[summary["agent"] == agent], COLOUR[agent]
        cut = rows[rows["reached"] < rows["trials"]]
        axes.plot(rows["n"], rows[cost], color=colour, marker=marker, markersize=5, label=agent)
        axes.plot(cut["n"], cut[cost], marker, color=colour, markersize=6, markerfacecolor="white")
        axes.fill_between(rows["n"], rows[f"{cost}_low"], rows[f"{cost}_high"], fc=(colour, 0.2))
    if (summary["reached"] < summary["trials"]).any():
        axes.plot([], "o", color=GREY, markerfacecolor="white", label="some runs censored")
    axes.set(xlabel="Items to sort, n", ylabel=f"{LABELS[cost]} to the target level")
    axes.set_xticks(summary["n"].unique())
    log_scale(axes)


def costs(summary: pd.DataFrame, *names: str, **size: float) -> Figure:
    figure, row = panels(len(names), 1, **size)
    for axes, cost in zip(row, names, strict=True):
        against_n(axes, summary, cost)
    legend_below(figure, row[0], 4)
    return figure


def stage(job: Job) -> None:
    shipped = job.read("summary").query(f"variant == '{SHIPPED}'")
    save_figure(costs(shipped, "episodes", width=5.6), *job.outputs("episodes"))
    save_figure(costs(shipped, "updates", "seconds"), *job.outputs("costs"))
