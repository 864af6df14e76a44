# Jwo et al. (2020). Each n trains from the tables that the n before it left.

from rlsort.studies.transfer import names as transfer_names

TRANSFER = CONFIG.transfer
TRAINED = "results/transfer/q_tables/n{n}/batch{batch}/index.parquet"
INHERITED = "results/transfer/q_tables/n{n}/inherited{batch}/index.parquet"
TRANSFER_BATCH = "transfer/batches/n{n}/batch{batch}"


use rule stage as transfer_train with:
    """Algorithm 2 on a batch of trials."""
    input:
        tables=lambda w: [INHERITED] if int(w.n) > TRANSFER.source.chain_start else [],
    output:
        **metrics(TRANSFER_BATCH, "trials", "rounds"),
        tables=TRAINED,
    log:
        "results/logs/transfer_train_n{n}_batch{batch}.log",
    priority: costs.CHAIN
    threads: sweeping_threads
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("transfer", kept_runs(TRANSFER)),
    params:
        spec=spec(
            "studies.transfer.train",
            settings=lambda w: TRANSFER.trial(SEED, int(w.n)),
            runs=kept_runs(TRANSFER),
        ),


use rule stage as transfer_inherit with:
    """Transfer the final tables at n - 1 to n."""
    input:
        tables=source_tables,
    output:
        tables=INHERITED,
    log:
        "results/logs/transfer_inherit_n{n}_batch{batch}.log",
    priority: costs.CHAIN
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("light", kept_runs(TRANSFER)),
    params:
        spec=spec(
            "studies.transfer.inherit",
            settings=lambda w: TRANSFER.inheritance(SEED, int(w.n)),
            runs=kept_runs(TRANSFER),
        ),


use rule stage as transfer_evaluate with:
    """Sweep each cached table afresh, ε-greedy and greedy."""
    input:
        tables=TRAINED,
    output:
        **metrics(TRANSFER_BATCH, "evaluation", "distribution"),
    log:
        "results/logs/transfer_evaluate_n{n}_batch{batch}.log",
    threads: sweeping_threads
    resources:
        mem_mb=memory(TRANSFER),
        runtime=minutes("sweeps", kept_runs(TRANSFER)),
    params:
        spec=spec(
            "studies.transfer.evaluate",
            seed=SEED,
            policies=lambda w: TRANSFER.policies(int(w.n)),
        ),


use rule stage as transfer_collect with:
    """Join the trials of the listed sizes."""
    input:
        trials=DEFAULT.files("trials"),
        rounds=DEFAULT.files("rounds"),
    output:
        **metrics("transfer", "trials", "rounds"),
    log:
        "results/logs/transfer_collect.log",
    priority: costs.EARLY
    params:
        spec=spec("pipeline.collect", counts=DEFAULT.counts("trials")),


use rule stage as transfer_collect_fitted with:
    """The same under the fitted reading."""
    input:
        trials=lambda w: FITTED.files("trials"),
        rounds=lambda w: FITTED.files("rounds"),
    output:
        **metrics("transfer/fitted", "trials", "rounds"),
    log:
        "results/logs/transfer_collect_fitted.log",
    priority: costs.EARLY
    params:
        spec=spec("pipeline.collect", counts=DEFAULT.counts("trials")),


use rule stage as transfer_collect_evaluation with:
    """Join the evaluations of the listed sizes."""
    input:
        evaluation=every_kept(TRANSFER, rules.transfer_evaluate.output.evaluation),
        distribution=every_kept(TRANSFER, rules.transfer_evaluate.output.distribution),
    output:
        **metrics("transfer", "evaluation", "distribution"),
    log:
        "results/logs/transfer_collect_evaluation.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as transfer_statistics with:
    """Summaries, and a verdict on each number and claim."""
    input:
        **fitted("transfer", "trials"),
        trials=rules.transfer_collect.output.trials,
    output:
        **metrics("transfer", *VERDICTS, "summary", "against_paper"),
        text="results/transfer/verdicts.txt",
    log:
        "results/logs/transfer_statistics.log",
    priority: costs.EARLY
    params:
        spec=spec("studies.transfer.statistics", bootstrap=BOOTSTRAP),


use rule stage as transfer_tables with:
    """Tables 1-5, as CSV and LaTeX."""
    input:
        trials=rules.transfer_collect.output.trials,
    output:
        **tables("transfer", transfer_names.tables(TRANSFER.sizes)),
    log:
        "results/logs/transfer_tables.log",
    params:
        spec=spec("studies.transfer.tables", kept=min(TRANSFER.kept, TRANSFER.trials)),


use rule stage as transfer_example with:
    """Figure 1, as PNG and PDF."""
    input:
        tables=TRAINED.format(n=3, batch=0),
    output:
        **figures("transfer", {"figure1": "figure1"}),
    log:
        "results/logs/transfer_example.log",
    params:
        spec=spec("studies.transfer.example", example=TRANSFER.inheritance(SEED, 4)),


use rule stage as transfer_boxplots with:
    """Figures 2 and 3."""
    input:
        **fitted("transfer", "trials"),
        trials=rules.transfer_collect.output.trials,
    output:
        **figures("transfer", {name: name for name in ("figure2", "figure3")}),
    log:
        "results/logs/transfer_boxplots.log",
    params:
        spec=spec("studies.transfer.boxplots"),


use rule stage as transfer_curves with:
    """The learning curves."""
    input:
        rounds=rules.transfer_collect.output.rounds,
    output:
        **figures("transfer", {"learning_curves": "learning_curves"}),
    log:
        "results/logs/transfer_curves.log",
    params:
        spec=spec("studies.transfer.curves"),


rule transfer_figures:
    input:
        rules.transfer_example.output,
        rules.transfer_boxplots.output,
        rules.transfer_curves.output,
