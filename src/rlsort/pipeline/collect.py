"""Join batches: each output is the input of the same name, one file after another."""

import numpy as np
import pyarrow as pa

from rlsort.pipeline.job import Job

Counts = dict[int, int]  # The trials or replicates at each n.


def select(table: pa.Table, counts: Counts) -> pa.Table:
    """The first runs at each of those n, in order of n. A batch may hold more than is wanted."""
    sizes = np.array(table["n"].to_pylist())
    runs = np.array(table["trial" if "trial" in table.column_names else "replicate"].to_pylist())
    return table.take(
        np.concatenate([np.flatnonzero((sizes == n) & (runs < counts[n])) for n in counts])
    )


def stage(job: Job, counts: Counts | None = None) -> None:
    for name in job.output_names:
        table = job.arrow(name)
        job.write_arrow(name, select(table, counts) if counts else table)
