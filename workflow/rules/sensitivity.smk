# Both papers under other readings. These runs keep their metrics, and no Q-tables.

from rlsort.studies.sensitivity.targets import DEFAULT, TARGETS

SENSITIVITY = CONFIG.sensitivity
SHARDS = 4  # Jobs that share one search's candidates.


rule sensitivity_transfer:
    """A batch of the transfer study's trials, under one reading."""
    input:
        reading_spec("trials"),
    output:
        "results/sensitivity/runs/{reading}/batch{batch}/trials.parquet",
    log:
        "results/logs/sensitivity_transfer_{reading}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=reading_memory("trials"),
        runtime=reading_minutes("trials", "transfer"),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_task1:
    """A batch of Task 1's replicates, under one reading."""
    input:
        reading_spec("episodes"),
    output:
        "results/sensitivity/runs/{reading}/batch{batch}/episodes.parquet",
    log:
        "results/logs/sensitivity_task1_{reading}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=reading_memory("episodes"),
        runtime=reading_minutes("episodes", "task1"),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_task2:
    """A batch of Task 2's replicates and their sweeps, under one reading."""
    input:
        reading_spec("sweeps"),
    output:
        "results/sensitivity/runs/{reading}/batch{batch}/iterations.parquet",
        "results/sensitivity/runs/{reading}/batch{batch}/sweeps.parquet",
    log:
        "results/logs/sensitivity_task2_{reading}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=reading_memory("sweeps"),
        runtime=reading_minutes("sweeps", "task2"),
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_statistics:
    """Every claim and number under each reading, and the ablation."""
    input:
        spec(
            "studies.sensitivity.statistics",
            lambda w: {
                "bootstrap": BOOTSTRAP,
                "owners": {
                    name: {part: found.owner for part, found in parts.items()}
                    for name, parts in readings().items()
                },
                "files": reading_files(),
            },
        ),
        lambda w: reading_files(),
    output:
        expand(
            "results/sensitivity/{name}.parquet",
            name=("claims", "numbers", "nearness", "budgets", "ablation", "ablation_claims"),
        ),
    log:
        "results/logs/sensitivity_statistics.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(9),
        runtime=10,
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_screen:
    """How near each candidate reading comes to one published result."""
    input:
        spec(
            "studies.sensitivity.screen",
            lambda w: {
                "target": w.target,
                "count": getattr(SENSITIVITY.search, w.target).runs,
                "candidates": plan.candidates(RAW, w.target)[int(w.batch) :: SHARDS],
            },
        ),
    output:
        "results/sensitivity/search/{target}/batch{batch}/screened.parquet",
    log:
        "results/logs/sensitivity_screen_{target}_batch{batch}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=120,
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_confirm:
    """The best candidates again, on fresh runs."""
    input:
        spec(
            "studies.sensitivity.confirm",
            lambda w: {
                "target": w.target,
                "bootstrap": BOOTSTRAP,
                "finalists": SENSITIVITY.search.finalists,
                "count": SENSITIVITY.alternative_runs,
                "files": screened(w.target),
            },
        ),
        lambda w: screened(w.target),
    output:
        "results/sensitivity/search/{target}/search.parquet",
    log:
        "results/logs/sensitivity_confirm_{target}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=60,
    params:
        stage=stage,
    shell:
        "{params.stage} 2>&1 | tee {log:q}"


rule sensitivity_collect:
    """Join the searches."""
    input:
        collecting(
            "sensitivity",
            expand(rules.sensitivity_confirm.output, target=TARGETS)
            + [path for target in TARGETS for path in screened(target)],
        ),
    output:
        "results/sensitivity/search.parquet",
        "results/sensitivity/screened.parquet",
    log:
        "results/logs/sensitivity_collect.log",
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


rule sensitivity_figures:
    """The specification curves."""
    input:
        spec("studies.sensitivity.figures", {}),
        "results/sensitivity/claims.parquet",
    output:
        figure_files("sensitivity", {"transfer": "curves", "strategic": "curves"}),
    log:
        "results/logs/sensitivity_figures.log",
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


rule sensitivity_page:
    """One self-contained page."""
    input:
        spec(
            "studies.sensitivity.report",
            lambda w: wiring.page_settings(
                CONFIG, {"transfer", "strategic", "statistics", "sensitivity"}, CAPTIONS
            ),
        ),
        rules.sensitivity_statistics.output,
        rules.sensitivity_collect.output,
        rules.sensitivity_figures.output,
    output:
        "results/sensitivity/report.html",
    log:
        "results/logs/sensitivity_page.log",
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
