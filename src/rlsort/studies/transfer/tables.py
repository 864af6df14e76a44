"""Tables 1-5 of Jwo et al. (2020), from our trials and beside the published values."""

import pandas as pd

from rlsort.analysis.tables import PUBLISHED, save_table
from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves
from rlsort.studies.transfer import published
from rlsort.studies.transfer.names import trials_table
from rlsort.studies.transfer.pairs import pair


def with_published(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """The columns that both have, joined by the index."""
    shared = [name for name in theirs.columns if name in ours and len(theirs)]
    return ours.join(theirs[shared].add_suffix(PUBLISHED)).reset_index()


def table_5(pairs: pd.DataFrame, moves: Moves) -> pd.DataFrame:
    def by_size(means: pd.DataFrame) -> pd.DataFrame:
        return means.T.add_prefix("n=").rename_axis(index="Average item", columns=None)

    ours = by_size(pairs.groupby("n")[list(published.TABLE_5)].mean())
    return with_published(ours, by_size(pd.DataFrame(published.TABLE_5 if moves == ANY else {})))


def stage(job: Job, kept: int, moves: Moves) -> None:
    pairs, paper = pair(job.read("trials")), published.rows(moves)
    for n in pairs["n"].unique():
        ours, theirs = (
            rows[(rows["n"] == n) & (rows["trial"] < kept)].drop(columns="n").set_index("trial")
            for rows in (pairs, paper)
        )
        save_table(with_published(ours, theirs), *job.outputs(trials_table(n)))
    save_table(table_5(pairs, moves), *job.outputs("table5"))
