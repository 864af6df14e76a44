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
    priority: 2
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
    priority: 2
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
    priority: 1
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
    priority: 1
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


use rule stage as transfer_figures with:
    """Figures 1-3 and the learning curves, as PNG and PDF."""
    input:
        **rules.transfer_collect.output,
        **fitted("transfer", "trials"),
        tables=TRAINED.format(n=3, batch=0),
    output:
        **figures("transfer", {name: name for name in transfer_names.FIGURES}),
    log:
        "results/logs/transfer_figures.log",
    priority: 1
    params:
        spec=spec("studies.transfer.figures", example=TRANSFER.inheritance(SEED, 4)),
