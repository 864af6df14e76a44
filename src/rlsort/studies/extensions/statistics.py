"""Gains with their intervals, and what each way of choosing lists achieves."""

from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import Array
from rlsort.schema import Row, Schema
from rlsort.studies.extensions.settings import RACES, Enough, Runner

FILES = {"mapping": "transfer", "reward": "rewards", "algorithm": "learners", "states": "states"}
COUNTS = (5, 20, 40, 80)
GAINS: Schema = {
    **{"comparison": str, "n": int, "arm": str},
    **dict.fromkeys(("trials", "reached", "budget_hits", "source_reached"), int),
    **{"cost": str, "with_source_chain": bool},
    **dict.fromkeys(("median", "gain", "low", "high"), float),
    "bound": str,
}
CHOICES: Schema = {
    **dict.fromkeys(("reward", "strategy", "point"), str),
    **dict.fromkeys(("lists", "episodes", "mean_swaps", "low", "high"), float),
    "rule_never_met": int,
}


def _ratio_of_medians(scratch: Array, arm: Array, axis: int = -1) -> Any:
    return np.median(scratch, axis) / np.median(arm, axis)


def censored(costs: "pd.Series[int]", reached: "pd.Series[bool]") -> bool:
    """Could the runs that never reached the level have moved the median, had they gone on?"""
    return bool(np.median(np.where(reached, costs, np.inf)) > costs.median())


def gain(scratch: pd.DataFrame, arm: pd.DataFrame, cost: str, chain: bool, boot: Bootstrap) -> Row:
    """How many times cheaper than scratch the arm is. Both have a row per trial, in order."""
    costs = arm[cost] + chain * arm[f"source_{cost}"]
    found, low, high = boot.paired(_ratio_of_medians, scratch[cost].to_numpy(), costs.to_numpy())
    cut = censored(scratch[cost], scratch["reached"]), censored(costs, arm["reached"])
    bound = {(True, False): "at least", (False, True): "at most", (True, True): "unknown"}
    return {
        **{"cost": cost, "with_source_chain": chain, "median": costs.median()},
        **{"gain": found, "low": low, "high": high},
        "bound": bound.get(cut, "estimate"),
    }


def gains(field: str, races: pd.DataFrame, bootstrap: Bootstrap) -> list[Row]:
    rows = []
    for n, at_n in races.groupby("n"):
        arms = [arm for _, arm in at_n.groupby(field, sort=False)]
        for arm in arms:
            key = {"comparison": field, "n": n, "arm": arm[field].iloc[0], "trials": len(arm)}
            caps = {"reached": arm["reached"].sum(), "budget_hits": arm["budget_hits"].sum()}
            caps["source_reached"] = arm["source_reached"].sum()
            for cost in ("episodes", "updates"):
                for chain in (False, True):
                    rows.append(key | caps | gain(arms[0], arm, cost, chain, bootstrap))
    return rows


def enough_lists(levels: Array, rule: Enough) -> int | None:
    """How many lists the rule asks for, looking only at the levels up to that point."""
    for count in range(2 * rule.stretch, len(levels) + 1):
        before, latest = np.median(levels[count - 2 * rule.stretch : count].reshape(2, -1), axis=1)
        if latest > (1 - rule.gain) * before:
            return count
    return None


def choices(selection: pd.DataFrame, rule: Enough, bootstrap: Bootstrap) -> list[Row]:
    """For each strategy: the level and cost at set numbers of lists, and where the rule stops."""
    rows = []
    for (reward, strategy), found in selection.groupby(["reward", "strategy"], sort=False):
        levels, episodes = (
            found.pivot(index="trial", columns="lists", values=column).to_numpy()
            for column in ("mean_swaps", "episodes")
        )
        (trials, most), spent = levels.shape, episodes.cumsum(axis=1)
        stops = [enough_lists(curve, rule) for curve in levels]
        points = {str(count): [count] * trials for count in (*COUNTS, most) if count <= most}
        for point, counts in (points | {"rule": [stop or most for stop in stops]}).items():
            at = np.arange(trials), np.array(counts) - 1
            level = bootstrap.geometric_mean(levels[at])
            rows.append(
                {
                    **{"reward": reward, "strategy": strategy, "point": point},
                    **{"lists": np.median(counts), "episodes": np.median(spent[at])},
                    **{"mean_swaps": level.estimate, "low": level.low, "high": level.high},
                    "rule_never_met": stops.count(None),
                }
            )
    return rows


def stage(
    job: Job, bootstrap: Bootstrap, comparisons: dict[str, list[Runner]], enough: Enough
) -> None:
    races, rows = job.read("races"), []
    for field, runners in comparisons.items():
        arms = pd.DataFrame(runners).merge(races)[races.columns]
        job.write(FILES[field], arms, RACES)
        rows += gains(field, arms, bootstrap)
    job.write("gains", rows, GAINS)
    job.write("choices", choices(job.read("selection"), enough, bootstrap), CHOICES)
