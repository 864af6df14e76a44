"""The transfer study's summary and verdicts."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import FINDINGS, JUDGED, NUMBERS, ON_PUBLISHED
from rlsort.pipeline.job import Job
from rlsort.schema import Row, Schema
from rlsort.studies.transfer import published
from rlsort.studies.transfer.claims import judge_claims
from rlsort.studies.transfer.findings import check_findings
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import COLUMNS, pair

SUMMARY: Schema = {
    **{"source": str, "n": int, "trials": int},
    **{f"median_{column}": float for column in COLUMNS},
    **dict.fromkeys(("mean_of_ratios", "ratio_of_totals", "geometric_mean", "low", "high"), float),
}


def summarise(pairs: pd.DataFrame, source: str, bootstrap: Bootstrap) -> list[Row]:
    """For each n: the medians, and the gain from transfer averaged in three ways."""
    rows = []
    for n, at_n in pairs.groupby("n"):
        ratios = at_n["Ratio_Tr_Steps"]
        gain = bootstrap.geometric_mean(ratios)
        rows.append(
            {
                **{"source": source, "n": n, "trials": len(at_n)},
                **{f"median_{column}": at_n[column].median() for column in COLUMNS},
                "mean_of_ratios": ratios.mean(),
                "ratio_of_totals": at_n["NonTrans_Tr_Steps"].sum() / at_n["Trans_Tr_Steps"].sum(),
                "geometric_mean": gain.estimate,
                "low": gain.low,
                "high": gain.high,
            }
        )
    return rows


def stage(job: Job, bootstrap: Bootstrap) -> None:
    trials = job.read("trials")
    pairs, paper = pair(trials), published.rows()
    theirs = paper[paper["n"].isin(pairs["n"])]
    job.write(
        "summary",
        summarise(pairs, "ours", bootstrap) + summarise(theirs, "published", bootstrap),
        SUMMARY,
    )
    job.write("numbers", compare_numbers(pairs, bootstrap), NUMBERS)
    on_published = judge_claims(paper, bootstrap)[["part", "effect", "low", "high", "verdict"]]
    job.write(
        "claims",
        judge_claims(pairs, bootstrap).join(on_published.add_prefix("published_")),
        JUDGED | ON_PUBLISHED,
    )
    job.write("findings", check_findings(trials, pairs), FINDINGS)
