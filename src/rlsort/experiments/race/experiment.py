"""The race, as an experiment."""

from typing import TYPE_CHECKING

from rlsort.experiments.cost import Cost
from rlsort.experiments.experiment import Experiment, Measures
from rlsort.experiments.race.metrics import RACES
from rlsort.experiments.race.settings import RaceSettings
from rlsort.schema import Metrics

if TYPE_CHECKING:
    import pandas as pd


def _with_source_chain(metrics: Metrics) -> pd.DataFrame:
    races = metrics["races"]
    return races.assign(
        total_episodes=races["episodes"] + races["source_episodes"],
        total_updates=races["updates"] + races["source_updates"],
    )


def _fell_short(races: pd.DataFrame) -> pd.Series[bool]:
    return ~(races["reached"] & races["source_reached"])


RACE = Experiment(
    name="race",
    study="race",
    section="extensions",
    model=RaceSettings,
    settings=lambda section, _n: section.arm(),
    function="rlsort.experiments.race.trials:trials",
    unit="trial",
    files={"races": RACES},
    measures=Measures(
        per_run=_with_source_chain,
        columns={**RACES, "total_episodes": int, "total_updates": int},
        met_a_cap={"total_episodes": _fell_short, "total_updates": _fell_short},
    ),
    cost=Cost((0.5, 15, 1000), sweeps=True),  # The last is extrapolated.
)
