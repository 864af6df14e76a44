"""Checks on Lin et al. (2020) that go beyond its own claims."""

from functools import partial

import pandas as pd

from rlsort.analysis.statistics import Bootstrap, run_range
from rlsort.analysis.verdicts import NOT_TESTED, finding, judge_claims, short, tested_sizes
from rlsort.problem.permutations import mean_fewest_swaps
from rlsort.schema import Row
from rlsort.studies.strategic import published
from rlsort.studies.strategic.claims import against_quicksort
from rlsort.studies.strategic.names import LABELS, PAPER_SIZES
from rlsort.studies.strategic.replicates import Replicates, comparable_sizes, passes

checked = partial(finding, "strategic")


def farming(optimal: pd.DataFrame) -> Row:
    say = partial(
        checked, "reward_farming", "The immediate reward pays the agent to put off winning"
    )
    rows = optimal[optimal["reward"] == "immediate"]
    last = rows.iloc[-1]
    playing_on = f"{last['value_of_playing_on']:.4g}" if last["converged"] else "ever more"
    return say(
        bool((rows["share_sortable"] == 0).all()),
        f"With no bound on swaps, its optimal policy can sort {rows['share_sortable'].max():.0%} "
        f"of the unsorted lists at n = {rows['n'].min()} to {last['n']}. One swap from sorted, "
        f"playing on is worth {playing_on} and winning {last['value_of_winning']:.4g}. With "
        f"Algorithm 1's bound, a policy that sees the clock sorts "
        f"{rows['bounded_share_sorted'].min():.0%} of them, "
        f"in {last['bounded_mean_swaps']:.2f} swaps at n = {last['n']} where "
        f"{mean_fewest_swaps(int(last['n'])):.2f} suffice. The learner cannot see the clock.",
    )


def like_for_like(runs: Replicates, bootstrap: Bootstrap) -> Row:
    name, statement = (
        "fewer_swaps_than_quicksort",
        "In swaps against swaps, the agent beats Quicksort",
    )
    check = against_quicksort(name, statement, counted="swaps")
    sizes = tested_sizes(runs.iterations, "replicate")
    (row,) = judge_claims("strategic", [check], runs, sizes, bootstrap).to_dict("records")
    return checked(
        name,
        statement,
        {"supported": True, "not supported": False}.get(row["verdict"], row["verdict"]),
        row["details"]
        and "The paper does not claim this. The immediate reward's swaps ÷ those of Lomuto's "
        f"partition between two different positions are, at {row['details']}.",
    )


def quicksort_erratum(runs: Replicates) -> Row:
    say = partial(checked, "quicksort_erratum", "The published Quicksort average at n = 8 is wrong")
    if 8 not in runs.sizes:
        return say(NOT_TESTED)
    exact = runs.baseline(8, "quicksort", "comparisons")["mean"]
    printed, agent = (published.SORTING[8, row]["mean"] for row in ("quicksort", "immediate"))
    return say(
        abs(exact - printed) > 0.005,
        f"Over all 8! lists it makes {exact:.3f} comparisons on average. Table 5 prints {printed}. "
        f"So the paper's own agent takes {agent / exact:.2f} of Quicksort's count there.",
    )


def unlike_counts(runs: Replicates) -> Row:
    say = partial(
        checked, "swaps_against_comparisons", "The strategic paper sets swaps against comparisons"
    )
    if not set(runs.sizes) >= {6, 7}:
        return say(NOT_TESTED)

    def matches(counted: str) -> bool:
        return all(
            abs(runs.baseline(n, "quicksort", counted)[column] - printed) <= 0.005
            for n in (6, 7)
            for column, printed in published.SORTING[n, "quicksort"].items()
        )

    def means(counted: str) -> str:
        return ", ".join(
            f"{runs.baseline(n, 'quicksort', counted)['mean']:.3f}" for n in runs.sizes
        )

    agent = ", ".join(
        "at least " * bool(runs.capped(n, "immediate"))
        + short(runs.of(n, "immediate")["mean"].mean())
        for n in runs.sizes
    )
    return say(
        matches("comparisons") and not matches("swaps"),
        f"At n = {', '.join(map(str, runs.sizes))}, Quicksort makes {means('comparisons')} "
        f"comparisons, {means('swap_calls')} swap calls and {means('swaps')} swaps of two "
        f"different positions. With immediate reward the agent makes {agent} swaps.",
    )


def outside_every_replicate(runs: Replicates) -> Row:
    say = partial(
        checked,
        "n6_not_reproduced",
        "The strategic paper's Table 2, and its delayed sorting at n = 6, do not reproduce",
    )
    n = PAPER_SIZES[0]
    if n not in comparable_sizes(runs.iterations) or runs.capped(n, "delayed"):
        return say(NOT_TESTED)
    compared = {
        f"first-iteration passes, {reward}": (
            published.SUCCESSES[n, reward][0],
            passes(runs.iterations, n, reward, "successes")[1],
        )
        for reward in LABELS
    } | {
        f"{column} swaps, delayed": (printed, runs.of(n, "delayed")[column])
        for column, printed in published.SORTING[n, "delayed"].items()
    }
    outside = {not ours.min() <= printed <= ours.max() for printed, ours in compared.values()}
    return say(
        outside.pop() if len(outside) == 1 else "inconclusive",
        "Published, against the range of our replicates: "
        + "; ".join(
            f"{name}: {printed} against {short(ours.min())} to {short(ours.max())}"
            for name, (printed, ours) in compared.items()
        )
        + ".",
    )


def delayed_sorting(runs: Replicates, exploration: pd.DataFrame) -> Row:
    say = partial(
        checked,
        "delayed_sorting_differs",
        "The published sorting under the delayed reward is unlike ours at n = 7 too",
    )
    if not comparable_sizes(runs.iterations) >= {6, 7} or runs.capped(7, "delayed"):
        return say(NOT_TESTED)
    ranges = {
        column: (printed, *run_range(runs.of(7, "delayed")[column])[1:])
        for column, printed in published.SORTING[7, "delayed"].items()
    }
    evidence = "Published, against our 95% range: " + "; ".join(
        f"{column} swaps {printed} against {short(low)} to {short(high)}"
        for column, (printed, low, high) in ranges.items()
    )
    lead = exploration.query("n == 6 and reward == 'delayed' and greedy_probability == 0.95")
    if len(lead):
        evidence += (
            f". At n = 6, sweeps that explore only 5% of the time give a maximum of "
            f"{short(lead['max_swaps'].mean())}, and the paper has "
            f"{published.SORTING[6, 'delayed']['max']}"
        )
    outside = any(not low <= printed <= high for printed, low, high in ranges.values())
    return say(outside or "not shown", evidence + ".")


def check_findings(
    runs: Replicates, optimal: pd.DataFrame, exploration: pd.DataFrame, bootstrap: Bootstrap
) -> list[Row]:
    if not runs.any_swap:
        return []
    checks = quicksort_erratum, unlike_counts, outside_every_replicate
    last = delayed_sorting(runs, exploration), like_for_like(runs, bootstrap)
    return [farming(optimal), *(check(runs) for check in checks), *last]
