"""One figure for all claims: each effect as published, as written and as fitted."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.readings import FITTED, PUBLISHED, WRITTEN
from rlsort.analysis.style import save_figure
from rlsort.analysis.verdicts import NOT_TESTED
from rlsort.pipeline.job import Job
from rlsort.studies.strategic.names import TITLE as STRATEGIC
from rlsort.studies.transfer.names import TITLE as TRANSFER

LOOKS = {PUBLISHED: (0.27, "D"), WRITTEN: (0, "o"), FITTED: (-0.27, "s")}  # Height and marker.
VERDICTS = {WRITTEN: "verdict", FITTED: "fitted_verdict"}
BAND = (COLOUR["supported"], 0.14)


def shown_part(claim: Any, effects: pd.DataFrame) -> str:
    """One part for every reading: of those that decide, the one that best shows both verdicts."""

    def agreeing(part: str) -> int:
        rows = effects[effects["part"] == part].to_dict("records")
        return sum(
            (row["above"] < row["effect"] < row["below"]) == (claim[column] == "supported")
            for row in rows
            if (column := VERDICTS.get(row["reading"]))
        )

    return str(max(claim["part"], claim["fitted_part"], key=agreeing))


def draw_effects(axes: Any, effects: pd.DataFrame) -> None:
    above, below, ratio = effects.iloc[0][["above", "below", "ratio"]]
    for row in effects.to_dict("records"):
        (height, marker), colour = LOOKS[row["reading"]], COLOUR[row["reading"]]
        axes.plot([row["low"], row["high"]], [height] * 2, color=colour, linewidth=1.3)
        axes.plot(row["effect"], height, marker, color=colour, markersize=3.8)
    limits = [edge for edge in (above, below) if np.isfinite(edge) and (edge or not ratio)]
    seen = np.append(effects[["effect", "low", "high"]].to_numpy(), limits)
    first, last = np.nanmin(seen), np.nanmax(seen)
    room = 0.15 * (last - first) or 0.1
    axes.axvspan(max(above, first - room), min(below, last + room), fc=BAND, lw=0, zorder=0)
    axes.set_xlim(first - room, last + room)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))


def forest(claims: pd.DataFrame, effects: pd.DataFrame) -> Figure:
    """Each claim has a scale of its own, since they measure different things."""
    claims = claims[claims["test"] != ""]
    readings = [r for r in VERDICTS if r == WRITTEN or r in set(effects["reading"])]
    lines: list[Any] = []
    for study, title in (("transfer", TRANSFER), ("strategic", STRATEGIC)):
        lines += [title, *claims[claims["study"] == study].to_dict("records")]
    figure = Figure(figsize=(8.2, 9.4))
    rows = figure.subplots(len(lines), squeeze=False).flat
    figure.subplots_adjust(left=0.485, right=0.75, top=0.965, bottom=0.025, hspace=0.85)
    for axes, line in zip(rows, lines, strict=True):

        def write(x: float, y: float, text: str, axes: Any = axes, **look: Any) -> None:
            axes.text(x, y, text, transform=axes.transAxes, va="center", **look)

        axes.set(ylim=(-0.5, 0.5), yticks=[])
        axes.spines["left"].set_visible(False)
        axes.tick_params(labelsize=7, length=2, pad=1.5, colors=GREY)
        if isinstance(line, str):
            axes.set_axis_off()
            write(-1.81, 0.1, line, size=10, weight="bold")
            for column, reading in enumerate(readings):
                write(1.07 + 0.44 * column, 0.1, reading.capitalize(), size=8.5, weight="bold")
            continue
        own = effects[effects["claim"] == line["claim"]].fillna({"below": np.inf})
        part = shown_part(line, own)
        write(-1.81, 0.62, "or: " * bool(line["restates"]) + line["statement"], size=8.2)
        measure = textwrap.shorten(", ".join(filter(None, [line["measure"], part])), 84)
        write(-1.81, 0.05, measure, size=7, color=GREY)
        for column, reading in enumerate(readings):
            verdict = line[VERDICTS[reading]]
            write(1.07 + 0.44 * column, 0.4, verdict, size=8.2, color=COLOUR.get(verdict, GREY))
        write(1.07, -0.2, "fragile" * bool(line["fragile"]), size=7.5, style="italic")
        if line["verdict"] == NOT_TESTED:
            axes.set_axis_off()
        else:
            draw_effects(axes, own[own["part"] == part])
    keys: list[Any] = [
        Line2D([], [], color=COLOUR[reading], marker=LOOKS[reading][1], label=reading.capitalize())
        for reading in effects["reading"].unique()
    ]
    keys.append(Patch(fc=BAND, label="Where the claim holds"))
    figure.legend(handles=keys, loc="upper center", ncols=4)
    return figure


def stage(job: Job) -> None:
    save_figure(forest(job.read("claims"), job.read("effects")), *job.outputs("forest"))
