"""Every experiment. The config has a section for each, and `compare` can vary any of them."""

from rlsort.experiments.experiment import Experiment
from rlsort.experiments.race.experiment import RACE
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.transfer.experiment import ALGORITHM_2

EXPERIMENTS = [ALGORITHM_2, TASK_1, TASK_2, RACE]


def experiments_of(study: str) -> list[Experiment]:
    return [experiment for experiment in EXPERIMENTS if experiment.study == study]
