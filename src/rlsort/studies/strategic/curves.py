"""The lists that have passed, by iteration of Task 2."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import LOOKS
from rlsort.analysis.style import legend_below, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves
from rlsort.studies.strategic import published
from rlsort.studies.strategic.names import LABELS
from rlsort.studies.strategic.replicates import passes


def learning_curves(iterations: pd.DataFrame, moves: Moves) -> Figure:
    sizes = sorted(iterations["n"].unique().tolist())
    figure, row = panels(len(sizes), height=3, sharey=True)
    for axes, n in zip(row, sizes, strict=True):
        for reward, (colour, marker) in LOOKS.items():
            paper = np.cumsum(published.SUCCESSES.get((n, reward), ()) if moves == ANY else ())
            passed = passes(iterations, n, reward, "successes", len(paper)).cumsum(axis=1)
            axes.plot(passed.mean(), marker=marker, color=colour, label=LABELS[reward])
            axes.fill_between(passed.columns, passed.min(), passed.max(), fc=(colour, 0.18))
            if moves == ANY:
                axes.plot(range(1, len(paper) + 1), paper, "--", color=colour, label="published")
        axes.set(title=f"n = {n}", xlabel="Iteration")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    row[0].set(ylabel="Lists passed so far", ylim=(0, None))
    legend_below(figure, row[0], 4)
    return figure


def stage(job: Job, moves: Moves) -> None:
    save_figure(learning_curves(job.read("iterations"), moves), *job.outputs("learning_curves"))
