# Past the papers. These runs keep their metrics, and no Q-tables.

from rlsort.studies.extensions.plan import every_batch
from rlsort.studies.extensions.settings import FILES as COMPARED
from rlsort.studies.exact_plan import small_sizes
from rlsort.files import slug

EXTENSIONS = CONFIG.extensions
SELECTING = Request(RACE.cost._replace(effort=lambda _section: 30), lambda w: EXTENSIONS)
ABSTRACTING = Request(RACE.cost._replace(effort=lambda _section: 2), lambda w: EXTENSIONS)
SELECTED = {slug(reward): reward for reward in EXTENSIONS.selection.rewards}


use rule stage as extensions_selection with:
    """Add training lists one by one, under each way of choosing them."""
    output:
        selection="results/extensions/batches/selection_{reward}/n{n}/{first}-{stop}/selection.parquet",
    log:
        "results/logs/extensions_selection_{reward}_n{n}_{first}-{stop}.log",
    priority: EARLY
    resources:
        **SELECTING.resources,
    params:
        spec=spec(
            "studies.extensions.selection",
            seed=SEED,
            learner=EXTENSIONS.learner,
            reward=lambda w: SELECTED[w.reward],
            settings=EXTENSIONS.selection.model_dump(exclude={"rewards"}),
            runs=span,
        ),


use rule stage as extensions_abstraction with:
    """Learn on short lists, and sort long ones."""
    output:
        abstraction="results/extensions/batches/abstraction/n{n}/{first}-{stop}/abstraction.parquet",
    log:
        "results/logs/extensions_abstraction_n{n}_{first}-{stop}.log",
    priority: EARLY
    resources:
        **ABSTRACTING.resources,
    params:
        spec=spec(
            "studies.extensions.abstraction",
            seed=SEED,
            learner=EXTENSIONS.learner,
            settings=EXTENSIONS.abstraction,
            runs=span,
        ),


use rule stage as extensions_cycle_types with:
    """Verify by brute force that cycle type is an exact abstraction."""
    output:
        **metrics("extensions", "cycle_types"),
    log:
        "results/logs/extensions_cycle_types.log",
    params:
        spec=spec("studies.extensions.exactness", sizes=small_sizes(EXTENSIONS)),


use rule stage as extensions_optimal_policies with:
    """Value iteration on each reward scheme."""
    output:
        **metrics("extensions", "optimal_policies"),
    log:
        "results/logs/extensions_optimal_policies.log",
    params:
        spec=spec(
            "studies.optimal_policies",
            **optimal_policies(
                CONFIG, EXTENSIONS, lambda: own_rewards([*TRANSFER.parts(), *EXTENSIONS.parts()])
            ),
        ),


use rule stage as extensions_collect with:
    """Join the batches."""
    input:
        races=lambda w: TARGETS.extensions.batches(),
        selection=[
            every_batch(
                rules.extensions_selection.output.selection,
                EXTENSIONS,
                EXTENSIONS.selection.n,
                reward=reward,
            )
            for reward in SELECTED
        ],
        abstraction=every_batch(
            rules.extensions_abstraction.output.abstraction,
            EXTENSIONS,
            EXTENSIONS.abstraction.train_size,
        ),
    output:
        **metrics("extensions", "races", "selection", "abstraction"),
    log:
        "results/logs/extensions_collect.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as extensions_statistics with:
    """Gains over training from scratch, with their intervals."""
    input:
        **rules.extensions_collect.output,
    output:
        **metrics("extensions", *COMPARED.values(), "gains", "choices"),
    log:
        "results/logs/extensions_statistics.log",
    params:
        spec=spec(
            "studies.extensions.statistics",
            bootstrap=BOOTSTRAP,
            comparisons=lambda w: TARGETS.extensions.comparisons,
            enough=EXTENSIONS.enough,
        ),


use rule stage as extensions_tables with:
    """The gains, as CSV and LaTeX."""
    input:
        gains=rules.extensions_statistics.output.gains,
    output:
        **tables("extensions", ["gains"]),
    log:
        "results/logs/extensions_tables.log",
    params:
        spec=spec("studies.extensions.tables"),


use rule stage as extensions_figures with:
    """Costs against n, and levels against the number of lists."""
    input:
        **rules.extensions_collect.output,
        **rules.extensions_statistics.output,
    output:
        **figures("extensions", "transfer", "rewards", "learners", "selection"),
    log:
        "results/logs/extensions_figures.log",
    params:
        spec=spec("studies.extensions.figures"),


use rule stage as extensions_page with:
    """One self-contained page."""
    input:
        **rules.extensions_collect.output,
        **rules.extensions_statistics.output,
        **rules.extensions_cycle_types.output,
        **rules.extensions_optimal_policies.output,
        figures=rules.extensions_figures.output,
    output:
        page="results/extensions/report.html",
    log:
        "results/logs/extensions_page.log",
    params:
        spec=spec(
            "studies.extensions.report",
            shown=shown(CONFIG, "extensions", "statistics", warn={"extensions"}),
        ),
