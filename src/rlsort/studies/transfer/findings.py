"""Checks on Jwo et al. (2020) that go beyond its own claims."""

import math
from functools import partial

import pandas as pd
from scipy import stats

from rlsort.analysis.statistics import ALPHA, Bootstrap
from rlsort.analysis.verdicts import NOT_TESTED, finding, interval, short, tested_sizes
from rlsort.problem.permutations import mean_fewest_swaps
from rlsort.schema import Row
from rlsort.studies.transfer import published
from rlsort.studies.transfer.against_paper import ALIKE, FADING, SAVINGS
from rlsort.studies.transfer.claims import saving
from rlsort.studies.transfer.names import PAPER_SIZES
from rlsort.studies.transfer.pairs import has_capacities
from rlsort.studies.transfer.totals import ratio_of_totals

checked = partial(finding, "transfer")
Direct = dict[str, Row]  # The rows of `against_paper`, by their measure.


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"


def fading(direct: Direct) -> Row:
    say = partial(
        checked, "fading_not_reproduced", "The saving fades more in the published rows than in ours"
    )
    if not direct:
        return say(NOT_TESTED)
    row, paper = direct[FADING], published.rows()
    every, later = (
        stats.spearmanr(rows["n"], rows["Ratio_Tr_Steps"]).statistic
        for rows in (paper, paper[paper["n"] > 5])
    )
    return say(
        row["estimate"] > row["published"] if row["verdict"] == "differs" else "not shown",
        f"Each extra item multiplies it by {row['estimate']:.2f} in our trials, and by "
        f"{row['published']:.2f} in theirs ({_p(row['p_adjusted'])}). Their Spearman correlation "
        f"with n is {every:.2f}, or {later:.2f} without n = 5.",
    )


def telescope(direct: Direct) -> Row:
    say = partial(
        checked,
        "fading_below_detectable",
        "Any fading is too weak for their study to have detected",
    )
    if not direct:
        return say(NOT_TESTED)
    row = direct[FADING]
    refuted = False if row["high"] < row["detectable"] else "not shown"
    return say(
        True if row["p_below_detectable"] < ALPHA else refuted,
        f"Their 30 trials had a one in three chance of detecting a factor of "
        f"{row['detectable']:.2f} per item. "
        f"Ours is {interval(row['estimate'], row['low'], row['high'])}.",
    )


def saving_differs(direct: Direct) -> Row:
    say = partial(
        checked, "saving_differs", "Our saving differs from the published rows' at some n"
    )
    if not direct:
        return say(NOT_TESTED)
    rows = {name.removeprefix("Saving at "): direct[name] for name in SAVINGS}
    return say(
        any(row["verdict"] == "differs" for row in rows.values()) or "not shown",
        "Ours against theirs: "
        + "; ".join(
            f"{row['estimate']:.2f} and {row['published']:.2f} at {n} ({_p(row['p_adjusted'])})"
            for n, row in rows.items()
        )
        + ".",
    )


def less_alike(direct: Direct) -> Row:
    say = partial(
        checked, "capacities_less_alike", "Capacities are less often similar in our trials"
    )
    if ALIKE not in direct:
        return say(NOT_TESTED)
    row = direct[ALIKE]
    return say(
        row["estimate"] < row["published"] if row["verdict"] == "differs" else "not shown",
        f"{row['estimate']:.0%} of our ratios lie from 0.75 to 1.25, and {row['published']:.0%} of "
        f"theirs ({_p(row['p_adjusted'])}).",
    )


def crowded_row(pairs: pd.DataFrame) -> Row:
    say = partial(
        checked,
        "crowded_row",
        "A row of the transfer paper's Table 1 writes more entries per episode than any of ours",
    )
    if 5 not in tested_sizes(pairs, "trial") or not has_capacities(pairs):
        return say(NOT_TESTED)
    theirs, ours = (
        rows[rows["n"] == 5]
        .assign(entries=lambda r: r["NonTrans_Br_Capacity"] * math.factorial(5) * math.comb(5, 2))
        .assign(rate=lambda r: r["entries"] / r["NonTrans_Tr_Steps"])
        for rows in (published.rows(), pairs)
    )
    if ours["rate"].max() > 7:  # Then sweeps wrote entries too, or episodes ran longer.
        return say(NOT_TESTED)
    row = theirs.nlargest(1, "rate").iloc[0]
    return say(
        bool(row["rate"] > ours["rate"].max()),
        f"Row {row['trial']:.0f} writes {row['entries']:.0f} entries in "
        f"{row['NonTrans_Tr_Steps']:.0f} episodes of at most 7 swaps: {row['rate']:.1f} an "
        f"episode. Our highest is {ours['rate'].max():.1f}.",
    )


