# Networks against the best table. Only these rules need the extra `deep`.

from rlsort.studies.deep import plan as deep_plan

DEEP, DEEP_PLAN = CONFIG.deep, TARGETS.deep
BATCH = "{agent}-{variant}/n{n}/{first}-{stop}"
BATCH_LOG = "{agent}_{variant}_n{n}_{first}-{stop}"
WEIGHTS = f"results/deep/weights/{BATCH}/index.parquet"
SORTER = DEEP_PLAN.sorter
DEEP_RACE = spec(
    "studies.deep.runs",
    arm=DEEP_PLAN.arm,
    variant=lambda w: w.variant,
    seed=SEED,
    n=size,
    runs=span,
)


use rule stage as deep_table with:
    """Train the table to the level, for a batch of trials."""
    output:
        **metrics(f"deep/batches/{BATCH}", "runs", "seconds"),
    log:
        f"results/logs/deep_{BATCH_LOG}.log",
    wildcard_constraints:
        agent="table",
    priority: deep_plan.seconds
    resources:
        **taking(deep_plan.seconds),
        mem_mb=DEEP_PLAN.memory,
    params:
        spec=DEEP_RACE,


use rule stage as deep_network with:
    """Train a network to the level, and cache its weights. A transfer starts from those at n - 1."""
    input:
        unpack(lambda w: DEEP_PLAN.sources(w, rules.deep_network.output)),
    output:
        **metrics(f"deep/batches/{BATCH}", "runs", "seconds"),
        tables=WEIGHTS,
    log:
        f"results/logs/deep_{BATCH_LOG}.log",
    wildcard_constraints:
        agent="linear|mlp|equivariant",
    priority: deep_plan.seconds
    resources:
        **taking(deep_plan.seconds),
        mem_mb=DEEP_PLAN.memory,
    params:
        spec=DEEP_RACE,


use rule stage as deep_unseen with:
    """Sort long lists with the networks that learned on short ones."""
    input:
        tables=expand(WEIGHTS, n=SORTER[0], agent=SORTER[1], variant=SORTER[2], allow_missing=True),
    output:
        **metrics("deep/batches/unseen/{first}-{stop}", "unseen", "untrained"),
    log:
        "results/logs/deep_unseen_{first}-{stop}.log",
    resources:
        **taking(deep_plan.seconds),
        mem_mb=deep_plan.JAX_MB + deep_plan.MB_FOR_EACH_N,
    params:
        spec=spec(
            "studies.deep.unseen",
            seed=SEED,
            settings=DEEP.unseen,
            hidden=DEEP.equivariant.hidden,
            runs=span,
        ),


use rule stage as deep_publish with:
    """The network that `rlsort sort` uses."""
    input:
        tables=DEEP_PLAN.batches(WEIGHTS, [SORTER])[0],
    output:
        network="results/deep/equivariant.npz",
    log:
        "results/logs/deep_publish.log",
    params:
        spec=spec("studies.deep.publish"),


use rule stage as deep_collect with:
    """Join the batches."""
    input:
        **{
            name: DEEP_PLAN.batches(path, DEEP_PLAN.reported())
            for name, path in rules.deep_table.output.items()
        },
        **{
            name: DEEP_PLAN.batches(path, [SORTER])
            for name, path in rules.deep_unseen.output.items()
        },
    output:
        **metrics("deep", "runs", "seconds", "unseen", "untrained"),
    log:
        "results/logs/deep_collect.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as deep_statistics with:
    """Costs, stability and gains, with their intervals."""
    input:
        **rules.deep_collect.output,
    output:
        **metrics("deep", "races", "summary", "gains"),
    log:
        "results/logs/deep_statistics.log",
    params:
        spec=spec("studies.deep.statistics", bootstrap=BOOTSTRAP, sizes=DEEP.sizes),


use rule stage as deep_figures with:
    """Costs against n."""
    input:
        summary=rules.deep_statistics.output.summary,
    output:
        **figures("deep", "episodes", "costs"),
    log:
        "results/logs/deep_figures.log",
    params:
        spec=spec("studies.deep.figures"),


use rule stage as deep_page with:
    """One self-contained page."""
    input:
        **rules.deep_collect.output,
        **rules.deep_statistics.output,
        figures=rules.deep_figures.output,
    output:
        page="results/deep/report.html",
    log:
        "results/logs/deep_page.log",
    params:
        spec=spec(
            "studies.deep.report",
            probe=DEEP_PLAN.probe,
            shown=shown(CONFIG, "deep", "statistics", warn={"deep"}),
        ),
