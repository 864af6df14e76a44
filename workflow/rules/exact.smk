# Answers that need no sampling. They hold all n! rows densely, so they stop at n = 8.

from rlsort.studies.exact_plan import optimal_policies
from rlsort.variants.checks import own_rewards

SOLVABLE_SIZES = strategic_plan.solvable_sizes(STRATEGIC)
POLICY = strategic_plan.sweeping_policy(STRATEGIC)
EXPECTED_SWAPS = ["results/exact/expected_swaps.parquet"] if SOLVABLE_SIZES else []


use rule stage as exact_optimal_policies with:
    """Value iteration on each reward scheme."""
    output:
        **metrics("exact", "optimal_policies"),
    log:
        "results/logs/exact_optimal_policies.log",
    priority: EARLY
    params:
        spec=spec(
            "studies.optimal_policies",
            **optimal_policies(
                CONFIG, STRATEGIC, lambda: own_rewards([*TRANSFER.parts(), *STRATEGIC.parts()])
            ),
        ),


use rule stage as exact_expected_swaps with:
    """The exact expected swaps of the first replicate's tables."""
    input:
        tables=expand(rules.strategic_task2.output.tables, n=SOLVABLE_SIZES, batch=0),
    output:
        **metrics("exact", "expected_swaps"),
    log:
        "results/logs/exact_expected_swaps.log",
    params:
        spec=spec(
            "studies.strategic.expected_swaps",
            greedy_probability=POLICY.greedy_probability,
            first_tie=POLICY.first_tie,
        ),
