"""An arm against a baseline. Every measure is a cost, so less of it is better."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap, Effect
from rlsort.problem.permutations import Array


def _ratio_of_medians(top: Array, bottom: Array, axis: int = -1) -> Any:
    return np.median(top, axis) / np.median(bottom, axis)


def contrast(
    arm: pd.Series[Any],
    baseline: pd.Series[Any],
    bootstrap: Bootstrap,
    *,
    better: Literal["below 1", "above 1"],
    average: Literal["geometric mean", "median"] = "geometric mean",
    unit: str | None = None,
) -> Effect:
    """Arm ÷ baseline if a better arm lies below 1, and baseline ÷ arm if it lies above.

    Runs pair up by their index, and one that either side lacks is left out. Where several rows
    belong to one run, `unit` names the level of the index that numbers the runs. A geometric mean
    comes with the test that the arm is better. A ratio of medians has only its interval.
    """
    top, bottom = (arm, baseline) if better == "below 1" else (baseline, arm)
    top, bottom = top.align(bottom, join="inner")
    if average == "median":
        ratio = bootstrap.paired(_ratio_of_medians, top.to_numpy(), bottom.to_numpy())
        return Effect(*ratio, p_for=np.nan, p_against=np.nan)
    ratios = (top / bottom).dropna()
    if ratios.empty or not (np.isfinite(ratios) & (ratios > 0)).all():
        return Effect(np.nan, np.nan, np.nan, p_for=1, p_against=1)
    if unit:
        ratios = ratios.map(np.log).groupby(level=unit).mean().map(np.exp)
    return bootstrap.less(ratios) if better == "below 1" else bootstrap.more(ratios)
