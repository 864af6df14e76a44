"""The specification curves."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import COLOUR
from rlsort.analysis.style import log_scale, panels, save_figure
from rlsort.analysis.verdicts import Claim
from rlsort.pipeline.job import Job
from rlsort.studies.strategic.claims import CLAIMS as STRATEGIC
from rlsort.studies.transfer.claims import CLAIMS as TRANSFER
from rlsort.variants.variant import DEFAULT

LOOKS = {
    verdict: (COLOUR[verdict], marker)
    for verdict, marker in (("supported", "o"), ("inconclusive", "s"), ("not supported", "X"))
}


def specification_curves(judged: pd.DataFrame, claims: tuple[Claim, ...]) -> Figure:
    """A panel per claim, with the readings in order of their effect."""
    lines = (len(claims) + 1) // 2
    height = lines * (1.1 + 0.135 * judged.groupby("claim").size().max())
    figure, grid = panels(2, lines, height=height, width=9)
    figure.set_layout_engine("constrained", h_pad=0.1)
    for axes, claim in zip(grid, claims, strict=False):
        rows = judged[judged["claim"] == claim.name].dropna(subset="effect").sort_values("effect")
        rows = rows.reset_index(drop=True)
        for verdict, (colour, marker) in LOOKS.items():
            shown = rows[rows["verdict"] == verdict]
            axes.hlines(shown.index, shown["low"], shown["high"], color=colour, linewidth=1)
            axes.plot(shown["effect"], shown.index, marker, color=colour)
        for limit in (
            edge for edge in claim.region if np.isfinite(edge) and (edge or not claim.ratio)
        ):
            axes.axvline(limit, color="black", linewidth=0.7, linestyle=":")
        for row in rows.index[rows["reading"] == DEFAULT]:
            axes.axhspan(row - 0.5, row + 0.5, color="#EEEEEE", zorder=0)
        axes.set_yticks(rows.index, rows["reading"], size=7.5)
        axes.set_title(textwrap.fill(claim.statement, 48), size=9)
        axes.set_xlabel(textwrap.fill(claim.measure, 48) if len(rows) else "not tested")
        axes.set_ylim(-0.7, max(len(rows), 1) - 0.3)
        if claim.ratio and len(rows):
            log_scale(axes, "x")
        else:
            axes.xaxis.set_major_locator(MaxNLocator(5))
    for axes in grid[len(claims) :]:
        axes.set_axis_off()
    keys = [Line2D([], [], color=c, marker=m, label=verdict) for verdict, (c, m) in LOOKS.items()]
    figure.legend(handles=keys, loc="outside upper center", ncols=3)
    return figure


def stage(job: Job) -> None:
    judged = job.read("claims")
    for study, every in (("transfer", TRANSFER), ("strategic", STRATEGIC)):
        claims = tuple(claim for claim in every if claim.testable and claim.rests_on != "ablation")
        save_figure(
            specification_curves(judged[judged["study"] == study], claims), *job.outputs(study)
        )
