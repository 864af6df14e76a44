# Answers that need no sampling. They hold all n! rows densely, so they stop at n = 8.

EXACT_SIZES = [n for n in STRATEGIC.sizes if n <= 8]
POLICY = STRATEGIC.evaluation.at(8, STRATEGIC.learner)
# The expectation describes the sweeps only if they explore, on one frozen table.
SOLVABLE = POLICY.greedy_probability < 1 and not POLICY.learning and STRATEGIC.table5 == "one_table"
EXPECTED_SWAPS = ["results/exact/expected_swaps.parquet"] if EXACT_SIZES and SOLVABLE else []


use rule stage as exact_optimal_policies with:
    """Value iteration on each reward scheme."""
    output:
        **metrics("exact", "optimal_policies"),
    log:
        "results/logs/exact_optimal_policies.log",
    priority: costs.EARLY
    params:
        spec=optimal_policies(STRATEGIC, lambda: [TRANSFER.protocol.reward]),


use rule stage as exact_expected_swaps with:
    """The exact expected swaps of the first replicate's tables."""
    input:
        tables=expand(rules.strategic_task2.output.tables, n=EXACT_SIZES, batch=0),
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
