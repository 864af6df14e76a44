"""Gains with their intervals, and what each way of choosing lists achieves."""

import itertools

import numpy as np
import pandas as pd

from rlsort.analysis.gain import gain
from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.race.metrics import COSTS, RACES
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import Array
from rlsort.schema import Row, Schema
from rlsort.studies.extensions.settings import FILES, Enough

# The column that tells arms apart, where it has another name.
VARIED = dict.fromkeys(("trivial", "hand_set", "on_random_lists"), "mapping")
COUNTS = (5, 20, 40, 80)
GAINS: Schema = {
    "comparison": str,
    "n": int,
    "arm": str,
    "trials": int,
    "reached": int,
    "budget_hits": int,
    "source_reached": int,
    "cost": str,
    "with_source_chain": bool,
    "median": float,
    "gain": float,
    "low": float,
    "high": float,
    "level_before": float,
    "random_gain": float,
    "random_low": float,
    "random_high": float,
    "bound": str,
    "random_bound": str,
}
CHOICES: Schema = {
    "reward": str,
    "strategy": str,
    "point": str,
    "lists": float,
    "episodes": float,
    "mean_swaps": float,
    "low": float,
    "high": float,
    "rule_never_met": int,
}


def gains(field: str, races: pd.DataFrame, random: pd.DataFrame, boot: Bootstrap) -> list[Row]:
    """Each arm against both baselines: the first arm, and training on `random` lists."""
    rows = []
    for n, at_n in races.groupby("n"):
        arms = [arm for _, arm in at_n.groupby(VARIED.get(field, field), sort=False)]
        for arm in arms:
            key = {"comparison": field, "n": n, "arm": arm[VARIED.get(field, field)].iloc[0]}
            key |= {"trials": len(arm), "level_before": arm["level_before"].median()}
            caps = {name: arm[name].sum() for name in ("reached", "budget_hits", "source_reached")}
            for cost, chain in itertools.product(COSTS, (False, True)):
                other = gain(random[random["n"] == n], arm, cost, chain, boot)
                beside = {
                    f"random_{name}": other[name] for name in ("gain", "low", "high", "bound")
                }
                rows.append(key | caps | gain(arms[0], arm, cost, chain, boot) | beside)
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
    for (reward, strategy), chosen in selection.groupby(["reward", "strategy"], sort=False):
        levels, episodes = (
            chosen.pivot(index="trial", columns="lists", values=column).to_numpy()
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
                    "reward": reward,
                    "strategy": strategy,
                    "point": point,
                    "lists": np.median(counts),
                    "episodes": np.median(spent[at]),
                    "mean_swaps": level.estimate,
                    "low": level.low,
                    "high": level.high,
                    "rule_never_met": stops.count(None),
                }
            )
    return rows


def stage(
    job: Job, bootstrap: Bootstrap, comparisons: dict[str, list[dict[str, str]]], enough: Enough
) -> None:
    races, rows = job.read("races"), []
    arms = {
        f: pd.DataFrame(listed).merge(races)[races.columns] for f, listed in comparisons.items()
    }
    random = arms["lists"][arms["lists"]["lists"] == "random"]
    for field, listed in arms.items():
        job.write(FILES[field], listed, RACES)
        rows += gains(field, listed, random, bootstrap)
    job.write("gains", rows, GAINS)
    job.write("choices", choices(job.read("selection"), enough, bootstrap), CHOICES)
