# Any settings, side by side. The points' runs come from the rules in batches.smk.

from rlsort.experiments.listed import experiments_of

COMPARED_EXPERIMENTS = experiments_of(CONFIG.compare.study)
COMPARED_SECTION = COMPARED_EXPERIMENTS[0].section


use rule stage as compare_statistics with:
    """Every run with its settings, and each point against the baseline."""
    input:
        unpack(lambda w: TARGETS.comparison.inputs()),
    output:
        **metrics("compare", "runs", "summary"),
    log:
        "results/logs/compare_statistics.log",
    params:
        spec=spec(
            "studies.compare.statistics",
            study=CONFIG.compare.study,
            points=lambda w: TARGETS.comparison.points,
            bootstrap=BOOTSTRAP,
        ),


use rule stage as compare_optimal_policies with:
    """Value iteration on each reward."""
    output:
        **metrics("compare", "optimal_policies"),
    log:
        "results/logs/compare_optimal_policies.log",
    params:
        spec=spec(
            "studies.optimal_policies",
            **optimal_policies(
                CONFIG, getattr(CONFIG, COMPARED_SECTION), lambda: TARGETS.comparison.rewards()
            ),
        ),


use rule stage as compare_figures with:
    """Each point's ratio to the baseline."""
    input:
        summary=rules.compare_statistics.output.summary,
    output:
        **figures("compare", "ratios"),
    log:
        "results/logs/compare_figures.log",
    params:
        spec=spec("studies.compare.figures"),


use rule stage as compare_page with:
    """One self-contained page."""
    input:
        **rules.compare_optimal_policies.output,
        summary=rules.compare_statistics.output.summary,
        figures=rules.compare_figures.output,
    output:
        page="results/compare/report.html",
    log:
        "results/logs/compare_page.log",
    params:
        spec=spec(
            "studies.compare.report",
            shown=shown(CONFIG, "compare", COMPARED_SECTION, warn=set()),
            caveats=[experiment.measures.caveat for experiment in COMPARED_EXPERIMENTS],
        ),
