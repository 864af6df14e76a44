"""The exact expected swaps of the first replicate's tables, as a check on their sweeps."""

from rlsort.analysis.exact import expected_swaps
from rlsort.pipeline.job import Job


def stage(job: Job) -> None:
    rows = []
    for entry in job.tables:
        if entry.key["replicate"] == 0:
            table = job.load_table(**entry.key)
            swaps = expected_swaps(table.n, table.dense(), **job.settings["policy"])
            rows.append(entry.key | {"expected_swaps": swaps.mean(), "worst_list": swaps.max()})
    job.write("expected_swaps", rows)
