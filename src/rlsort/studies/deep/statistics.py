"""Each arm's costs and stability, and its gains over its baseline, with intervals."""

import numpy as np
import pandas as pd

from rlsort.analysis.gain import censored, gain
from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.race.settings import Race
from rlsort.pipeline.job import Job
from rlsort.schema import Row, Schema
from rlsort.studies.deep.metrics import COSTS, KEY, RUNS
from rlsort.studies.deep.settings import SHIPPED

ARM: Schema = {name: kind for name, kind in KEY.items() if name != "trial"}
SUMMARY: Schema = {
    **ARM,
    "trials": int,
    "reached": int,
    "source_reached": int,
    "fewest": int,
    "most": int,
    "censored": bool,
    **{f"{cost}{end}": float for cost in COSTS for end in ("", "_low", "_high")},
    "level_before": float,
    "level_after": float,
    "worst_after": float,
    "held": int,
}
GAINS: Schema = {
    **ARM,
    "cost": str,
    "with_source_chain": bool,
    "median": float,
    "gain": float,
    "low": float,
    "high": float,
    "bound": str,
}


def summary(runs: pd.DataFrame, bootstrap: Bootstrap) -> Row:
    """`runs` has a row for each trial of one arm."""
    row: Row = {
        "trials": len(runs),
        **{name: runs[name].sum() for name in ("reached", "source_reached")},
        "fewest": runs["episodes"].min(),
        "most": runs["episodes"].max(),
        "censored": censored(runs["episodes"], runs["reached"]),
        "level_before": runs["level_before"].median(),
        "level_after": runs["level_after"].median(),
        "worst_after": runs["level_after"].max(),
        "held": (runs["level_after"] <= runs["n"] + Race().level_offset).sum(),
    }
    for cost in COSTS:
        median = bootstrap.paired(np.median, runs[cost].to_numpy())
        row |= dict(zip((cost, f"{cost}_low", f"{cost}_high"), median, strict=True))
    return row


def stage(job: Job, bootstrap: Bootstrap, sizes: list[int]) -> None:
    runs = job.read("runs")
    job.write("races", runs[(runs["variant"] == SHIPPED) & runs["n"].isin(sizes)], RUNS)
    arms = dict(list(runs.merge(job.read("seconds")).groupby(list(ARM), sort=False)))
    summaries, gains = [], []
    for (n, agent, variant), trials in arms.items():
        key = {"n": n, "agent": agent, "variant": variant}
        summaries.append(key | summary(trials, bootstrap))
        # A shipped network is set against the table, and a variant against its shipped agent.
        baseline = arms.get((n, "table" if variant == SHIPPED else agent, SHIPPED))
        if baseline is not None and baseline is not trials:
            gains += [
                key | gain(baseline, trials, cost, chain, bootstrap)
                for cost in COSTS
                for chain in (False, True)
            ]
    job.write("summary", summaries, SUMMARY)
    job.write("gains", gains, GAINS)
