# Both papers under other readings. The readings' runs come from the rules in variants.smk.

from rlsort.studies.sensitivity.targets import TARGETS

SENSITIVITY = CONFIG.sensitivity


use rule stage as sensitivity_statistics with:
    """Every claim and number under each reading, and the ablation."""
    input:
        unpack(lambda w: plan.files(readings())),
        baselines=lambda w: expand(rules.strategic_baselines.output, n=plan.sizes(readings())),
    output:
        **metrics("sensitivity", "claims", "numbers", "nearness", "budgets"),
        **metrics("sensitivity", "ablation", "ablation_claims"),
    log:
        "results/logs/sensitivity_statistics.log",
    resources:
        mem_mb=costs.memory_mb(9),
        runtime=10,
    params:
        spec=spec(
            "studies.sensitivity.statistics",
            bootstrap=BOOTSTRAP,
            readings=lambda w: {name: plan.uses(found) for name, found in readings().items()},
        ),


use rule stage as sensitivity_screen with:
    """How near each candidate reading comes to one published result."""
    output:
        screened="results/sensitivity/search/{target}/batch{batch}/screened.parquet",
    log:
        "results/logs/sensitivity_screen_{target}_batch{batch}.log",
    priority: costs.EARLY
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=120,
    params:
        spec=spec(
            "studies.sensitivity.screen",
            target=lambda w: w.target,
            runs=lambda w: getattr(SENSITIVITY.search, w.target).runs,
            candidates=lambda w: plan.candidates(CONFIG, w.target, int(w.batch)),
        ),


use rule stage as sensitivity_confirm with:
    """The best candidates again, on fresh runs."""
    input:
        screened=lambda w: expand(
            rules.sensitivity_screen.output, target=w.target, batch=plan.shards(CONFIG, w.target)
        ),
    output:
        search="results/sensitivity/search/{target}/search.parquet",
    log:
        "results/logs/sensitivity_confirm_{target}.log",
    priority: costs.EARLY
    resources:
        mem_mb=costs.memory_mb(8),
        runtime=60,
    params:
        spec=spec(
            "studies.sensitivity.confirm",
            target=lambda w: w.target,
            bootstrap=BOOTSTRAP,
            finalists=SENSITIVITY.search.finalists,
            runs=SENSITIVITY.alternative_runs,
        ),


use rule stage as sensitivity_collect with:
    """Join the searches."""
    input:
        search=expand(rules.sensitivity_confirm.output, target=TARGETS),
        screened=[
            rules.sensitivity_screen.output.screened.format(target=target, batch=shard)
            for target in TARGETS
            for shard in plan.shards(CONFIG, target)
        ],
    output:
        **metrics("sensitivity", "search", "screened"),
    log:
        "results/logs/sensitivity_collect.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as sensitivity_figures with:
    """The specification curves."""
    input:
        claims=rules.sensitivity_statistics.output.claims,
    output:
        **figures("sensitivity", {"transfer": "curves", "strategic": "curves"}),
    log:
        "results/logs/sensitivity_figures.log",
    params:
        spec=spec("studies.sensitivity.figures"),


use rule stage as sensitivity_page with:
    """One self-contained page."""
    input:
        **rules.sensitivity_statistics.output,
        **rules.sensitivity_collect.output,
        figures=rules.sensitivity_figures.output,
    output:
        page="results/sensitivity/report.html",
    log:
        "results/logs/sensitivity_page.log",
    params:
        spec=spec(
            "studies.sensitivity.report",
            shown=shown(
                "transfer",
                "strategic",
                "statistics",
                "sensitivity",
                warn={"transfer", "strategic"},
            ),
        ),
