"""The exact expected swaps of the first replicate's tables, as a check on their sweeps."""

from rlsort.analysis.exact import expected_swaps
from rlsort.pipeline.job import Job
from rlsort.schema import Schema

EXPECTED: Schema = {
    "n": int,
    "reward": str,
    "replicate": int,
    "expected_swaps": float,
    "worst_list": float,
}


def stage(job: Job, greedy_probability: float, first_tie: bool) -> None:
    rows = []
    for entry in job.tables:
        if entry.key["replicate"] == 0:
            table = entry.load()
            swaps = expected_swaps(
                table.n, table.dense(), greedy_probability, first_tie, table.moves
            )
            rows.append(entry.key | {"expected_swaps": swaps.mean(), "worst_list": swaps.max()})
    job.write("expected_swaps", rows, EXPECTED)
