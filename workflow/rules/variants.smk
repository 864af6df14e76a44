# Runs that keep their metrics and no Q-tables, under the settings of any variant.


use rule stage as transfer_runs with:
    """Whole trials of Algorithm 2, up the chain of sizes."""
    output:
        trials=variants.path("trials"),
        rounds=variants.path("rounds"),
    log:
        "results/logs/transfer_runs_{variant}_{first}-{stop}.log",
    priority: seconds_of("trials", "transfer")
    threads: threads_of("trials")
    resources:
        **costs_of("trials", "transfer"),
    params:
        spec=spec("studies.transfer.runs", chain=settings_of("trials", "chain"), runs=span),


use rule stage as strategic_task1 with:
    """Immediate against delayed reward."""
    output:
        episodes=variants.path("episodes"),
    log:
        "results/logs/strategic_task1_{variant}_n{n}_{first}-{stop}.log",
    priority: seconds_of("episodes", "task1")
    resources:
        **costs_of("episodes", "task1"),
    params:
        spec=spec(
            "studies.strategic.task1_runs",
            settings=settings_of("episodes", "settings"),
            task=settings_of("episodes", "task"),
            runs=span,
        ),


use rule stage as strategic_runs with:
    """Task 2, and the sweeps of its tables."""
    output:
        iterations=variants.path("iterations"),
        sweeps=variants.path("sweeps"),
    log:
        "results/logs/strategic_runs_{variant}_n{n}_{first}-{stop}.log",
    priority: seconds_of("sweeps", "task2")
    resources:
        **costs_of("sweeps", "task2"),
    params:
        spec=spec(
            "studies.strategic.task2_runs",
            settings=settings_of("sweeps", "settings"),
            task=settings_of("sweeps", "task"),
            sweeps=settings_of("sweeps", "sweeps"),
            runs=span,
        ),


use rule stage as race with:
    """Train one arm to the fixed level."""
    output:
        races=variants.path("races"),
    log:
        "results/logs/race_{variant}_n{n}_{first}-{stop}.log",
    priority: seconds_of("races", "extension")
    threads: threads_of("races")
    resources:
        **costs_of("races", "extension"),
    params:
        spec=spec("studies.race.runs", entry=settings_of("races", "entry"), runs=span),
