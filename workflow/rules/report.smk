# The verdict on both papers.


use rule stage as verdicts with:
    """Join both studies' verdicts."""
    input:
        **{
            name: [rules.transfer_statistics.output[name], rules.strategic_statistics.output[name]]
            for name in VERDICTS
        },
    output:
        **{name: f"results/{name}.parquet" for name in VERDICTS},
    log:
        "results/logs/verdicts.log",
    priority: EARLY
    params:
        spec=spec("pipeline.collect"),


use rule stage as verdict_figure with:
    """Each claim's effect as published, as written and as fitted."""
    input:
        claims=rules.verdicts.output.claims,
        effects=rules.verdicts.output.effects,
    output:
        forest=[
            captioned("results/figures/verdicts.png", "verdicts", "forest"),
            "results/figures/verdicts.pdf",
        ],
    log:
        "results/logs/verdict_figure.log",
    priority: EARLY
    params:
        spec=spec("studies.replication.forest"),


use rule stage as verdict_table with:
    """The verdicts, as CSV and LaTeX."""
    input:
        claims=rules.verdicts.output.claims,
    output:
        verdicts=multiext("results/tables/verdicts", ".csv", ".tex"),
    log:
        "results/logs/verdict_table.log",
    params:
        spec=spec("studies.replication.verdict_table"),


use rule stage as learning_picture with:
    """An agent that learns one list, to open the page."""
    output:
        picture=[
            captioned("results/figures/learning.png", "verdicts", "learning"),
            "results/figures/learning.pdf",
        ],
    log:
        "results/logs/learning_picture.log",
    params:
        spec=spec("studies.replication.picture", seed=SEED),


use rule stage as report_page with:
    """One self-contained page."""
    input:
        **rules.verdicts.output,
        **rules.transfer_collect.output,
        **rules.transfer_collect_evaluation.output,
        **rules.strategic_collect.output,
        **rules.exact_optimal_policies.output,
        **REPLICATION.fitted_files("transfer", "trials"),
        **REPLICATION.fitted_files("strategic", *STRATEGIC_FILES),
        **metrics("transfer", "summary", "against_paper"),
        **metrics("strategic", "ablation"),
        picture=rules.learning_picture.output,
        forest=rules.verdict_figure.output,
        expected_swaps=EXPECTED_SWAPS,
        transfer_tables=rules.transfer_tables.output,
        transfer_figures=rules.transfer_figures.input,
        strategic_tables=rules.strategic_tables.output,
        strategic_figures=rules.strategic_figures.input,
    output:
        page="results/report.html",
    log:
        "results/logs/report_page.log",
    params:
        spec=spec(
            "studies.replication.report",
            shown=shown(
                CONFIG,
                "transfer",
                "strategic",
                "fitted",
                "statistics",
                "verdicts",
                warn={"transfer", "strategic"},
            ),
            marked_from_reference=[s for s in ("transfer", "strategic") if elsewhere(CONFIG, s)],
        ),
