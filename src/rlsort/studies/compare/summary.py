"""Each point against the baseline, run by run."""

import json
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.schema import Row, Schema
from rlsort.studies.compare.settings import Point, Study


class Measures(NamedTuple):
    unit: str
    arm: str | None  # The column that splits a point's runs, if one does.
    names: tuple[str, ...]


MEASURES: dict[Study, Measures] = {
    "transfer": Measures("trial", "method", ("episodes", "training_level", "brain_capacity")),
    "strategic": Measures("replicate", "reward", ("episodes", "mean_swaps", "iterations")),
    "race": Measures("trial", None, ("total_episodes", "total_updates")),
}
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
    """Each point's label and settings. A setting that is no plain value becomes JSON."""
    rows: list[Row] = [{"point": point.label} for point in points]
    schema: Schema = {"point": str}
    for name in points[0].values:
        values: list[Any] = [point.values[name] for point in points]
        kinds = set(map(type, values))
        if kinds in ({bool}, {int}, {float}, {str}):
            (schema[name],) = kinds
        else:
            schema[name], values = str, [json.dumps(value) for value in values]
        for row, value in zip(rows, values, strict=True):
            row[name] = value
    return rows, schema


def met_a_cap(study: Study, measure: str, runs: pd.DataFrame) -> "pd.Series[bool]":
    if study == "race":
        return ~(runs["reached"] & runs["source_reached"])
    if study == "strategic":
        return (
            runs["budget_hits"] > 0
            if measure == "episodes"
            else runs["unfinished"] | runs["capped"]
        )
    return (runs["budget_hits"] + runs["capped_lists"] > 0) | (
        runs["stop_reason"] == "round_budget"
    )


def summarise(
    study: Study, runs: pd.DataFrame, baseline: pd.DataFrame, boot: Bootstrap
) -> list[Row]:
    """The geometric mean of point ÷ baseline, over the runs that both have."""
    unit, arm, names = MEASURES[study]
    keys, rows = ["n", *filter(None, [arm])], []
    paired = runs.merge(baseline, "left", on=[*keys, unit], suffixes=("", "_baseline"))
    for _, found in paired.groupby(keys, sort=False):
        for name in names:
            ratios = (found[name] / found[f"{name}_baseline"]).dropna()
            usable = len(ratios) and (np.isfinite(ratios) & (ratios > 0)).all()
            effect = boot.geometric_mean(ratios)[:3] if usable else (np.nan,) * 3
            rows.append(
                {"n": found["n"].iloc[0], "arm": found[arm].iloc[0] if arm else "", "measure": name}
                | {"runs": len(found), "met_a_cap": met_a_cap(study, name, found).sum()}
                | {"median": found[name].median()}
                | dict(zip(("ratio", "low", "high"), effect, strict=True))
            )
    return rows
