# Past the papers. These runs keep their metrics, and no Q-tables.

EXTENSIONS = CONFIG.extensions
LEARNING = {"seed": SEED, "learner": EXTENSIONS.learner}
RUNNERS = {runner.name: runner for _, runner in EXTENSIONS.races()}
TRIAL_BATCHES = batches(EXTENSIONS, 8)
SELECTION_BATCHES = batches(EXTENSIONS, EXTENSIONS.selection.n)


rule extensions_race:
    """Train one arm to the fixed level, for a batch of trials."""
    input:
        spec(
            "studies.extensions.race",
            lambda w: {
                **LEARNING,
                "n": int(w.n),
                "runner": RUNNERS[w.runner],
                "race": EXTENSIONS.race,
                "runs": batch_runs(EXTENSIONS, w),
            },
        ),
    output:
        "results/extensions/batches/{runner}/n{n}/batch{batch}/races.parquet",
    log:
        "results/logs/extensions_race_{runner}_n{n}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda w: costs.memory_mb(int(w.n), "double_q" in w.runner),
        runtime=minutes("extension", EXTENSIONS),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule extensions_selection:
    """Add training lists one by one, under each way of choosing them."""
    input:
        spec(
            "studies.extensions.selection",
            lambda w: {
                **LEARNING,
                "reward": w.reward,
                "selection": EXTENSIONS.selection.model_dump(exclude={"rewards"}),
                "runs": SELECTION_BATCHES[int(w.batch)],
            },
        ),
    output:
        "results/extensions/batches/selection_{reward}/batch{batch}/selection.parquet",
    log:
        "results/logs/extensions_selection_{reward}_batch{batch}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(EXTENSIONS.selection.n),
        runtime=costs.minutes("extension", EXTENSIONS.selection.n, SELECTION_BATCHES[0][1]),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule extensions_abstraction:
    """Learn on short lists, and sort long ones."""
    input:
        spec(
            "studies.extensions.abstraction",
            lambda w: {
                **LEARNING,
                "abstraction": EXTENSIONS.abstraction,
                "runs": TRIAL_BATCHES[int(w.batch)],
            },
        ),
    output:
        "results/extensions/batches/abstraction/batch{batch}/abstraction.parquet",
    log:
        "results/logs/extensions_abstraction_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=costs.minutes("extension", 8, TRIAL_BATCHES[0][1]),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule extensions_cycle_types:
    """Verify by brute force that cycle type is an exact abstraction."""
    input:
        spec("studies.extensions.exactness", {"sizes": small_sizes(EXTENSIONS)}),
    output:
        "results/extensions/cycle_types.parquet",
    log:
        "results/logs/extensions_cycle_types.log",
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


rule extensions_optimal_policies:
    """Value iteration on each reward scheme."""
    input:
        spec(
            "studies.strategic.optimal_policies",
            optimal_policies_for(EXTENSIONS),
            "extensions.optimal_policies",
        ),
    output:
        "results/extensions/optimal_policies.parquet",
    log:
        "results/logs/extensions_optimal_policies.log",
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


rule extensions_collect:
    """Join the batches."""
    input:
        collecting(
            "extensions",
            [
                rules.extensions_race.output[0].format(runner=runner.name, n=n, batch=batch)
                for n, runner in EXTENSIONS.races()
                for batch in range(len(batches(EXTENSIONS, n)))
            ]
            + expand(
                rules.extensions_selection.output,
                reward=dict.fromkeys(EXTENSIONS.selection.rewards),
                batch=range(len(SELECTION_BATCHES)),
            )
            + expand(rules.extensions_abstraction.output, batch=range(len(TRIAL_BATCHES))),
        ),
    output:
        "results/extensions/races.parquet",
        "results/extensions/selection.parquet",
        "results/extensions/abstraction.parquet",
    log:
        "results/logs/extensions_collect.log",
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


rule extensions_statistics:
    """Gains over training from scratch, with their intervals."""
    input:
        spec(
            "studies.extensions.statistics",
            {
                "bootstrap": BOOTSTRAP,
                "comparisons": EXTENSIONS.comparisons(),
                "enough": EXTENSIONS.enough,
            },
        ),
        rules.extensions_collect.output,
    output:
        expand(
            "results/extensions/{name}.parquet",
            name=("transfer", "rewards", "learners", "states", "gains", "choices"),
        ),
    log:
        "results/logs/extensions_statistics.log",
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


rule extensions_figures:
    """Costs against n, and levels against the number of lists."""
    input:
        spec("studies.extensions.figures", {}),
        rules.extensions_collect.output,
        rules.extensions_statistics.output,
    output:
        figure_files(
            "extensions", {name: name for name in ("transfer", "rewards", "learners", "selection")}
        ),
    log:
        "results/logs/extensions_figures.log",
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


rule extensions_page:
    """One self-contained page."""
    input:
        spec(
            "studies.extensions.report",
            lambda w: wiring.page_settings(CONFIG, {"extensions", "statistics"}, CAPTIONS),
        ),
        rules.extensions_collect.output,
        rules.extensions_statistics.output,
        rules.extensions_figures.output,
        rules.extensions_cycle_types.output,
        rules.extensions_optimal_policies.output,
    output:
        "results/extensions/report.html",
    log:
        "results/logs/extensions_page.log",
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
