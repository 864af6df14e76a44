"""Figure 1 of Jwo et al. (2020): a transfer from 3 items to 4."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch, Rectangle

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import panels, save_figure
from rlsort.experiments.run import Run
from rlsort.experiments.transfer.settings import Inheritance
from rlsort.experiments.transfer.source import inherit, source_for
from rlsort.learning.overlays import overlays
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import all_lists, all_swaps, label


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


def stage(job: Job, example: Inheritance, seed: int) -> None:
    heir = Run("transfer", seed, n=4, number=0)
    source = source_for(example, heir, lambda: job.load_table(trial=0, method="transfer"))
    target = inherit(source, example, heir)
    save_figure(figure_1(source, target, example.source.mapping), *job.outputs("figure1"))
