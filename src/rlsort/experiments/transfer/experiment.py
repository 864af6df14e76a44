"""Algorithm 2, as an experiment."""

from operator import itemgetter
from typing import TYPE_CHECKING

from rlsort.experiments.cost import Cost
from rlsort.experiments.experiment import Experiment, Measures
from rlsort.experiments.transfer.metrics import ROUNDS, TRIALS
from rlsort.experiments.transfer.settings import TransferSettings

if TYPE_CHECKING:
    import pandas as pd


def _met_a_cap(trials: pd.DataFrame) -> pd.Series[bool]:
    out_of_rounds = trials["stop_reason"] == "round_budget"
    return out_of_rounds | (trials["budget_hits"] > 0) | (trials["capped_lists"] > 0)


def _effort(section: TransferSettings) -> float:
    return 10 if section.protocol.stop == "separately" else 1


ALGORITHM_2 = Experiment(
    name="transfer",
    study="transfer",
    section="transfer",
    model=TransferSettings,
    settings=TransferSettings.chain,
    function="rlsort.experiments.transfer.trials:trials",
    unit="trial",
    files={"trials": TRIALS, "rounds": ROUNDS},
    measures=Measures(
        per_run=itemgetter("trials"),
        columns=TRIALS,
        met_a_cap=dict.fromkeys(("episodes", "training_level", "brain_capacity"), _met_a_cap),
        arm="method",
        caveat="Algorithm 2 stops when both of its arms are alike, however poor they are. "
        "So read the episodes beside the training level, in which lower is better.",
    ),
    cost=Cost((0.16, 6, 480), sweeps=True, effort=_effort),
    chained=True,
    keeps_tables=True,
)
