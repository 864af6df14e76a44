"""How many times cheaper one arm of the race is than another."""

from typing import Any

import numpy as np
import pandas as pd

from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import interval
from rlsort.schema import Row


def censored(costs: pd.Series[int], reached: pd.Series[bool]) -> bool:
    """Could the runs that never reached the level have moved the median, had they gone on?"""
    return bool(np.median(np.where(reached, costs, np.inf)) > costs.median())


def gain(baseline: pd.DataFrame, arm: pd.DataFrame, cost: str, chain: bool, boot: Bootstrap) -> Row:
    """Both have a row per trial. `chain` adds what their sources cost."""
    baseline, arm = baseline.set_index("trial"), arm.set_index("trial")
    base, costs = (rows[cost] + chain * rows[f"source_{cost}"] for rows in (baseline, arm))
    effect = contrast(costs, base, boot, better="above 1", average="median")
    cut = censored(base, baseline["reached"]), censored(costs, arm["reached"])
    bound = {(True, False): "at least", (False, True): "at most", (True, True): "unknown"}
    return {
        "cost": cost,
        "with_source_chain": chain,
        "median": costs.median(),
        "gain": effect.estimate,
        "low": effect.low,
        "high": effect.high,
        "bound": bound.get(cut, "estimate"),
    }


def gain_text(line: dict[Any, Any], prefix: str = "") -> str:
    """Against the first baseline, or with the prefix `random_` against the other."""
    gain, bound = (
        interval(*(line[prefix + k] for k in ("gain", "low", "high"))),
        line[prefix + "bound"],
    )
    return {"estimate": gain, "unknown": "unknown"}.get(bound, f"{bound} {gain}")
