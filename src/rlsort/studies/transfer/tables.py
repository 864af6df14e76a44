"""Tables 1-5 of Jwo et al. (2020), from our trials."""

import pandas as pd

from rlsort.analysis.tables import save_table
from rlsort.pipeline.job import Job
from rlsort.studies.transfer.names import trials_table
from rlsort.studies.transfer.pairs import pair


def table_5(pairs: pd.DataFrame) -> pd.DataFrame:
    means = pairs.groupby("n")[["Ratio_Tr_Steps", "Ratio_Br_Capacity"]].mean()
    return means.T.add_prefix("n=").rename_axis(index="Average item", columns=None).reset_index()


def stage(job: Job, kept: int) -> None:
    pairs = pair(job.read("trials"))
    for n in pairs["n"].unique():
        save_table(
            pairs[(pairs["n"] == n) & (pairs["trial"] < kept)].drop(columns="n"),
            *job.outputs(trials_table(n)),
        )
    save_table(table_5(pairs), *job.outputs("table5"))
