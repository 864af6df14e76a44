# Other moves. The runs of the papers' experiments come from the rules in batches.smk.

from rlsort.studies.moves import plan as moves_plan

MOVES = CONFIG.moves_study
PROBLEMS = moves_plan.problems(MOVES)
PAIR_TABLE_MB = 1000
TRANSFER_SECONDS = moves_plan.solving_seconds(MOVES.transfer.target, MOVES.lists)
SOLVING_SECONDS = {
    name: moves_plan.solving_seconds(problem, MOVES.lists)
    for name, (_, problem) in PROBLEMS.items()
}


use rule stage as moves_statistics with:
    """The main claims under each move set, and the test of the explanation."""
    input:
        unpack(lambda w: TARGETS.moves.inputs()),
    output:
        **metrics("moves", "claims", "explanation"),
    log:
        "results/logs/moves_statistics.log",
    priority: EARLY
    params:
        spec=spec(
            "studies.moves.statistics",
            tested=lambda w: TARGETS.moves.tested,
            signals=lambda w: TARGETS.moves.signals,
            bootstrap=BOOTSTRAP,
        ),


use rule stage as moves_solvers with:
    """Learn one problem's pair table, and sort with it and with its controls."""
    output:
        **metrics("moves/batches/problems/{problem}", "solvers"),
    log:
        "results/logs/moves_solvers_{problem}.log",
    priority: lambda w: SOLVING_SECONDS[w.problem]
    resources:
        **taking(lambda w: SOLVING_SECONDS[w.problem]),
        mem_mb=PAIR_TABLE_MB,
    params:
        spec=spec(
            "studies.moves.solvers",
            name=lambda w: PROBLEMS[w.problem][0],
            problem=lambda w: PROBLEMS[w.problem][1],
            lists=MOVES.lists,
            beams=MOVES.beams,
            peer_version=lambda w: moves_plan.peer_version(),
            bootstrap=BOOTSTRAP,
        ),


use rule stage as moves_transfer with:
    """One trial of passing a smaller graph's pair table to a larger one."""
    output:
        **metrics("moves/batches/transfer/{first}", "transfer"),
    log:
        "results/logs/moves_transfer_{first}.log",
    resources:
        **taking(lambda _: TRANSFER_SECONDS),
        mem_mb=PAIR_TABLE_MB,
    params:
        spec=spec(
            "studies.moves.transfer",
            settings=MOVES.transfer,
            lists=MOVES.lists,
            seed=SEED,
            trial=lambda w: int(w.first),
        ),


use rule stage as moves_collect with:
    """Join the pair tables' results."""
    input:
        solvers=expand(rules.moves_solvers.output, problem=PROBLEMS),
        transfer=expand(rules.moves_transfer.output, first=range(MOVES.transfer.trials)),
    output:
        **metrics("moves", "solvers", "transfer"),
    log:
        "results/logs/moves_collect.log",
    params:
        spec=spec("pipeline.collect"),


use rule stage as moves_figures with:
    """The map of claims against move sets, and the pair table against its rivals."""
    input:
        **rules.moves_statistics.output,
        **rules.moves_collect.output,
    output:
        **figures("moves", "claims", "solvers"),
    log:
        "results/logs/moves_figures.log",
    params:
        spec=spec("studies.moves.figures"),


use rule stage as moves_page with:
    """One self-contained page."""
    input:
        **rules.moves_statistics.output,
        **rules.moves_collect.output,
        figures=rules.moves_figures.output,
    output:
        page="results/moves/report.html",
    log:
        "results/logs/moves_page.log",
    params:
        spec=spec(
            "studies.moves.report",
            shown=shown(CONFIG, "moves_study", "learner", warn={"learner"}, captions="moves"),
            bootstrap=BOOTSTRAP,
        ),
