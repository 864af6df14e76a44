"""A paper's main effect against what was varied: a line, a heat map, or a row for each point."""

import math
import textwrap
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.figure import Figure

from rlsort.analysis.colours import COLOUR, GREY
from rlsort.analysis.style import MARKERS, legend_below, log_scale, panels, save_figure
from rlsort.analysis.verdicts import DECIDED, interval, short
from rlsort.pipeline.job import Job
from rlsort.studies.compare.opening import meaning_in
from rlsort.studies.papers import PAPERS

Series = dict[str, pd.DataFrame]  # By n, and by reward if there are several.
Places = dict[str, dict[str, str]]  # Each point's value on each axis.
MOST_COLUMNS = 12
SHADES = LinearSegmentedColormap.from_list(
    "effect", [COLOUR["not supported"], "white", COLOUR["supported"]]
)


def _wrapped(text: str, width: int) -> str:
    """A mapping gets a line for each of its parts, and a file a line apart from its function."""
    parts = text[1:-1].split(", ") if text.startswith("{") else text.replace(":", ":\n").split("\n")
    lines = [text] if len(text) <= width and not text.startswith("{") else parts
    return "\n".join(textwrap.fill(line, width) for line in lines)


def _series(effects: pd.DataFrame, keys: list[str]) -> Series:
    def name(row: pd.Series[Any]) -> str:
        return ", ".join(f"n = {row[key]}" if key == "n" else row[key] for key in keys)

    return {str(k): rows for k, rows in effects.groupby(effects.apply(name, axis=1), sort=False)}


def _draw(axes: Any, series: Series, place: Any, joined: bool) -> None:
    """`place` gives the rows' positions along the axis that is not the effect."""
    shades = colormaps["viridis"](np.linspace(0, 0.8, len(series)))
    looks = zip(series.items(), shades, cycle(MARKERS), strict=False)
    for index, ((name, rows), colour, marker) in enumerate(looks):
        at = place(rows, index - (len(series) - 1) / 2)
        open_ = ~rows["verdict"].isin(DECIDED)
        x, y = (at, rows["estimate"]) if joined else (rows["estimate"], at)
        (axes.vlines if joined else axes.hlines)(at, rows["low"], rows["high"], color=colour, lw=1)
        axes.plot(x, y, marker + "-" * joined, color=colour, ms=5, label=name or None)
        axes.plot(x[open_], y[open_], marker, color=colour, ms=5, mfc="white")
    (axes.axhline if joined else axes.axvline)(1, color=GREY, linewidth=0.8, linestyle=":")
    axes.plot([], "o", color=GREY, markerfacecolor="white", label="undecided")
    log_scale(axes, "y" if joined else "x", most=7)
    legend_below(axes.figure, axes, 5 if max(map(len, series)) < 12 else 2)


def line(series: Series, axis: str, title: str) -> Figure:
    figure, (axes,) = panels(height=3.6, width=6)
    values = sorted({value for rows in series.values() for value in rows[axis]})
    if is_log := values[0] > 0 and values[-1] >= 30 * values[0]:
        axes.set_xscale("log")
        axes.minorticks_off()
    spread = np.log(values) if is_log else np.array(values, float)

    def place(rows: pd.DataFrame, shift: float) -> pd.Series[float]:
        aside = shift * (np.ptp(spread) or 1) / 80  # So that no interval hides another.
        return pd.Series(rows[axis] * np.exp(aside) if is_log else rows[axis] + aside)

    _draw(axes, {name: rows.sort_values(axis) for name, rows in series.items()}, place, joined=True)
    if len(values) == 1 or np.diff(spread).min() >= np.ptp(spread) / 12:
        axes.set_xticks(values, [f"{value:g}" for value in values])
    axes.set_xlabel("Items to sort, n" if axis == "n" else axis, parse_math=False)
    axes.set_ylabel(textwrap.fill(title, 40), parse_math=False)
    return figure


