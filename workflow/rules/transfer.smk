# Jwo et al. (2020). Each n trains from the tables that the n before it left.

from rlsort.analysis.readings import FITTED, WRITTEN
from rlsort.studies.transfer import names as transfer_names
from rlsort.studies.transfer import plan as transfer_plan
from rlsort.studies.transfer.plan import INHERITED, TRAINED

TRANSFER = CONFIG.transfer
TRANSFER_BATCH = "transfer/batches/n{n}/batch{batch}"
KEPT_TRIALS = KeptBatches(TRANSFER)
TRAINING = KEPT_TRIALS.request(ALGORITHM_2.cost)
EVALUATING = KEPT_TRIALS.request(transfer_plan.EVALUATING)
# A batch of whole trials also has the sizes that only feed the chain.
LISTED_TRIALS = ALGORITHM_2.unit, REPLICATION.default.counts(ALGORITHM_2)


use rule stage as transfer_train with:
    """Algorithm 2 on a batch of trials."""
    input:
        tables=lambda w: transfer_plan.inherited(TRANSFER, size(w)),
    output:
        **metrics(TRANSFER_BATCH, "trials", "rounds"),
        tables=TRAINED,
    log:
        "results/logs/transfer_train_n{n}_batch{batch}.log",
    priority: CHAIN
    threads: TRAINING.threads
    resources:
        **TRAINING.resources,
    params:
        spec=spec(
            transfer_plan.training_stage(TRANSFER),
            settings=lambda w: transfer_plan.training_settings(TRANSFER, size(w)),
            seed=SEED,
            n=size,
            runs=KEPT_TRIALS.runs,
        ),


use rule stage as transfer_inherit with:
    """Transfer the final tables at n - 1 to n."""
    input:
        tables=lambda w: transfer_plan.sources(TRANSFER, size(w), KEPT_TRIALS.runs(w)),
    output:
        tables=INHERITED,
    log:
        "results/logs/transfer_inherit_n{n}_batch{batch}.log",
    priority: CHAIN
    resources:
        **KEPT_TRIALS.request(transfer_plan.INHERITING).resources,
    params:
        spec=spec(
            "studies.transfer.inherit",
            settings=lambda w: TRANSFER.inheritance(size(w)),
            seed=SEED,
            n=size,
            runs=KEPT_TRIALS.runs,
        ),


use rule stage as transfer_evaluate with:
    """Sweep each cached table afresh, ε-greedy and greedy."""
    input:
        tables=TRAINED,
    output:
        **metrics(TRANSFER_BATCH, "evaluation", "distribution"),
    log:
        "results/logs/transfer_evaluate_n{n}_batch{batch}.log",
    threads: EVALUATING.threads
    resources:
        **EVALUATING.resources,
    params:
        spec=spec(
            "studies.transfer.evaluate",
            seed=SEED,
            policies=lambda w: TRANSFER.policies(size(w)),
        ),


use rule stage as transfer_collect with:
    """Join the trials of the listed sizes."""
    input:
        **REPLICATION.batches(WRITTEN, ALGORITHM_2),
    output:
        **metrics("transfer", "trials", "rounds"),
    log:
        "results/logs/transfer_collect.log",
    priority: EARLY
    params:
        spec=spec("pipeline.collect", first=LISTED_TRIALS),


use rule stage as transfer_collect_fitted with:
    """The same under the fitted reading."""
    input:
        unpack(lambda w: REPLICATION.batches(FITTED, ALGORITHM_2)),
    output:
        **metrics("transfer/fitted", "trials", "rounds"),
    log:
        "results/logs/transfer_collect_fitted.log",
    priority: EARLY
    params:
        spec=spec("pipeline.collect", first=LISTED_TRIALS),


use rule stage as transfer_collect_evaluation with:
    """Join the evaluations of the listed sizes."""
    input:
        evaluation=KEPT_TRIALS.every(rules.transfer_evaluate.output.evaluation),
        distribution=KEPT_TRIALS.every(rules.transfer_evaluate.output.distribution),
    output:
        **metrics("transfer", "evaluation", "distribution"),
    log:
        "results/logs/transfer_collect_evaluation.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as transfer_statistics with:
    """Summaries, and a verdict on each number and claim."""
    input:
        **REPLICATION.fitted_files("transfer", "trials"),
        trials=rules.transfer_collect.output.trials,
    output:
        **metrics("transfer", *VERDICTS, "summary", "against_paper"),
        text="results/transfer/verdicts.txt",
    log:
        "results/logs/transfer_statistics.log",
    priority: EARLY
    params:
        spec=spec(
            "studies.transfer.statistics",
            bootstrap=BOOTSTRAP,
            moves=TRANSFER.moves,
            elsewhere=elsewhere(CONFIG, "transfer"),
        ),


use rule stage as transfer_tables with:
    """Tables 1-5, as CSV and LaTeX."""
    input:
        trials=rules.transfer_collect.output.trials,
    output:
        **tables("transfer", transfer_names.tables(TRANSFER.sizes)),
    log:
        "results/logs/transfer_tables.log",
    params:
        spec=spec(
            "studies.transfer.tables",
            kept=min(TRANSFER.kept, TRANSFER.trials),
            moves=TRANSFER.moves,
        ),


use rule stage as transfer_example with:
    """Figure 1, as PNG and PDF."""
    input:
        tables=TRAINED.format(n=3, batch=0),
    output:
        **figures("transfer", "figure1"),
    log:
        "results/logs/transfer_example.log",
    params:
        spec=spec("studies.transfer.example", example=transfer_plan.example(TRANSFER), seed=SEED),


use rule stage as transfer_boxplots with:
    """Figures 2 and 3."""
    input:
        **REPLICATION.fitted_files("transfer", "trials"),
        trials=rules.transfer_collect.output.trials,
    output:
        **figures("transfer", "figure2", "figure3"),
    log:
        "results/logs/transfer_boxplots.log",
    params:
        spec=spec("studies.transfer.boxplots", moves=TRANSFER.moves),


use rule stage as transfer_curves with:
    """The learning curves."""
    input:
        rounds=rules.transfer_collect.output.rounds,
    output:
        **figures("transfer", "learning_curves"),
    log:
        "results/logs/transfer_curves.log",
    params:
        spec=spec("studies.transfer.curves", moves=TRANSFER.moves),


rule transfer_figures:
    input:
        rules.transfer_example.output if TRANSFER.moves == "any" else [],
        rules.transfer_boxplots.output,
        rules.transfer_curves.output,
