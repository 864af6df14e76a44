"""The transfer study's summary and verdicts."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job, Row
from rlsort.studies.transfer import published
from rlsort.studies.transfer.claims import judge_claims
from rlsort.studies.transfer.findings import check_findings
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import COLUMNS, pair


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


def stage(job: Job) -> None:
    bootstrap = Bootstrap(**job.settings["bootstrap"])
    trials = job.read("trials")
    pairs, paper = pair(trials), published.rows()
    theirs = paper[paper["n"].isin(pairs["n"])]
    job.write(
        "summary", summarise(pairs, "ours", bootstrap) + summarise(theirs, "published", bootstrap)
    )
    job.write("numbers", compare_numbers(pairs, bootstrap))
    on_published = judge_claims(paper, bootstrap)[["part", "effect", "low", "high", "verdict"]]
    job.write("claims", judge_claims(pairs, bootstrap).join(on_published.add_prefix("published_")))
    job.write("findings", check_findings(trials, pairs))
