"""results/extensions/report.html."""

from pathlib import Path

import pandas as pd

from rlsort.analysis.page import write_page
from rlsort.analysis.verdicts import interval, short
from rlsort.pipeline.job import Job

TEMPLATE = Path(__file__).with_name("report.html.j2")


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
            gain = interval(line["gain"], line["low"], line["high"])
            gain = {"estimate": gain, "unknown": "unknown"}.get(line["bound"], f"{line['bound']} {gain}")  # fmt: skip
            if not line["with_source_chain"]:
                row[f"Median {cost}"], row[f"Gain in {cost}"] = short(line["median"]), gain
            elif comparison == "mapping":
                row[f"Gain in {cost}, chain counted"] = gain
        rows.append(row)
    return pd.DataFrame(rows)


def choice_table(choices: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (reward, strategy), found in choices.groupby(["reward", "strategy"], sort=False):
        row = {"Reward": reward, "Lists chosen": strategy}
        for line in found.to_dict("records"):
            level = interval(line["mean_swaps"], line["low"], line["high"])
            if line["point"] != "rule":
                row[f"{line['point']} lists"], everything = level, line["episodes"]
            else:
                row["Rule stops at"], row["Swaps there"] = f"{line['lists']:g} lists", level
                row["Share of the episodes"] = f"{line['episodes'] / everything:.0%}"
                row["Rule never met"] = line["rule_never_met"]
        rows.append(row)
    return pd.DataFrame(rows)


def stage(job: Job) -> None:
    gains, choices = job.read("gains"), job.read("choices")
    abstraction = job.read("abstraction")
    close = abstraction["mean_swaps"] <= 1.01 * abstraction["optimal_swaps"]
    write_page(
        job,
        TEMPLATE,
        gains=gains,
        gain_tables={name: gain_table(gains, name) for name in gains["comparison"].unique()},
        optimal=job.read("optimal_policies"),
        cycle_types=job.read("cycle_types"),
        abstraction=abstraction.assign(passed=close & (abstraction["capped_lists"] == 0)),
        selection=job.read("selection"),
        choices=choices,
        choice_table=choice_table(choices),
    )
