"""results/extensions/report.html."""

from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.verdicts import interval, short
from rlsort.pipeline.job import Job

TEMPLATE = Path(__file__).with_name("report.html.j2")


def gain_text(line: dict[Any, Any]) -> str:
    gain = interval(line["gain"], line["low"], line["high"])
    return {"estimate": gain, "unknown": "unknown"}.get(line["bound"], f"{line['bound']} {gain}")


def gain_table(gains: pd.DataFrame, comparison: str) -> pd.DataFrame:
    rows = []
    for (n, arm), found in gains[gains["comparison"] == comparison].groupby(
        ["n", "arm"], sort=False
    ):
        first = found.iloc[0]
        row = {"n": n, comparison.capitalize(): arm}
        row["Reached the level"] = f"{first['reached']} of {first['trials']}"
        row["Episode budget met"] = first["budget_hits"]
        for line in found.to_dict("records"):
            cost = {"episodes": "episodes", "updates": "steps"}[line["cost"]]
            gain = gain_text(line)
            if not line["with_source_chain"]:
                row[f"Median {cost}"], row[f"Gain in {cost}"] = short(line["median"]), gain
            elif comparison == "mapping":
                row[f"Gain in {cost}, chain counted"] = gain
        rows.append(row)
    return pd.DataFrame(rows)


def level(line: dict[Any, Any]) -> str:
    return interval(line["mean_swaps"], line["low"], line["high"])


def choice_tables(choices: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The level by number of lists, and what the stopping rule does."""
    levels, stops = [], []
    for (reward, strategy), found in choices.groupby(["reward", "strategy"], sort=False):
        *counts, rule = found.to_dict("records")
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
        gain_text=gain_text,
        gain_tables={name: gain_table(gains, name) for name in gains["comparison"].unique()},
        optimal=job.read("optimal_policies"),
        cycle_types=job.read("cycle_types"),
        abstraction=abstraction.assign(passed=close & (abstraction["capped_lists"] == 0)),
        selection=job.read("selection"),
        choice_tables=choice_tables(choices),
        provenance=job.versions(),
    )
