"""How many times cheaper one arm of the race is than another."""

from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import interval
from rlsort.problem.permutations import Array
from rlsort.schema import Row


def _ratio_of_medians(scratch: Array, arm: Array, axis: int = -1) -> Any:
    return np.median(scratch, axis) / np.median(arm, axis)


def censored(costs: "pd.Series[int]", reached: "pd.Series[bool]") -> bool:
    """Could the runs that never reached the level have moved the median, had they gone on?"""
    return bool(np.median(np.where(reached, costs, np.inf)) > costs.median())


def gain(scratch: pd.DataFrame, arm: pd.DataFrame, cost: str, chain: bool, boot: Bootstrap) -> Row:
    """How many times cheaper than scratch the arm is. Both have a row per trial, in order."""
    base, costs = (rows[cost] + chain * rows[f"source_{cost}"] for rows in (scratch, arm))
    found, low, high = boot.paired(_ratio_of_medians, base.to_numpy(), costs.to_numpy())
    cut = censored(base, scratch["reached"]), censored(costs, arm["reached"])
    bound = {(True, False): "at least", (False, True): "at most", (True, True): "unknown"}
    return {
        "cost": cost,
        "with_source_chain": chain,
        "median": costs.median(),
        "gain": found,
        "low": low,
        "high": high,
        "bound": bound.get(cut, "estimate"),
    }


def gain_text(line: dict[Any, Any], prefix: str = "") -> str:
    """Against the first baseline, or with the prefix `random_` against the other."""
    gain, bound = (
        interval(*(line[prefix + k] for k in ("gain", "low", "high"))),
        line[prefix + "bound"],
    )
    return {"estimate": gain, "unknown": "unknown"}.get(bound, f"{bound} {gain}")
