"""The conclusions of Jwo et al. (2020), each as a test on rows in the paper's form."""

import pandas as pd
from scipy import stats

from rlsort.analysis.statistics import ALPHA, Bootstrap, Effect, factors_per_item
from rlsort.analysis.verdicts import Claim, Parts, judge, tested_sizes
from rlsort.problem.permutations import Array
from rlsort.studies.transfer.names import PAPER_SIZES
from rlsort.studies.transfer.pairs import by_size
from rlsort.studies.transfer.published import ALIKE, LARGE_RATIO, SMALL_CAPACITY


def growth(pairs: pd.DataFrame, column: str) -> Array:
    """For each trial, the factor by which the column changes with each extra item."""
    return factors_per_item(PAPER_SIZES, by_size(pairs, column, PAPER_SIZES))


def saves_episodes(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    ratios = stats.gmean(by_size(pairs, "Ratio_Tr_Steps", PAPER_SIZES), axis=1)
    return {"n = 5 to 8": bootstrap.geometric_mean(ratios, above=1)}


def saves_at_small_n(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    ratios = by_size(pairs, "Ratio_Tr_Steps", (5, 6))
    return {f"n = {n}": bootstrap.geometric_mean(ratios[n], above=1) for n in (5, 6)}


def saving_shrinks(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {"n = 5 to 8": bootstrap.geometric_mean(growth(pairs, "Ratio_Tr_Steps"), below=1)}


def negligible_at_8(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    return {"n = 8": bootstrap.geometric_mean(by_size(pairs, "Ratio_Tr_Steps", (8,))[8], *ALIKE)}


def large_ratios_only_at_5(pairs: pd.DataFrame, _: Bootstrap) -> Parts:
    large = by_size(pairs, "Ratio_Tr_Steps", PAPER_SIZES) >= LARGE_RATIO
    beyond = large.drop(columns=5).to_numpy()
    count, total = int(beyond.sum()), beyond.size
    low, high = stats.binomtest(count, total).proportion_ci(1 - ALPHA)
    rare = 2 * stats.binomtest(count, total, 0.05, alternative="less").pvalue
    p_for = min(1, rare) if large[5].any() and not count else 1
    return {"n = 6 to 8": Effect(count / total, low, high, p_for, p_against=0 if count else 1)}


def capacities_alike(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    ratios = by_size(pairs, "Ratio_Br_Capacity", PAPER_SIZES)
    return {f"n = {n}": bootstrap.geometric_mean(ratios[n], *ALIKE) for n in PAPER_SIZES}


def capacity_small(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    larger = pairs.assign(larger=pairs[["NonTrans_Br_Capacity", "Trans_Br_Capacity"]].max(axis=1))
    capacity = by_size(larger, "larger", PAPER_SIZES)
    return {
        f"n = {n}": bootstrap.geometric_mean(capacity[n] / limit, below=1)
        for n, limit in SMALL_CAPACITY.items()
    }


def episodes_grow(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Parts:
    arms = {"nontransfer": "NonTrans_Tr_Steps", "transfer": "Trans_Tr_Steps"}
    return {arm: bootstrap.geometric_mean(growth(pairs, arms[arm]), above=1) for arm in arms}


RATIO = "episodes, nontransfer ÷ transfer"
CLAIMS = (
    Claim(
        "transfer_saves_episodes",
        "Transfer saves training episodes",
        "paired t-test on each trial's mean log ratio",
        RATIO,
        (1,),
        PAPER_SIZES,
        saves_episodes,
    ),
    Claim(
        "saves_at_small_n",
        "The saving is significant at small n (we take 5 and 6)",
        "paired t-test at each n on the log ratio",
        RATIO,
        (1,),
        (5, 6),
        saves_at_small_n,
    ),
    Claim(
        "saving_shrinks_with_n",
        "The saving shrinks as n grows",
        "t-test on each trial's slope of log ratio against n",
        "factor on the ratio per extra item",
        (1,),
        PAPER_SIZES,
        saving_shrinks,
    ),
    Claim(
        "saving_negligible_at_8",
        "It becomes insignificant at large n (we take 8)",
        "equivalence (two one-sided paired t-tests), margin 0.75 to 1.25",
        RATIO,
        ALIKE,
        (8,),
        negligible_at_8,
    ),
    Claim(
        "large_ratios_only_at_5",
        "Ratios of 5 or more occur only at n = 5",
        "one counterexample refutes; with none, an exact binomial test that the share is under 5%",
        "share of trials above n = 5 with a ratio of 5 or more",
        (0,),
        PAPER_SIZES,
        large_ratios_only_at_5,
    ),
    Claim(
        "capacities_alike",
        "Both methods end with a similar brain capacity",
        "equivalence (two one-sided paired t-tests) at each n, margin 0.75 to 1.25",
        "capacity, nontransfer ÷ transfer",
        ALIKE,
        PAPER_SIZES,
        capacities_alike,
    ),
    Claim(
        "capacity_small",
        "Brain capacity is small: under 0.25, and under 0.1 above n = 6",
        "t-test at each n on the log of the larger arm's capacity",
        "capacity ÷ the stated limit",
        (1,),
        PAPER_SIZES,
        capacity_small,
    ),
    Claim(
        "episodes_grow_with_n",
        "Training takes more episodes as n grows",
        "t-test on each trial's slope of log episodes against n, in each arm",
        "factor on episodes per extra item",
        (1,),
        PAPER_SIZES,
        episodes_grow,
    ),
)


def judge_claims(pairs: pd.DataFrame, bootstrap: Bootstrap) -> pd.DataFrame:
    return judge("transfer", CLAIMS, pairs, tested_sizes(pairs, "trial"), bootstrap)