def saving_at_8(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Row:
    say = partial(checked, "saving_remains_at_8", "A typical trial still saves episodes at n = 8")
    if 8 not in tested_sizes(pairs, "trial"):
        return say(NOT_TESTED)
    ours, theirs = (saving(rows, 8, bootstrap) for rows in (pairs, published.rows()))
    return say(
        False if ours.p_against < ALPHA else ours.p_for < ALPHA or "not shown",
        f"The saving is {interval(*ours[:3])} in our trials and {interval(*theirs[:3])} in theirs.",
    )


def saving_in_total(pairs: pd.DataFrame, bootstrap: Bootstrap) -> Row:
    say = partial(checked, "saving_in_total", "Summed over all trials, transfer saves at every n")
    if not tested_sizes(pairs, "trial") >= set(PAPER_SIZES):
        return say(NOT_TESTED)
    totals = {n: ratio_of_totals(pairs, (n,), bootstrap) for n in PAPER_SIZES}
    costs = any(high < 1 for *_, high in totals.values())
    return say(
        False if costs else all(low > 1 for _, low, _ in totals.values()) or "not shown",
        "Total episodes without transfer ÷ with it are "
        + "; ".join(f"{interval(*ratio)} at n = {n}" for n, ratio in totals.items())
        + ". Totals give most weight to the costliest trials.",
    )


def mean_of_ratios() -> Row:
    paper = published.rows().groupby("n").mean()
    totals = paper["NonTrans_Tr_Steps"] / paper["Trans_Tr_Steps"]
    return checked(
        "mean_of_ratios_overstates",
        "The transfer paper's Table 5 averages ratios, which overstates the gain",
        bool((paper["Ratio_Tr_Steps"] > totals).all()),
        "The published rows, as a mean of ratios and as a ratio of totals: "
        + "; ".join(
            f"{paper['Ratio_Tr_Steps'][n]:.2f} and {totals[n]:.2f} at n = {n}" for n in PAPER_SIZES
        )
        + ".",
    )


def equally_poor(trials: pd.DataFrame) -> Row:
    say = partial(checked, "stops_when_equally_poor", "Algorithm 2 stops when both arms are poor")
    large = trials[trials["n"].isin([7, 8])]
    if not tested_sizes(trials, "trial") >= {7, 8} or "levels_close" not in set(
        large["stop_reason"]
    ):
        return say(NOT_TESTED)
    above = large["training_level"] > large["n"] + 1
    arms = large.assign(poor=above & (large["stop_reason"] == "levels_close"), good=~above)
    both = arms.groupby(["n", "trial"])[["poor", "good"]].all()
    level = large.loc[large["n"] == 8, "training_level"].median()
    return say(
        bool(both["poor"].mean() > 0.5),
        f"At n = 7 and 8, {both['poor'].sum()} of {len(both)} trials stopped with both arms alike "
        f"and above level n + 1, and {both['good'].sum()} with both at that level. "
        "The median level at n = 8 is "
        f"{'at least ' * bool(large['capped_lists'].any())}{short(level)} swaps; "
        f"the optimum is {mean_fewest_swaps(8):.2f}.",
    )


def check_findings(
    trials: pd.DataFrame, pairs: pd.DataFrame, against: pd.DataFrame, bootstrap: Bootstrap
) -> list[Row]:
    direct = {
        row["measure"]: {str(k): v for k, v in row.items()} for row in against.to_dict("records")
    }
    checks = saving_differs, fading, telescope, less_alike
    rest = crowded_row(pairs), mean_of_ratios(), equally_poor(trials)
    savings = saving_at_8(pairs, bootstrap), saving_in_total(pairs, bootstrap)
    return [*savings, *(check(direct) for check in checks), *rest]
