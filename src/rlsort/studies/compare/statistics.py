"""The stage that joins the points' runs, and sets each against the baseline."""

from functools import reduce

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.listed import experiments_of
from rlsort.pipeline.job import Job
from rlsort.studies.compare.point import Point
from rlsort.studies.compare.summary import SUMMARY, columns, summarise


def stage(job: Job, study: str, points: list[Point], bootstrap: Bootstrap) -> None:
    experiments = experiments_of(study)

    def runs_of(point: Point) -> pd.DataFrame:
        metrics = point.rows.read(job)
        return reduce(pd.merge, (each.measures.per_run(metrics) for each in experiments))

    (settings, schema), runs = columns(points), list(map(runs_of, points))
    own_columns = {
        name: kind for each in experiments for name, kind in each.measures.columns.items()
    }
    every = pd.concat(rows.assign(**own) for rows, own in zip(runs, settings, strict=True))
    job.write("runs", every, schema | own_columns)
    summary = [
        own | row
        for rows, own in zip(runs, settings, strict=True)
        for row in summarise(experiments, rows, runs[0], bootstrap)
    ]
    job.write("summary", summary, schema | SUMMARY)
