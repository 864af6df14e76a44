"""The conclusions of Jwo et al. (2020), each as a test on rows in the paper's form."""

import numpy as np
import pandas as pd
from scipy import stats

from rlsort.analysis.statistics import Bootstrap, Effect, factors_per_item
from rlsort.analysis.verdicts import LESS, MORE, Claim, Parts, untestable
from rlsort.problem.permutations import Array
from rlsort.studies.transfer.names import PAPER_SIZES
from rlsort.studies.transfer.pairs import by_size, has_capacities
from rlsort.studies.transfer.published import ALIKE, LARGE_RATIO, SMALL_CAPACITY


def growth(pairs: pd.DataFrame, column: str) -> Array:
    """For each trial, the factor by which the column changes with each extra item."""
    return factors_per_item(PAPER_SIZES, by_size(pairs, column, PAPER_SIZES))


def saves_episodes(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    ratios = stats.gmean(by_size(pairs, "Ratio_Tr_Steps", PAPER_SIZES), axis=1)
    return {"n = 5 to 8": bootstrap.more(ratios)}


def saving(pairs: pd.DataFrame, n: int, bootstrap: Bootstrap) -> Effect:
    return bootstrap.more(pairs.loc[pairs["n"] == n, "Ratio_Tr_Steps"])


def saves_at_small_n(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {f"n = {n}": saving(pairs, n, bootstrap) for n in (5, 6)}


def saving_shrinks(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {"n = 5 to 8": bootstrap.less(growth(pairs, "Ratio_Tr_Steps"))}


def saves_at_each_n(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {f"n = {n}": saving(pairs, n, bootstrap) for n in PAPER_SIZES}


def large_at_5(pairs: pd.DataFrame) -> Array:
    """For each trial: is its ratio large at n = 5, less the share of larger n where it is?"""
    large = (by_size(pairs, "Ratio_Tr_Steps", PAPER_SIZES) >= LARGE_RATIO).astype(float)
    return np.asarray(large[5] - large.drop(columns=5).mean(axis=1))


def share_alike(pairs: pd.DataFrame, sizes: tuple[int, ...] = PAPER_SIZES) -> Array:
    """For each trial, the share of sizes at which its capacities are alike, to two decimals."""
    ratios = by_size(pairs, "Ratio_Br_Capacity", sizes).round(2)
    return np.asarray(((ratios >= ALIKE[0]) & (ratios <= ALIKE[1])).mean(axis=1))


def large_ratios_only_at_5(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {"n = 5 to 8": bootstrap.mean(large_at_5(pairs), above=0)}


def capacities_alike(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    if not has_capacities(pairs):
        return {}
    return {"n = 5 to 8": bootstrap.mean(share_alike(pairs), above=0.5)}


def alike_at_each_n(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {f"n = {n}": bootstrap.mean(share_alike(pairs, (n,)), above=0.5) for n in PAPER_SIZES}


def capacity_small(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    if not has_capacities(pairs):
        return {}
    larger = pairs.assign(larger=pairs[["NonTrans_Br_Capacity", "Trans_Br_Capacity"]].max(axis=1))
    capacity = by_size(larger, "larger", PAPER_SIZES)
    return {
        f"n = {n}": bootstrap.geometric_mean(capacity[n] / limit, below=1)
        for n, limit in SMALL_CAPACITY.items()
    }


def episodes_grow(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    arms = {"nontransfer": "NonTrans_Tr_Steps", "transfer": "Trans_Tr_Steps"}
    return {arm: bootstrap.more(growth(pairs, arms[arm])) for arm in arms}


RATIO = "episodes, nontransfer ÷ transfer"
CLAIMS = (
    Claim(
        "transfer_saves_episodes",
        "Transfer generally saves training episodes",
        "paired t-test on each trial's mean log ratio",
        RATIO,
        MORE,
        PAPER_SIZES,
        saves_episodes,
        section="§3.4.2",
        by_size=saves_at_each_n,
    ),
    Claim(
        "saves_at_small_n",
        "Transfer saves episodes when n is small",
        "paired t-test at each n on the log ratio",
        RATIO,
        MORE,
        (5, 6),
        saves_at_small_n,
        section="§4",
        restates="transfer_saves_episodes",
        remark="The paper names no n. We take the smaller two of its four.",
    ),
    Claim(
        "saving_shrinks_with_n",
        "The saving shrinks as n grows",
        "t-test on each trial's slope of log ratio against n",
        "factor on the saving per extra item",
        LESS,
        PAPER_SIZES,
        saving_shrinks,
        section="Abstract, §3.4.2, §4",
    ),
    Claim(
        "large_ratios_only_at_5",
        "Fivefold savings are more common at n = 5 than above it",
        "paired t-test on the share of trials with a ratio of 5 or more, at n = 5 and above it",
        "share of such trials, at n = 5 less above it",
        (0, np.inf),
        PAPER_SIZES,
        large_ratios_only_at_5,
        ratio=False,
        section="§3.4.2",
        restates="saving_shrinks_with_n",
    ),
    untestable(
        "saving_becomes_insignificant",
        "As n grows, the saving becomes insignificant",
        "§4",
        "The paper says neither at which n, nor how small a saving is insignificant. Its own rows "
        "still show a saving at n = 8, the largest that it ran.",
    ),
    Claim(
        "capacities_alike",
        "Both methods mostly end with a similar brain capacity",
        "t-test that over half of the capacity ratios lie from 0.75 to 1.25",
        "share of ratios from 0.75 to 1.25",
        (0.5, np.inf),
        PAPER_SIZES,
        capacities_alike,
        ratio=False,
        section="Abstract, §3.4.2, §4",
        by_size=alike_at_each_n,
    ),
    Claim(
        "capacity_small",
        "Brain capacity is generally under 0.25, and under 0.1 above n = 6",
        "t-test at each n on the log of the larger arm's capacity",
        "capacity ÷ the stated limit",
        LESS,
        PAPER_SIZES,
        capacity_small,
        section="§3.4.2",
    ),
    Claim(
        "episodes_grow_with_n",
        "Training takes more episodes as n grows",
        "t-test on each trial's slope of log episodes against n, in each arm",
        "factor on episodes per extra item",
        MORE,
        PAPER_SIZES,
        episodes_grow,
        section="§3.4.2",
    ),
)
