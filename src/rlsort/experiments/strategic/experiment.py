"""Task 1 and Task 2, as experiments."""

from rlsort.experiments.cost import Cost
from rlsort.experiments.experiment import Experiment
from rlsort.experiments.strategic.measures import TASK_1_MEASURES, TASK_2_MEASURES
from rlsort.experiments.strategic.metrics import EPISODES, ITERATIONS, SWEEPS
from rlsort.experiments.strategic.settings import StrategicSettings


def _effort(section: StrategicSettings) -> float:
    task = section.task2
    effort = 1 if task.relax else min(20, 0.3 * task.iteration_budget)
    effort *= 20 if task.undo == "episode" else 1
    effort *= section.sweeps if section.table5 == "retrained" else 1
    return effort + (section.sweeps if section.evaluation.policy == "learning" else 0)


TASK_1 = Experiment(
    name="task1",
    study="strategic",
    section="strategic",
    model=StrategicSettings,
    settings=lambda section, _n: section.task_1(),
    function="rlsort.experiments.strategic.task1:replicates",
    unit="replicate",
    files={"episodes": EPISODES},
    measures=TASK_1_MEASURES,
    cost=Cost((0.28, 15, 60)),
)
TASK_2 = Experiment(
    name="task2",
    study="strategic",
    section="strategic",
    model=StrategicSettings,
    settings=StrategicSettings.swept_task_2,
    function="rlsort.experiments.strategic.sweeps:swept_replicates",
    unit="replicate",
    files={"iterations": ITERATIONS, "sweeps": SWEEPS},
    measures=TASK_2_MEASURES,
    cost=Cost((0.75, 6, 65), effort=_effort),
    keeps_tables=True,
    unaffected={"iterations": {"sweeps"}},
)
