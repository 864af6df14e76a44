"""Running one candidate reading of a search."""

from typing import Any

import pandas as pd

from rlsort.schema import Settings
from rlsort.studies.strategic.settings import REWARDS, StrategicSettings
from rlsort.studies.strategic.task2 import task_2
from rlsort.studies.transfer.experiment import run_trials
from rlsort.studies.transfer.settings import TransferSettings


class Candidate(Settings):
    choice: dict[str, Any]  # Its point of the grid. Empty for the default reading.
    seed: int
    study: dict[str, Any]  # That study's section of the config, with the choice applied.

    def trials(self, count: int) -> pd.DataFrame:
        study = TransferSettings(**self.study)
        arms = run_trials(study.chain(self.seed), range(count))
        return pd.DataFrame(arm.row for arm in arms if arm.table.n in study.sizes)

    def iterations(self, count: int) -> pd.DataFrame:
        study = StrategicSettings(**self.study)
        return pd.DataFrame(
            row
            for replicate in range(count)
            for n in study.sizes
            for reward in REWARDS
            for row in task_2(study.replicate(self.seed, n), study.task2, replicate, reward)[1]
        )
