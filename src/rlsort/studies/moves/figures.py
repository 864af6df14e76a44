"""The map of claims against move sets, and the pair table against its rivals."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import PercentFormatter

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import legend_below, panels, save_figure
from rlsort.pipeline.job import Job
from rlsort.studies.moves.names import LEARNED, PEER, PEER_AT_ITS_BEST
from rlsort.studies.moves.summary import HAND_MADE, rivals

SHADES = {
    "holds": (COLOUR["supported"], 0.35),
    "reversed": (COLOUR["not supported"], 0.55),
    "a gain of under 5%, or a loss": (COLOUR["not supported"], 0.18),
    "undecided": ("white", 1),
}
RIVALS = {
    PEER: ("#999999", "^", "rustworkx"),
    PEER_AT_ITS_BEST: ("black", "s", "rustworkx, best of 100 trials"),
    HAND_MADE: (COLOUR["delayed"], "D", "Best hand-made estimate, same search"),
}


def claims_map(claims: pd.DataFrame) -> Figure:
    sets, sizes = list(claims["moves"].unique()), sorted(claims["n"].unique())
    by_claim = claims.groupby(["statement", "measure"], sort=False)
    height, width = 1.6 + 0.32 * len(sets), 1.2 + 2.2 * max(len(sizes), 3)
    figure, row = panels(by_claim.ngroups, height=height, width=width, sharey=True)
    holds, reverses, negligible, undecided = SHADES.values()
    for axes, ((statement, measure), cells) in zip(row, by_claim, strict=True):
        for cell in cells.to_dict("records"):
            x, y = sizes.index(cell["n"]), sets.index(cell["moves"])
            refuted = reverses if cell["reversed"] else negligible
            shade = {"supported": holds, "not supported": refuted}.get(cell["verdict"], undecided)
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=shade, ec="#CCCCCC", lw=0.6))
            digits = 3 if cell["effect"] < 0.1 else 2
            text = f"{cell['effect']:.{digits}f}" + "*" * bool(cell["met_a_cap"])
            axes.text(x, y, text, ha="center", va="center", size=8.5)
        axes.set(xlim=(-0.5, len(sizes) - 0.5), ylim=(len(sets) - 0.5, -0.5), xlabel=measure)
        axes.set_title(str(statement).replace("reward ", "reward\n").replace(" saves", "\nsaves"))
        axes.set_xticks(range(len(sizes)), [f"n = {n}" for n in sizes])
        axes.set_yticks(range(len(sets)), sets)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    keys = [Patch(fc=shade, ec="#CCCCCC", label=name) for name, shade in SHADES.items()]
    keys.append(Patch(fc="none", label="* some runs met a cap"))
    figure.legend(handles=keys, loc="outside lower center", ncols=5, columnspacing=1)
    return figure


def against_rivals(solvers: pd.DataFrame) -> Figure:
    problems, each = list(solvers["problem"].unique()), rivals(solvers)
    figure, (axes,) = panels(height=1.3 + 0.3 * len(problems))
    ours = each["mean_swaps"].xs(LEARNED, level="solver")
    for index, (solver, (colour, marker, label)) in enumerate(RIVALS.items()):
        if len(theirs := each[each.index.isin([solver], level="solver")].droplevel("solver")):
            share = theirs[["extra_swaps", "low", "high"]].div(ours[theirs.index], axis=0)
            places = [problems.index(name) + 0.22 * (index - 1) for name in theirs.index]
            axes.hlines(places, share["low"], share["high"], color=colour, linewidth=1)
            axes.plot(share["extra_swaps"], places, marker, color=colour, label=label)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_yticks(range(len(problems)), problems, parse_math=False)
    axes.set(ylim=(len(problems) - 0.5, -0.5), xlabel="Moves beyond what the pair table takes")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend_below(figure, axes, 3)
    return figure


def stage(job: Job) -> None:
    save_figure(claims_map(job.read("claims")), *job.outputs("claims"))
    save_figure(against_rivals(job.read("solvers")), *job.outputs("solvers"))
