# Lin et al. (2020). Task 1 keeps no Q-tables, so its rule is in batches.smk.

from rlsort.pipeline.requests import LEAST_MB, minutes
from rlsort.studies.strategic import plan as strategic_plan
from rlsort.studies.strategic import names as strategic_names

STRATEGIC = CONFIG.strategic
STRATEGIC_BATCH = "strategic/batches/n{n}/batch{batch}"
STRATEGIC_FILES = ("episodes", "iterations", "sweeps")
KEPT_REPLICATES = KeptBatches(STRATEGIC)
SWEEPING = KEPT_REPLICATES.request(strategic_plan.SWEEPING)
EPISODES_FIGURES = {strategic_names.episodes_figure(n): n for n in STRATEGIC.sizes}
SWEEPS_FIGURES = {strategic_names.sweeps_figure(n): n for n in STRATEGIC.sizes}


use rule stage as strategic_task2 with:
    """Goal-driven design and good trajectories, on a batch of replicates."""
    output:
        **metrics(STRATEGIC_BATCH, "iterations"),
        tables="results/strategic/q_tables/n{n}/batch{batch}/index.parquet",
    log:
        "results/logs/strategic_task2_n{n}_batch{batch}.log",
    priority: EARLY
    resources:
        **KEPT_REPLICATES.request(TASK_2.cost).resources,
    params:
        spec=spec(
            "studies.strategic.train",
            settings=STRATEGIC.task_2(),
            seed=SEED,
            n=size,
            runs=KEPT_REPLICATES.runs,
        ),


use rule stage as strategic_evaluate with:
    """Sweep each cached table many times."""
    input:
        tables=rules.strategic_task2.output.tables,
    output:
        **metrics(STRATEGIC_BATCH, "sweeps", "exploration"),
    log:
        "results/logs/strategic_evaluate_n{n}_batch{batch}.log",
    priority: SWEEPING.seconds
    threads: SWEEPING.threads
    resources:
        **SWEEPING.resources,
    params:
        spec=spec(
            "studies.strategic.evaluate", sweeps=lambda w: STRATEGIC.sweeping(size(w)), seed=SEED
        ),


use rule stage as strategic_baselines with:
    """The classical sorts, on all n! lists."""
    output:
        baselines=strategic_plan.BASELINES,
    log:
        "results/logs/strategic_baselines_n{n}.log",
    priority: NEEDS_NO_KERNEL
    resources:
        mem_mb=LEAST_MB,
        runtime=lambda w: minutes(strategic_plan.CLASSICAL.seconds(size(w))),
    params:
        spec=spec("studies.strategic.baselines", n=size, moves=STRATEGIC.moves),


use rule stage as strategic_collect with:
    """Join the replicates of the listed sizes."""
    input:
        unpack(lambda w: REPLICATION.strategic_batches(WRITTEN)),
        baselines=expand(rules.strategic_baselines.output, n=STRATEGIC.sizes),
        exploration=KEPT_REPLICATES.every(rules.strategic_evaluate.output.exploration),
    output:
        **metrics("strategic", *STRATEGIC_FILES, "baselines", "exploration"),
    log:
        "results/logs/strategic_collect.log",
    priority: EARLY
    params:
        spec=spec("pipeline.collect"),


use rule stage as strategic_collect_fitted with:
    """The same under the fitted reading."""
    input:
        unpack(lambda w: REPLICATION.strategic_batches(FITTED)),
    output:
        **metrics("strategic/fitted", *STRATEGIC_FILES),
    log:
        "results/logs/strategic_collect_fitted.log",
    priority: EARLY
    params:
        spec=spec("pipeline.collect"),


use rule stage as strategic_statistics with:
    """A verdict on each number and claim, and the ablation."""
    input:
        **rules.strategic_collect.output,
        **REPLICATION.fitted_files("strategic", *STRATEGIC_FILES),
        **REPLICATION.cell_inputs(),
        **metrics("exact", "optimal_policies"),
    output:
        **metrics("strategic", *VERDICTS, "ablation", "ablation_claims"),
        text="results/strategic/verdicts.txt",
    log:
        "results/logs/strategic_statistics.log",
    priority: EARLY
    params:
        spec=spec(
            "studies.strategic.statistics",
            bootstrap=BOOTSTRAP,
            cells=REPLICATION.cells(),
            moves=STRATEGIC.moves,
            elsewhere=elsewhere(CONFIG, "strategic"),
        ),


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


use rule stage as strategic_flowchart with:
    """Figure 1, as PNG and PDF."""
    output:
        figure1=figure("strategic", "figure1", "flowchart"),
    log:
        "results/logs/strategic_flowchart.log",
    priority: NEEDS_NO_KERNEL
    params:
        spec=spec(
            "studies.strategic.flowchart",
            task=STRATEGIC.task2,
            passing=STRATEGIC.passing,
            lists=STRATEGIC.lists,
            budget=STRATEGIC.learner.episode_budget,
            moves=STRATEGIC.moves,
        ),


use rule stage as strategic_episodes_figure with:
    """One of Figures 2-4."""
    input:
        episodes=rules.strategic_collect.output.episodes,
    output:
        figure=figure("strategic", "{figure}", "episodes"),
    log:
        "results/logs/strategic_{figure}.log",
    wildcard_constraints:
        figure="|".join(EPISODES_FIGURES),
    params:
        spec=spec(
            "studies.strategic.episodes_figure",
            n=lambda w: EPISODES_FIGURES[w.figure],
            moves=STRATEGIC.moves,
        ),


use rule stage as strategic_sweeps_figure with:
    """One of Figures 5-7."""
    input:
        **rules.strategic_collect.output,
    output:
        figure=figure("strategic", "{figure}", "sweeps"),
    log:
        "results/logs/strategic_{figure}.log",
    wildcard_constraints:
        figure="|".join(SWEEPS_FIGURES),
    params:
        spec=spec("studies.strategic.sweeps_figure", n=lambda w: SWEEPS_FIGURES[w.figure]),


use rule stage as strategic_curves with:
    """The learning curves."""
    input:
        iterations=rules.strategic_collect.output.iterations,
    output:
        **figures("strategic", "learning_curves"),
    log:
        "results/logs/strategic_curves.log",
    params:
        spec=spec("studies.strategic.curves", moves=STRATEGIC.moves),


rule strategic_figures:
    input:
        rules.strategic_flowchart.output,
        expand(rules.strategic_episodes_figure.output, figure=EPISODES_FIGURES),
        expand(rules.strategic_sweeps_figure.output, figure=SWEEPS_FIGURES),
        rules.strategic_curves.output,
