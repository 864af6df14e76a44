"""The conclusions of Lin et al. (2020), each as a test across replicates."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap, Effect, factors_per_item
from rlsort.analysis.verdicts import MORE, Claim, Parts, untestable
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.studies.strategic.devices import DEVICES
from rlsort.studies.strategic.names import PAPER_SIZES
from rlsort.studies.strategic.replicates import Replicates


def unless_cut_short(effect: Effect, runs: Replicates, n: int, column: str) -> Effect:
    """A run that met a cap counts for too little, which favours the other reward."""
    delayed, immediate = (bool(runs.of(n, reward)[column].any()) for reward in REWARDS)
    return effect.censored(flattered=immediate, wronged=delayed)


def delayed_over_immediate(
    column: str, cap: str, runs: Replicates, n: int, bootstrap: Bootstrap
) -> Effect:
    delayed, immediate = (runs.of(n, reward)[column] for reward in REWARDS)
    effect = contrast(immediate, delayed, bootstrap, better="above 1")
    return unless_cut_short(effect, runs, n, cap)


advantage = partial(delayed_over_immediate, "episodes", "budget_hits")


def at_each_n(
    effect: Callable[[Replicates, int, Bootstrap], Effect],
) -> Callable[[Replicates, Bootstrap], Parts]:
    return lambda runs, bootstrap: {f"n = {n}": effect(runs, n, bootstrap) for n in PAPER_SIZES}


def advantage_grows(runs: Replicates, bootstrap: Bootstrap) -> Parts:
    by_n = [
        runs.of(n, "delayed")["episodes"] / runs.of(n, "immediate")["episodes"] for n in PAPER_SIZES
    ]
    ratios = pd.concat(by_n, axis=1, join="inner")  # The replicates that ran at every n.
    effect = bootstrap.more(factors_per_item(PAPER_SIZES, ratios))
    cut = any(runs.of(n, reward)["budget_hits"].any() for n in PAPER_SIZES for reward in REWARDS)
    return {"n = 6 to 8": effect.censored(flattered=cut, wronged=cut)}


def fewer_iterations(runs: Replicates, bootstrap: Bootstrap) -> Parts:
    def part(n: int) -> Effect:
        extra = runs.of(n, "delayed")["iterations"] - runs.of(n, "immediate")["iterations"]
        return unless_cut_short(bootstrap.mean(extra, above=0, margin=0.25), runs, n, "unfinished")

    return {f"n = {n}": part(n) for n in (7, 8)}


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
    def part(n: int, runs: Replicates, bootstrap: Bootstrap) -> Effect:
        agent, quicksort = runs.of(n, reward), runs.baseline(n, "quicksort", counted)
        effect = bootstrap.geometric_mean(agent["mean"] / quicksort["mean"], above, below)
        capped = bool(agent["capped"].any())
        return effect.censored(flattered=capped, wronged=capped and effect.estimate < above)

    return Claim(
        name,
        statement,
        "t-tests at each n on the log ratio to Quicksort's exact mean",
        f"agent's swaps ÷ Quicksort's {counted}",
        (above, below),
        sizes,
        lambda runs, bootstrap: {
            f"n = {n}": part(n, runs, bootstrap) for n in sizes if runs.any_swap
        },
        "sweeps",
    )


CLAIMS = (
    Claim(
        "immediate_trains_faster",
        "Immediate reward trains faster than delayed reward",
        "paired t-test at each n on the log ratio of mean episodes",
        "episodes, delayed ÷ immediate",
        MORE,
        PAPER_SIZES,
        at_each_n(advantage),
        "episodes",
        section="§4.2, §5",
    ),
    Claim(
        "advantage_grows_with_n",
        "The immediate reward's lead in training grows with n",
        "t-test on each replicate's slope of log ratio against n",
        "factor on the ratio per extra item",
        MORE,
        PAPER_SIZES,
        advantage_grows,
        "episodes",
        section="§4.2",
    ),
    Claim(
        "immediate_fewer_iterations",
        "Immediate reward needs fewer iterations at n = 7 and 8",
        "paired t-test at each n on the difference",
        "iterations, delayed − immediate",
        (0, np.inf),
        (7, 8),
        fewer_iterations,
        "iterations",
        ratio=False,
        section="§4.2",
    ),
    Claim(
        "immediate_sorts_best",
        "Immediate reward sorts in fewer swaps than delayed reward",
        "paired t-test at each n on the log ratio of mean swaps",
        "swaps, delayed ÷ immediate",
        MORE,
        PAPER_SIZES,
        at_each_n(partial(delayed_over_immediate, "mean", "capped")),
        "sweeps",
        section="§4.2, Table 5",
    ),
    against_quicksort(
        "about_half_of_quicksort",
        "Immediate reward takes about half of Quicksort's count",
        above=0.375,
        below=0.625,
    )._replace(
        section="§5",
        remark="The paper sets the agent's swaps against Quicksort's comparisons.",
    ),
    against_quicksort(
        "under_half_of_quicksort",
        "Immediate reward takes under half of Quicksort's count",
        below=0.5,
    )._replace(
        section="§4.2",
        restates="about_half_of_quicksort",
        remark="The paper says so for every n. Its own run meets that at n = 8 only against the "
        "count that it prints for Quicksort, which is too high.",
    ),
    against_quicksort(
        "delayed_beats_quicksort",
        "Delayed reward beats Quicksort's count at n = 7 and 8",
        reward="delayed",
        sizes=(7, 8),
    )._replace(section="§4.2"),
    *DEVICES,
    untestable(
        "close_to_human_ability",
        "Goal-driven design brings the agent close to a person's ability",
        "Abstract, §2",
        "The paper gives no figure for a person's ability.",
    ),
)
