"""The stage that joins the points' runs, and sets each against the baseline."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.collect import select
from rlsort.pipeline.job import Job
from rlsort.schema import Schema
from rlsort.studies.compare.settings import Point, Study
from rlsort.studies.compare.summary import SUMMARY, columns, summarise
from rlsort.studies.race.settings import RACES
from rlsort.studies.strategic.runs import REPLICATES, Runs
from rlsort.studies.transfer.algorithm import TRIALS

ROWS: dict[Study, Schema] = {
    "transfer": TRIALS,
    "strategic": REPLICATES,
    "race": RACES | {"total_episodes": int, "total_updates": int},
}


def stage(job: Job, study: Study, points: list[Point], bootstrap: Bootstrap) -> None:
    def rows(point: Point) -> pd.DataFrame:
        def read(file: str) -> pd.DataFrame:
            return pd.DataFrame(
                select(job.arrow(f"{point.variant}.{file}"), point.counts).to_pandas()
            )

        if study == "transfer":
            return read("trials")
        if study == "strategic":
            found = Runs(
                read("episodes"), read("iterations"), read("sweeps"), pd.DataFrame()
            ).replicates
            return found.rename(columns={"mean": "mean_swaps", "max": "max_swaps"}).reset_index()
        races = read("races")
        return races.assign(
            **{
                f"total_{cost}": races[cost] + races[f"source_{cost}"]
                for cost in ("episodes", "updates")
            }
        )

    (settings, schema), runs = columns(points), list(map(rows, points))
    every = pd.concat(found.assign(**own) for found, own in zip(runs, settings, strict=True))
    job.write("runs", every, schema | ROWS[study])
    summary = [
        own | row
        for found, own in zip(runs, settings, strict=True)
        for row in summarise(study, found, runs[0], bootstrap)
    ]
    job.write("summary", summary, schema | SUMMARY)
