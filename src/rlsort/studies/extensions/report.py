"""results/extensions/report.html."""

from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.gain import gain_text
from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.verdicts import interval, short
from rlsort.pipeline.job import Job

TEMPLATE = Path(__file__).with_name("report.html.j2")


def headline(line: dict[Any, Any]) -> str:
    """The gain against whichever baseline is stronger."""
    stronger = "random_" if line["random_gain"] < line["gain"] else ""
    return f"{gain_text(line, stronger)} against {'random' if stronger else 'worst-first'} lists"


def gain_table(gains: pd.DataFrame, comparison: str) -> pd.DataFrame:
    rows, chained = [], comparison in ("mapping", "on_random_lists")
    for (n, arm), costs in gains[gains["comparison"] == comparison].groupby(
        ["n", "arm"], sort=False
    ):
        lines = {(r["cost"], r["with_source_chain"]): r for r in costs.to_dict("records")}
        own, whole, steps = (
            lines["episodes", False],
            lines["episodes", True],
            lines["swaps", True],
        )
        rows.append(
            {"n": n, "Arm": arm, "Level before training": short(own["level_before"])}
            | {"Reached the target level": f"{own['reached']} of {own['trials']}"}
            | {"Episode budget met": own["budget_hits"], "Median episodes": short(own["median"])}
            | ({"With the source chain": short(whole["median"])} if chained else {})
            | {"Gain over worst-first": gain_text(whole)}
            | {"Gain over random lists": gain_text(whole, "random_")}
            | {"The same in swaps": gain_text(steps, "random_")}
        )
    return pd.DataFrame(rows)


def level(line: dict[Any, Any]) -> str:
    return interval(line["mean_swaps"], line["low"], line["high"])


def choice_tables(choices: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The level by number of lists, and what the stopping rule does."""
    levels, stops = [], []
    for (reward, strategy), points in choices.groupby(["reward", "strategy"], sort=False):
        *counts, rule = points.to_dict("records")
        key, spent = {"Reward": reward, "Lists chosen": strategy}, counts[-1]["episodes"]
        cells = {f"{line['point']} lists": level(line) for line in counts}
        levels.append(key | cells | {"Episodes in all": short(spent)})
        stops.append(
            key
            | {"Median lists": short(rule["lists"]), "Mean swaps": level(rule)}
            | {"Share of the episodes": f"{rule['episodes'] / spent:.0%}"}
            | {"Trials that never met it": rule["rule_never_met"]}
        )
    return pd.DataFrame(levels), pd.DataFrame(stops)


def stage(job: Job, shown: Shown) -> None:
    gains, choices = job.read("gains"), job.read("choices")
    abstraction = job.read("abstraction")
    close = abstraction["mean_swaps"] <= 1.01 * abstraction["optimal_swaps"]
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        figures=images(job.inputs("figures")),
        gains=gains,
        headline=headline,
        gain_tables={name: gain_table(gains, name) for name in gains["comparison"].unique()},
        optimal=job.read("optimal_policies"),
        cycle_types=job.read("cycle_types"),
        abstraction=abstraction.assign(passed=close & (abstraction["capped_lists"] == 0)),
        selection=job.read("selection"),
        choice_tables=choice_tables(choices),
        provenance=job.versions(),
    )
