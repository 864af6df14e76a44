"""The conclusions of Lin et al. (2020), each as a test across replicates."""

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap, Effect, factors_per_item
from rlsort.analysis.verdicts import Claim, Parts, judge, tested_sizes
from rlsort.studies.strategic.names import PAPER_SIZES
from rlsort.studies.strategic.runs import Runs
from rlsort.studies.strategic.settings import REWARDS


def delayed_over_immediate(runs: Runs, n: int, column: str) -> "pd.Series[float]":
    return runs.of(n, "delayed")[column] / runs.of(n, "immediate")[column]


def trains_faster(runs: Runs, bootstrap: Bootstrap) -> Parts:
    return {
        f"n = {n}": bootstrap.geometric_mean(delayed_over_immediate(runs, n, "episodes"), above=1)
        for n in PAPER_SIZES
    }


def sorts_best(runs: Runs, bootstrap: Bootstrap) -> Parts:
    parts = {}
    for n in PAPER_SIZES:
        effect = bootstrap.geometric_mean(delayed_over_immediate(runs, n, "mean"), above=1)
        immediate, delayed = (bool(runs.of(n, reward)["capped"].any()) for reward in REWARDS)
        parts[f"n = {n}"] = effect.censored(flattered=immediate, wronged=delayed)
    return parts


def advantage_grows(runs: Runs, bootstrap: Bootstrap) -> Parts:
    ratios = np.column_stack([delayed_over_immediate(runs, n, "episodes") for n in PAPER_SIZES])
    factors = factors_per_item(PAPER_SIZES, ratios)
    return {"n = 6 to 8": bootstrap.geometric_mean(factors, above=1)}


def fewer_iterations(runs: Runs, bootstrap: Bootstrap) -> Parts:
    extra = {
        n: runs.of(n, "delayed")["iterations"] - runs.of(n, "immediate")["iterations"]
        for n in (7, 8)
    }
    return {f"n = {n}": bootstrap.mean(values, above=0) for n, values in extra.items()}


def against_quicksort(
    name: str,
    statement: str,
    *,
    reward: str = "immediate",
    counted: str = "comparisons",
    above: float = 0,
    below: float = 1,
    sizes: tuple[int, ...] = PAPER_SIZES,
) -> Claim:
    def part(n: int, runs: Runs, bootstrap: Bootstrap) -> Effect:
        agent, quicksort = runs.of(n, reward), runs.baseline(n, "quicksort", counted)
        effect = bootstrap.geometric_mean(agent["mean"] / quicksort["mean"], above, below)
        capped = bool(agent["capped"].any())
        return effect.censored(flattered=capped, wronged=capped and effect.estimate < above)

    return Claim(
        name,
        statement,
        "t-tests at each n on the log ratio to Quicksort's exact mean",
        f"agent's swaps ÷ Quicksort's {counted}",
        (above, below) if above else (below,),
        sizes,
        lambda runs, bootstrap: {f"n = {n}": part(n, runs, bootstrap) for n in sizes},
        "sweeps",
    )


CLAIMS = (
    Claim(
        "immediate_trains_faster",
        "Immediate reward trains faster than delayed reward",
        "paired t-test at each n on the log ratio of mean episodes",
        "episodes, delayed ÷ immediate",
        (1,),
        PAPER_SIZES,
        trains_faster,
        "episodes",
    ),
    Claim(
        "advantage_grows_with_n",
        "That advantage grows with n",
        "t-test on each replicate's slope of log ratio against n",
        "factor on the ratio per extra item",
        (1,),
        PAPER_SIZES,
        advantage_grows,
        "episodes",
    ),
    Claim(
        "immediate_fewer_iterations",
        "Immediate reward needs fewer iterations at n = 7 and 8",
        "paired t-test at each n on the difference",
        "iterations, delayed − immediate",
        (0,),
        (7, 8),
        fewer_iterations,
        "iterations",
    ),
    Claim(
        "immediate_sorts_best",
        "Immediate reward sorts in fewer swaps than delayed reward",
        "paired t-test at each n on the log ratio of mean swaps",
        "swaps, delayed ÷ immediate",
        (1,),
        PAPER_SIZES,
        sorts_best,
        "sweeps",
    ),
    against_quicksort(
        "under_half_of_quicksort",
        "With immediate reward, the agent takes under half of Quicksort's count",
        below=0.5,
    ),
    against_quicksort(
        "about_half_of_quicksort",
        "It takes about half (our margin: a quarter either way)",
        above=0.375,
        below=0.625,
    ),
    against_quicksort(
        "delayed_beats_quicksort",
        "Delayed reward beats Quicksort's count at n = 7 and 8",
        reward="delayed",
        sizes=(7, 8),
    ),
    against_quicksort(
        "fewer_swaps_than_quicksort",
        "The agent saves steps (our check: against Lomuto's swaps of two different positions)",
        counted="swaps",
    ),
)

# The paper ran no control for this one. The sensitivity study does.
DESIGN_HELPS = "design_helps", "Goal-driven design and good trajectories improve the sorting"


def judge_claims(runs: Runs, bootstrap: Bootstrap) -> pd.DataFrame:
    return judge("strategic", CLAIMS, runs, tested_sizes(runs.iterations, "replicate"), bootstrap)