def dots(series: Series, points: list[str], title: str) -> Figure:
    labels = [textwrap.fill(point, 45) for point in points]
    lines = max(1 + label.count("\n") for label in labels)
    height = 1.3 + len(points) * max(0.1 + 0.15 * lines, 0.12 * len(series))
    figure, (axes,) = panels(height=min(height, 150))

    def place(rows: pd.DataFrame, shift: float) -> pd.Series[float]:
        return rows["point"].map(points.index) + 0.7 * shift / len(series)

    _draw(axes, series, place, joined=False)
    axes.set_yticks(range(len(points)), labels, size=8, parse_math=False)
    axes.set_ylim(len(points) - 0.5, -0.5)
    axes.set_xlabel(textwrap.fill(title, 60), parse_math=False)
    return figure


def heat_map(series: Series, places: Places, ticks: dict[str, list[str]], title: str) -> Figure:
    down, across = sorted(ticks, key=lambda axis: -len(ticks[axis]))
    columns = min(len(series), 2 if len(ticks[across]) <= 3 else 1)
    lines = math.ceil(len(series) / columns)
    labels = {
        axis: [_wrapped(text, 24 if axis == down else 14) for text in ticks[axis]] for axis in ticks
    }
    tall = {axis: max(1 + text.count("\n") for text in labels[axis]) for axis in ticks}
    height = 0.8 + 0.15 * tall[across] + len(ticks[down]) * max(0.45, 0.16 * tall[down])
    width = 3 + columns * max(1.1 * len(ticks[across]), 2.2)
    figure, grid = panels(columns, lines, min(0.2 + lines * height, 150), width, sharey=True)
    furthest = np.exp(max(np.abs(np.log(rows["estimate"])).max() for rows in series.values()))
    scale = LogNorm(1 / max(furthest, 1.5), max(furthest, 1.5))
    for axes, (name, rows) in zip(grid, series.items(), strict=False):
        shown = np.full((len(ticks[down]), len(ticks[across])), np.nan)
        for row in rows.to_dict("records"):
            y, x = (ticks[axis].index(places[row["point"]][axis]) for axis in (down, across))
            shown[y, x] = row["estimate"]
            ends = interval(row["estimate"], row["low"], row["high"]).partition(" ")[2]
            text = short(row["estimate"]) + " ?" * (row["verdict"] not in DECIDED)
            axes.text(x, y, f"{text}\n{ends}".strip(), ha="center", va="center", size=7.5)
        image = axes.imshow(shown, cmap=SHADES, norm=scale, aspect="auto")
        axes.set_xticks(range(shown.shape[1]), labels[across], size=8, parse_math=False)
        axes.set_yticks(range(shown.shape[0]), labels[down], size=8, parse_math=False)
        axes.set_title(name, parse_math=False)
        axes.set_xlabel(across, parse_math=False)
    for axes in grid[len(series) :]:
        axes.set_axis_off()
    for axes in grid[::columns]:
        axes.set_ylabel(down, parse_math=False)
    bar = figure.colorbar(image, ax=grid, aspect=12 * lines)
    log_scale(bar.ax, most=6)
    figure.suptitle(f"{title}. A question mark means undecided.", size=9, parse_math=False)
    return figure


def effects_figure(effects: pd.DataFrame, places: Places, title: str) -> Figure:
    texts = pd.DataFrame(places.values())
    ticks = {str(axis): list(texts[axis].unique()) for axis in texts if texts[axis].nunique() > 1}
    rewards = ["reward"] * ("reward" in effects and effects["reward"].nunique() > 1)
    if not ticks:
        return line(_series(effects, rewards), "n", title)
    series, (axis, *others) = _series(effects, ["n", *rewards]), ticks
    if not others and axis != "seed" and effects[axis].dtype.kind in "if":
        return line(series, axis, title)
    if len(others) == 1 and min(map(len, ticks.values())) <= MOST_COLUMNS:
        return heat_map(series, places, ticks, title)
    return dots(series, list(places), title)


def stage(job: Job, study: str, places: Places) -> None:
    effects = job.read("effects")
    title = f"The {effects['effect'][0]}: {meaning_in(effects, PAPERS[study].effect)}"
    figure = effects_figure(effects, places, title)
    save_figure(figure, *job.outputs("effects"))
