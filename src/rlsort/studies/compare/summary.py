"""Each point against the baseline, run by run."""

import json
from typing import Any

import pandas as pd

from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.experiment import Experiment
from rlsort.schema import Row, Schema
from rlsort.studies.compare.point import Point

SUMMARY: Schema = {
    "n": int,
    "arm": str,
    "measure": str,
    "runs": int,
    "met_a_cap": int,
    "median": float,
    "ratio": float,
    "low": float,
    "high": float,
}


def columns(points: list[Point]) -> tuple[list[Row], Schema]:
    """Each point's label and settings. A setting that fits no column of Parquet becomes JSON."""
    rows: list[Row] = [{"point": point.label} for point in points]
    schema: Schema = {"point": str}
    for name in points[0].values:
        values: list[Any] = [point.values[name] for point in points]
        kinds = set(map(type, values))
        fits = all(abs(value) < 2**63 for value in values if type(value) is int)
        if fits and kinds == {int, float}:
            kinds, values = {float}, list(map(float, values))
        if fits and kinds in ({bool}, {int}, {float}, {str}):
            (schema[name],) = kinds
        else:
            schema[name], values = str, [json.dumps(value) for value in values]
        for row, value in zip(rows, values, strict=True):
            row[name] = value
    return rows, schema


def summarise(
    experiments: list[Experiment], runs: pd.DataFrame, baseline: pd.DataFrame, bootstrap: Bootstrap
) -> list[Row]:
    """The geometric mean of point ÷ baseline, over the runs that both have."""
    unit, arm = experiments[0].unit, experiments[0].measures.arm
    caps = {name: met for each in experiments for name, met in each.measures.met_a_cap.items()}
    keys, rows = ["n", *filter(None, [arm])], []
    baseline = baseline.set_index([*keys, unit])
    for key, group in runs.groupby(keys, sort=False):
        own = group.set_index([*keys, unit])
        for measure, met_a_cap in caps.items():
            effect = contrast(own[measure], baseline[measure], bootstrap, better="below 1")
            rows.append(
                {
                    "n": key[0],
                    "arm": key[1] if arm else "",
                    "measure": measure,
                    "runs": len(own),
                    "met_a_cap": met_a_cap(own).sum(),
                    "median": own[measure].median(),
                    "ratio": effect.estimate,
                    "low": effect.low,
                    "high": effect.high,
                }
            )
    return rows
