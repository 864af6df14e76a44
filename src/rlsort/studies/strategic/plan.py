"""The jobs on the cached Q-tables of Task 2, and on the classical sorts."""

from rlsort.experiments.cost import Cost
from rlsort.experiments.strategic.settings import StrategicSettings
from rlsort.learning.settings import Policy
from rlsort.studies.exact_plan import LARGEST

BASELINES = "results/strategic/batches/n{n}/baselines.parquet"
SWEEPING = Cost((0.18, 2, 90), sweeps=True)
CLASSICAL = Cost((0.7, 7, 80))  # The last is extrapolated.


def sweeping_policy(section: StrategicSettings) -> Policy:
    return section.evaluation.at(LARGEST, section.learner)


def solvable_sizes(section: StrategicSettings) -> list[int]:
    """Where the expected swaps describe the sweeps, which must explore on one frozen table."""
    policy = sweeping_policy(section)
    solvable = policy.greedy_probability < 1 and not policy.learning
    return [n for n in section.sizes if n <= LARGEST and solvable and section.table5 == "one_table"]
