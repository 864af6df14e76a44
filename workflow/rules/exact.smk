# Answers that need no sampling. They hold all n! rows densely, so they stop at n = 8.

EXACT_SIZES = [n for n in STRATEGIC.sizes if n <= 8]
POLICY = STRATEGIC.evaluation.at(8, STRATEGIC.learner)
# The expectation describes the sweeps only if they explore, on one frozen table.
SOLVABLE = POLICY.greedy_probability < 1 and not POLICY.learning and STRATEGIC.table5 == "one_table"
EXPECTED_SWAPS = ["results/exact/expected_swaps.parquet"] if EXACT_SIZES and SOLVABLE else []


rule exact_optimal_policies:
    """Value iteration on each reward scheme."""
    input:
        spec("studies.strategic.optimal_policies", optimal_policies_for(STRATEGIC)),
    output:
        "results/exact/optimal_policies.parquet",
    log:
        "results/logs/exact_optimal_policies.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=10,
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule exact_expected_swaps:
    """The exact expected swaps of the first replicate's tables."""
    input:
        spec(
            "studies.strategic.expected_swaps",
            {
                "sizes": EXACT_SIZES,
                "policy": POLICY.model_dump(include={"greedy_probability", "first_tie"}),
            },
        ),
        expand(rules.strategic_task2.output.index, n=EXACT_SIZES, batch=0),
    output:
        "results/exact/expected_swaps.parquet",
    log:
        "results/logs/exact_expected_swaps.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=10,
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"
