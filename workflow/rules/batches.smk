# Each experiment's runs that keep their metrics and no Q-tables, under any variant's settings.

from rlsort.experiments.listed import EXPERIMENTS
from rlsort.experiments.race.experiment import RACE
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.transfer.experiment import ALGORITHM_2

RUNS = {experiment: TARGETS.batch_rule(experiment) for experiment in EXPERIMENTS}


use rule stage as transfer_runs with:
    """Whole trials of Algorithm 2, up the chain of sizes."""
    output:
        **RUNS[ALGORITHM_2].outputs,
    log:
        RUNS[ALGORITHM_2].log,
    priority: RUNS[ALGORITHM_2].seconds
    threads: RUNS[ALGORITHM_2].threads
    resources:
        **RUNS[ALGORITHM_2].resources,
    params:
        spec=spec("variants.batch", **RUNS[ALGORITHM_2].settings),


use rule stage as strategic_task1 with:
    """Immediate against delayed reward."""
    output:
        **RUNS[TASK_1].outputs,
    log:
        RUNS[TASK_1].log,
    priority: RUNS[TASK_1].seconds
    threads: RUNS[TASK_1].threads
    resources:
        **RUNS[TASK_1].resources,
    params:
        spec=spec("variants.batch", **RUNS[TASK_1].settings),


use rule stage as strategic_runs with:
    """Task 2, and the sweeps of its tables."""
    output:
        **RUNS[TASK_2].outputs,
    log:
        RUNS[TASK_2].log,
    priority: RUNS[TASK_2].seconds
    threads: RUNS[TASK_2].threads
    resources:
        **RUNS[TASK_2].resources,
    params:
        spec=spec("variants.batch", **RUNS[TASK_2].settings),


use rule stage as race with:
    """Train one arm to the fixed level."""
    output:
        **RUNS[RACE].outputs,
    log:
        RUNS[RACE].log,
    priority: RUNS[RACE].seconds
    threads: RUNS[RACE].threads
    resources:
        **RUNS[RACE].resources,
    params:
        spec=spec("variants.batch", **RUNS[RACE].settings),
