"""Figures 5-7 of Lin et al. (2020): the swaps in each sweep."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import COLOUR, LOOKS
from rlsort.analysis.style import legend_below, log_scale, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import LABELS
from rlsort.studies.strategic.replicates import FILES, Replicates


def sweeps(runs: Replicates, n: int) -> Figure:
    figure, row = panels(2, height=3.5)
    at_n = runs.sweeps[runs.sweeps["n"] == n]
    for axes, (column, title) in zip(
        row, (("max", "(a) Maximum"), ("mean", "(b) Average")), strict=True
    ):
        for method, (colour, marker) in (LOOKS | {"quicksort": (COLOUR["quicksort"], "")}).items():
            if method in LOOKS:
                swaps = at_n[at_n["reward"] == method].groupby("sweep")[f"{column}_swaps"]
                middle = swaps.median()
                axes.plot(
                    middle,
                    marker=marker,
                    ms=2.5,
                    lw=1,
                    color=colour,
                    label=LABELS[method]
                    + " (at least: lists were capped)" * bool(runs.capped(n, method)),
                )
                axes.fill_between(middle.index, swaps.min(), swaps.max(), fc=(colour, 0.18))
            elif runs.any_swap:
                exact = runs.baseline(n, method, "comparisons")[column]
                axes.axhline(exact, color=colour, linewidth=1, label="Quicksort (comparisons)")
            if runs.any_swap and (n, method) in published.SORTING:
                value = published.SORTING[n, method][column]
                axes.axhline(value, color=colour, linestyle="--", linewidth=1.4, label="published")
        axes.set(title=f"{title}, n = {n}", xlabel="Sweep of all n! lists", ylabel="Swaps per list")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    log_scale(row[0])
    row[1].set_ylim(bottom=0)
    legend_below(figure, row[0], 3)
    return figure


def stage(job: Job, n: int) -> None:
    save_figure(sweeps(Replicates(*map(job.read, FILES)), n), *job.outputs("figure"))
