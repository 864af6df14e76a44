"""Running one candidate reading of a search."""

from typing import Any

import pandas as pd

from rlsort.experiments.run import gather, numbered
from rlsort.experiments.strategic.settings import StrategicSettings
from rlsort.experiments.strategic.task2 import replicates
from rlsort.experiments.transfer.settings import TransferSettings
from rlsort.experiments.transfer.trials import trials
from rlsort.schema import Settings


class Candidate(Settings):
    choice: dict[str, Any]  # Its point of the grid. Empty for the default reading.
    seed: int
    study: dict[str, Any]  # That study's section of the config, with the choice applied.

    def trials(self, count: int) -> pd.DataFrame:
        section = TransferSettings(**self.study)
        runs = numbered("transfer", self.seed, largest := section.sizes[-1], range(count))
        rows = gather(trials(section.chain(largest), runs))["trials"]
        return pd.DataFrame(row for row in rows if row["n"] in section.sizes)

    def iterations(self, count: int) -> pd.DataFrame:
        section = StrategicSettings(**self.study)
        runs = (
            run for n in section.sizes for run in numbered("strategic", self.seed, n, range(count))
        )
        return pd.DataFrame(gather(replicates(section.task_2(), runs))["iterations"])
