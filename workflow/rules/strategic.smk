# Lin et al. (2020).

from rlsort.studies.strategic import names as strategic_names

STRATEGIC = CONFIG.strategic


rule strategic_task1:
    """Immediate against delayed reward, on a batch of replicates."""
    input:
        spec(
            "studies.strategic.task1",
            lambda w: {
                "replicate": STRATEGIC.replicate(SEED, int(w.n)),
                "task1": STRATEGIC.task1,
                "runs": batch_runs(STRATEGIC, w),
            },
        ),
    output:
        "results/strategic/batches/n{n}/batch{batch}/episodes.parquet",
    log:
        "results/logs/strategic_task1_n{n}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(STRATEGIC),
        runtime=minutes("task1", STRATEGIC),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule strategic_task2:
    """Goal-driven design and good trajectories, on a batch of replicates."""
    input:
        spec(
            "studies.strategic.task2",
            lambda w: {
                "replicate": STRATEGIC.replicate(SEED, int(w.n)),
                "task2": STRATEGIC.task2,
                "runs": batch_runs(STRATEGIC, w),
            },
        ),
    output:
        index="results/strategic/q_tables/n{n}/batch{batch}/index.parquet",
        iterations="results/strategic/batches/n{n}/batch{batch}/iterations.parquet",
    log:
        "results/logs/strategic_task2_n{n}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(STRATEGIC),
        runtime=minutes("task2", STRATEGIC),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule strategic_evaluate:
    """Sweep each cached table many times."""
    input:
        spec("studies.strategic.evaluate", lambda w: {"sweeps": STRATEGIC.sweeping(SEED, int(w.n))}),
        rules.strategic_task2.output.index,
    output:
        "results/strategic/batches/n{n}/batch{batch}/sweeps.parquet",
    log:
        "results/logs/strategic_evaluate_n{n}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(STRATEGIC),
        runtime=minutes("sweeps", STRATEGIC),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule strategic_baselines:
    """The classical sorts, on all n! lists."""
    input:
        spec("studies.strategic.baselines", lambda w: {"n": int(w.n)}),
    output:
        "results/strategic/batches/n{n}/baselines.parquet",
    log:
        "results/logs/strategic_baselines_n{n}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=lambda w: costs.minutes("baselines", int(w.n)),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule strategic_collect:
    """Join the batches of the listed sizes."""
    input:
        collecting(
            "strategic",
            every_batch(
                STRATEGIC,
                *rules.strategic_task1.output,
                rules.strategic_task2.output.iterations,
                *rules.strategic_evaluate.output,
            )
            + expand(rules.strategic_baselines.output, n=STRATEGIC.sizes),
        ),
    output:
        "results/strategic/episodes.parquet",
        "results/strategic/iterations.parquet",
        "results/strategic/sweeps.parquet",
        "results/strategic/baselines.parquet",
    log:
        "results/logs/strategic_collect.log",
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


rule strategic_statistics:
    """A verdict on each number and claim."""
    input:
        spec("studies.strategic.statistics", {"bootstrap": BOOTSTRAP}),
        rules.strategic_collect.output,
        "results/exact/optimal_policies.parquet",
    output:
        "results/strategic/numbers.parquet",
        "results/strategic/claims.parquet",
        "results/strategic/findings.parquet",
    log:
        "results/logs/strategic_statistics.log",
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


rule strategic_tables:
    """Tables 1-5, as CSV and LaTeX."""
    input:
        spec("studies.strategic.tables", {}),
        rules.strategic_collect.output,
    output:
        table_files("strategic", strategic_names.tables(STRATEGIC.sizes)),
    log:
        "results/logs/strategic_tables.log",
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


rule strategic_figures:
    """Figures 1-7 and the learning curves, as PNG and PDF."""
    input:
        spec(
            "studies.strategic.figures",
            {
                "procedure": {
                    **STRATEGIC.model_dump(include={"lists", "passing", "task2"}),
                    "budget": STRATEGIC.learner.episode_budget,
                }
            },
        ),
        rules.strategic_collect.output,
    output:
        figure_files("strategic", strategic_names.figures(STRATEGIC.sizes)),
    log:
        "results/logs/strategic_figures.log",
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
