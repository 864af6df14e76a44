"""Figures of the extensions."""

from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure

from rlsort.analysis.colours import COLOUR, GREY, colours
from rlsort.analysis.style import (
    MARKERS,
    legend_below,
    log_scale,
    panels,
    save_figure,
)
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import mean_fewest_swaps

COSTS = {"episodes": "Episodes", "updates": "Steps"}


def race(races: pd.DataFrame, field: str, random: pd.DataFrame) -> Figure:
    """Medians and quartiles. A hollow marker means that some runs met their budget first."""
    figure, row = panels(2)
    for axes, (cost, name) in zip(row, COSTS.items(), strict=True):
        looks = zip(colours(races[field].unique()).values(), cycle(MARKERS))
        for (arm, rows), (colour, marker) in zip(
            races.groupby(field, sort=False), looks, strict=False
        ):
            costs, cut = rows.groupby("n")[cost], ~rows.groupby("n")["reached"].all()
            middle = costs.median()
            axes.plot(middle, color=colour, marker=marker, markersize=5, label=arm)
            axes.plot(middle[cut], marker, color=colour, markersize=6, markerfacecolor="white")
            axes.fill_between(
                middle.index, *(costs.quantile(q) for q in (0.25, 0.75)), fc=(colour, 0.15)
            )
        axes.plot(
            random.groupby("n")[cost].median(), "--", color=COLOUR["random"], label="random lists"
        )
        if not races["reached"].all():
            axes.plot([], "o", color=GREY, markerfacecolor="white", label="some runs censored")
        axes.set(xlabel="Items to sort, n", ylabel=f"{name} to the target level")
        axes.set_xticks(races["n"].unique())
        log_scale(axes)
    legend_below(figure, row[0], 3)
    return figure


def selection(levels: pd.DataFrame) -> Figure:
    rewards, n = levels["reward"].unique(), int(levels["n"].iloc[0])
    levels = levels.assign(
        spent=levels.groupby(["reward", "strategy", "trial"])["episodes"].cumsum()
    )
    figure, grid = panels(2, len(rewards), height=0.5 + 2.5 * len(rewards), sharey=True)
    for reward, by_lists, by_cost in zip(rewards, grid[::2], grid[1::2], strict=True):
        strategies = levels[levels["reward"] == reward].groupby("strategy", sort=False)
        for (strategy, rows), line in zip(strategies, ("-", "--", "-.", ":"), strict=False):
            colour = COLOUR[str(strategy)]
            middle = rows.groupby("lists")[["mean_swaps", "spent"]].median()
            by_lists.plot(middle["mean_swaps"], line, color=colour, label=strategy)
            by_cost.plot(middle["spent"], middle["mean_swaps"], line, color=colour)
        for axes, name in ((by_lists, "Training lists"), (by_cost, "Episodes")):
            axes.axhline(mean_fewest_swaps(n), color=GREY, linewidth=0.8, label="optimum")
            axes.set(title=f"{reward.capitalize()} reward, n = {n}", xlabel=name, xscale="log")
        by_lists.set_ylabel("Mean swaps, ε-greedy")
        log_scale(by_lists, "x")
    log_scale(grid[0])
    legend_below(figure, grid[0], 5)
    return figure


def stage(job: Job) -> None:
    random = job.read("lists").query("lists == 'random'")
    for name, field in (("transfer", "mapping"), ("rewards", "reward"), ("learners", "algorithm")):
        save_figure(race(job.read(name), field, random), *job.outputs(name))
    save_figure(selection(job.read("selection")), *job.outputs("selection"))
