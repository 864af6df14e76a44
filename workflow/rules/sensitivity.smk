# Both papers under other readings. The readings' runs come from the rules in batches.smk.

from rlsort.experiments.cost import memory_mb
from rlsort.pipeline.requests import OTHER_SETTINGS
from rlsort.studies.sensitivity.plan import confirming_seconds, screening_seconds, shards
from rlsort.studies.sensitivity.searches import SOUGHT

SENSITIVITY = CONFIG.sensitivity


use rule stage as sensitivity_statistics with:
    """Every claim and number under each reading, and the ablation."""
    input:
        unpack(lambda w: TARGETS.sensitivity.inputs()),
    output:
        **metrics("sensitivity", "claims", "numbers", "nearness", "budgets"),
        **metrics("sensitivity", "ablation", "ablation_claims"),
    log:
        "results/logs/sensitivity_statistics.log",
    resources:
        mem_mb=memory_mb(9),
        runtime=10,
    params:
        spec=spec(
            "studies.sensitivity.statistics",
            bootstrap=BOOTSTRAP,
            readings=lambda w: TARGETS.sensitivity.readings(),
        ),


use rule stage as sensitivity_screen with:
    """How near each candidate reading comes to one published result."""
    output:
        screened="results/sensitivity/search/{target}/batch{batch}/screened.parquet",
    log:
        "results/logs/sensitivity_screen_{target}_batch{batch}.log",
    priority: EARLY
    resources:
        **taking(lambda w: screening_seconds(SENSITIVITY.search, w.target), OTHER_SETTINGS),
        mem_mb=memory_mb(8),
    params:
        spec=spec(
            "studies.sensitivity.screen",
            target=lambda w: w.target,
            runs=lambda w: TARGETS.sensitivity.search(w.target).runs,
            candidates=lambda w: TARGETS.sensitivity.candidates(w.target, int(w.batch)),
        ),


use rule stage as sensitivity_confirm with:
    """The best candidates again, on fresh runs."""
    input:
        screened=lambda w: expand(
            rules.sensitivity_screen.output,
            target=w.target,
            batch=shards(SENSITIVITY.search, w.target),
        ),
    output:
        search="results/sensitivity/search/{target}/search.parquet",
    log:
        "results/logs/sensitivity_confirm_{target}.log",
    priority: EARLY
    resources:
        **taking(
            lambda w: confirming_seconds(
                SENSITIVITY.search, w.target, SENSITIVITY.alternative_runs
            ),
            OTHER_SETTINGS,
        ),
        mem_mb=memory_mb(8),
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
        search=expand(rules.sensitivity_confirm.output, target=SOUGHT),
        screened=[
            rules.sensitivity_screen.output.screened.format(target=target, batch=shard)
            for target in SOUGHT
            for shard in shards(SENSITIVITY.search, target)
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
        transfer=figure("sensitivity", "transfer", "curves"),
        strategic=figure("sensitivity", "strategic", "curves"),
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
                CONFIG,
                "transfer",
                "strategic",
                "statistics",
                "sensitivity",
                warn={"transfer", "strategic"},
            ),
        ),
