# The verdict on both papers.

VERDICTS = ("numbers", "claims", "findings")


rule verdicts:
    """Join both studies' verdicts."""
    input:
        collecting(
            "verdicts",
            expand(
                "results/{study}/{name}.parquet", study=("transfer", "strategic"), name=VERDICTS
            ),
        ),
    output:
        expand("results/{name}.parquet", name=VERDICTS),
    log:
        "results/logs/verdicts.log",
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


rule report_page:
    """One self-contained page."""
    input:
        spec(
            "studies.report",
            lambda w: wiring.page_settings(
                CONFIG, {"transfer", "strategic", "statistics"}, CAPTIONS
            ),
        ),
        rules.verdicts.output,
        "results/transfer/summary.parquet",
        rules.transfer_collect.output,
        rules.transfer_collect_evaluation.output,
        rules.transfer_tables.output,
        rules.transfer_figures.output,
        rules.strategic_collect.output,
        rules.strategic_tables.output,
        rules.strategic_figures.output,
        rules.exact_optimal_policies.output,
        EXPECTED_SWAPS,
    output:
        "results/report.html",
    log:
        "results/logs/report_page.log",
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
