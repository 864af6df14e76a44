"""Each point's ratio to the baseline, with its interval."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from rlsort.analysis.colours import GREY, colours
from rlsort.analysis.style import MARKERS, legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job


def ratios(summary: pd.DataFrame) -> Figure:
    """A column for each n, and a row for each of the first two measures."""
    points, arms = list(summary["point"].unique()), list(summary["arm"].unique())
    sizes, measures = sorted(summary["n"].unique()), summary["measure"].unique()[:2]
    height = 0.3 + len(measures) * (0.9 + 0.33 * len(points))
    figure, grid = panels(
        len(sizes), len(measures), height, 3 + 1.7 * max(len(sizes), 2), sharey=True
    )
    for axes, (measure, n) in zip(grid, ((m, n) for m in measures for n in sizes), strict=True):
        shown = summary[(summary["measure"] == measure) & (summary["n"] == n)]
        for index, arm in enumerate(arms):
            rows, marker = shown[shown["arm"] == arm], MARKERS[index % len(MARKERS)]
            colour = colours(arms)[arm] if arm else "black"
            shift = 0.6 / len(arms) * (index - (len(arms) - 1) / 2)
            places = rows["point"].map(points.index) + shift
            axes.hlines(places, rows["low"], rows["high"], color=colour, linewidth=1.2)
            axes.plot(rows["ratio"], places, marker, color=colour, label=arm or None)
            capped = rows["met_a_cap"] > 0
            axes.plot(rows["ratio"][capped], places[capped], marker, c=colour, mfc="white")
        axes.axvline(1, color=GREY, linewidth=0.8, linestyle=":")
        axes.set(title=f"n = {n}", xlabel=f"{measure.replace('_', ' ').capitalize()} ÷ baseline")
        log_scale(axes, "x", most=4)
    labels = [textwrap.fill(point, 40) for point in points]
    for first in grid[:: len(sizes)]:
        first.set_yticks(range(len(points)), labels, size=8, parse_math=False)
    grid[0].set_ylim(len(points) - 0.5, -0.5)
    grid[0].plot([], "o", color=GREY, markerfacecolor="white", label="some runs met a cap")
    legend_below(figure, grid[0], 3)
    return figure


def stage(job: Job) -> None:
    save_figure(ratios(job.read("summary")), *job.outputs("ratios"))
