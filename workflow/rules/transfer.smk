# Jwo et al. (2020). Each n trains from the tables that the n before it left.

from rlsort.studies.transfer import names as transfer_names

TRANSFER = CONFIG.transfer
TRAINED = "results/transfer/q_tables/n{n}/batch{batch}/index.parquet"
INHERITED = "results/transfer/q_tables/n{n}/inherited{batch}/index.parquet"


rule transfer_train:
    """Algorithm 2 on a batch of trials."""
    input:
        spec(
            "studies.transfer.train",
            lambda w: {
                "trial": TRANSFER.trial(SEED, int(w.n)),
                "runs": batch_runs(TRANSFER, w),
                "inherits": inherits(w),
            },
        ),
        lambda w: [INHERITED] if inherits(w) else [],
    output:
        TRAINED,
        "results/transfer/batches/n{n}/batch{batch}/trials.parquet",
        "results/transfer/batches/n{n}/batch{batch}/rounds.parquet",
    log:
        "results/logs/transfer_train_n{n}_batch{batch}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("transfer", TRANSFER),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule transfer_inherit:
    """Transfer the final tables at n - 1 to n."""
    input:
        spec(
            "studies.transfer.inherit",
            lambda w: {
                "inheritance": TRANSFER.inheritance(SEED, int(w.n)),
                "runs": batch_runs(TRANSFER, w),
            },
        ),
        source_tables,
    output:
        INHERITED,
    log:
        "results/logs/transfer_inherit_n{n}_batch{batch}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("light", TRANSFER),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule transfer_evaluate:
    """Sweep each cached table afresh, ε-greedy and greedy."""
    input:
        spec(
            "studies.transfer.evaluate",
            lambda w: {
                "seed": SEED,
                "policies": {
                    name: TRANSFER.evaluation.at(int(w.n), TRANSFER.learner, name)
                    for name in ("epsilon_greedy", "greedy")
                },
            },
        ),
        TRAINED,
    output:
        "results/transfer/batches/n{n}/batch{batch}/evaluation.parquet",
        "results/transfer/batches/n{n}/batch{batch}/distribution.parquet",
    log:
        "results/logs/transfer_evaluate_n{n}_batch{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("sweeps", TRANSFER),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule transfer_collect:
    """Join the training batches of the listed sizes."""
    input:
        collecting("transfer", every_batch(TRANSFER, *rules.transfer_train.output[1:])),
    output:
        trials="results/transfer/trials.parquet",
        rounds="results/transfer/rounds.parquet",
    log:
        "results/logs/transfer_collect.log",
    priority: 1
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


rule transfer_collect_evaluation:
    """Join the evaluation batches of the listed sizes."""
    input:
        collecting("transfer.evaluation", every_batch(TRANSFER, *rules.transfer_evaluate.output)),
    output:
        "results/transfer/evaluation.parquet",
        "results/transfer/distribution.parquet",
    log:
        "results/logs/transfer_collect_evaluation.log",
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


rule transfer_statistics:
    """Summaries, and a verdict on each number and claim."""
    input:
        spec("studies.transfer.statistics", {"bootstrap": BOOTSTRAP}),
        rules.transfer_collect.output.trials,
    output:
        "results/transfer/summary.parquet",
        "results/transfer/numbers.parquet",
        "results/transfer/claims.parquet",
        "results/transfer/findings.parquet",
    log:
        "results/logs/transfer_statistics.log",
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


rule transfer_tables:
    """Tables 1-5, as CSV and LaTeX."""
    input:
        spec("studies.transfer.tables", {}),
        rules.transfer_collect.output.trials,
    output:
        table_files("transfer", transfer_names.tables(TRANSFER.sizes)),
    log:
        "results/logs/transfer_tables.log",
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


rule transfer_figures:
    """Figures 1-3 and the learning curves, as PNG and PDF."""
    input:
        spec("studies.transfer.figures", {"mapping": TRANSFER.source.mapping}),
        rules.transfer_collect.output,
        TRAINED.format(n=3, batch=0),
        INHERITED.format(n=4, batch=0),
    output:
        figure_files("transfer", {name: name for name in transfer_names.FIGURES}),
    log:
        "results/logs/transfer_figures.log",
    priority: 1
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
