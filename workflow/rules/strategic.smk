# Lin et al. (2020). Task 1 keeps no Q-tables, so its rule is in variants.smk.

from rlsort.studies.strategic import names as strategic_names

STRATEGIC = CONFIG.strategic
STRATEGIC_BATCH = "strategic/batches/n{n}/batch{batch}"
STRATEGIC_FILES = ("episodes", "iterations", "sweeps")


use rule stage as strategic_task2 with:
    """Goal-driven design and good trajectories, on a batch of replicates."""
    output:
        **metrics(STRATEGIC_BATCH, "iterations"),
        tables="results/strategic/q_tables/n{n}/batch{batch}/index.parquet",
    log:
        "results/logs/strategic_task2_n{n}_batch{batch}.log",
    priority: 1
    resources:
        mem_mb=memory(STRATEGIC),
        runtime=minutes("task2", kept_runs(STRATEGIC)),
    params:
        spec=spec(
            "studies.strategic.train",
            settings=lambda w: STRATEGIC.replicate(SEED, int(w.n)),
            task=STRATEGIC.task2,
            runs=kept_runs(STRATEGIC),
        ),


use rule stage as strategic_evaluate with:
    """Sweep each cached table many times."""
    input:
        tables=rules.strategic_task2.output.tables,
    output:
        **metrics(STRATEGIC_BATCH, "sweeps", "exploration"),
    log:
        "results/logs/strategic_evaluate_n{n}_batch{batch}.log",
    priority: 1
    resources:
        mem_mb=memory(STRATEGIC),
        runtime=minutes("sweeps", kept_runs(STRATEGIC)),
    params:
        spec=spec("studies.strategic.evaluate", sweeps=lambda w: STRATEGIC.sweeping(SEED, int(w.n))),


use rule stage as strategic_baselines with:
    """The classical sorts, on all n! lists."""
    output:
        baselines="results/strategic/batches/n{n}/baselines.parquet",
    log:
        "results/logs/strategic_baselines_n{n}.log",
    priority: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=lambda w: costs.minutes("baselines", int(w.n)),
    params:
        spec=spec("studies.strategic.baselines", n=lambda w: int(w.n)),


use rule stage as strategic_collect with:
    """Join the replicates of the listed sizes."""
    input:
        **{file: DEFAULT.files(file) for file in STRATEGIC_FILES},
        baselines=expand(rules.strategic_baselines.output, n=STRATEGIC.sizes),
        exploration=every_kept(STRATEGIC, rules.strategic_evaluate.output.exploration),
    output:
        **metrics("strategic", *STRATEGIC_FILES, "baselines", "exploration"),
    log:
        "results/logs/strategic_collect.log",
    priority: 1
    params:
        spec=spec("pipeline.collect"),


use rule stage as strategic_collect_fitted with:
    """The same under the fitted reading."""
    input:
        unpack(lambda w: {file: FITTED.files(file) for file in STRATEGIC_FILES}),
    output:
        **metrics("strategic/fitted", *STRATEGIC_FILES),
    log:
        "results/logs/strategic_collect_fitted.log",
    priority: 1
    params:
        spec=spec("pipeline.collect"),


use rule stage as strategic_statistics with:
    """A verdict on each number and claim, and the ablation."""
    input:
        **rules.strategic_collect.output,
        **fitted("strategic", *STRATEGIC_FILES),
        **READINGS.cell_files(),
        **metrics("exact", "optimal_policies"),
    output:
        **metrics("strategic", *VERDICTS, "ablation", "ablation_claims"),
        text="results/strategic/verdicts.txt",
    log:
        "results/logs/strategic_statistics.log",
    params:
        spec=spec("studies.strategic.statistics", bootstrap=BOOTSTRAP, ablation=READINGS.ablation),


use rule stage as strategic_tables with:
    """Tables 1-5, as CSV and LaTeX."""
    input:
        **rules.strategic_collect.output,
    output:
        **tables("strategic", strategic_names.tables(STRATEGIC.sizes)),
    log:
        "results/logs/strategic_tables.log",
    params:
        spec=spec("studies.strategic.tables"),


use rule stage as strategic_figures with:
    """Figures 1-7 and the learning curves, as PNG and PDF."""
    input:
        **rules.strategic_collect.output,
    output:
        **figures("strategic", strategic_names.figures(STRATEGIC.sizes)),
    log:
        "results/logs/strategic_figures.log",
    priority: 1
    params:
        spec=spec("studies.strategic.figures", procedure=STRATEGIC.procedure()),
