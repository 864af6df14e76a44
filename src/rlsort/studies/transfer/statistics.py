"""The transfer study's summary and verdicts."""

import pandas as pd

from rlsort.analysis.fragility import Elsewhere
from rlsort.analysis.paper import judge
from rlsort.analysis.readings import PUBLISHED, WRITTEN
from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves
from rlsort.schema import Row, Schema
from rlsort.studies.readings import JudgedReading, read_readings, write_verdicts
from rlsort.studies.transfer import published
from rlsort.studies.transfer.against_paper import AGAINST_PAPER, against_paper
from rlsort.studies.transfer.findings import check_findings
from rlsort.studies.transfer.pairs import COLUMNS
from rlsort.studies.transfer.paper import TRANSFER_PAPER
from rlsort.studies.transfer.totals import ratio_of_totals, where_totals_differ

SUMMARY: Schema = {
    "source": str,
    "n": int,
    "trials": int,
    **{f"median_{column}": float for column in COLUMNS},
    "mean_of_ratios": float,
    "ratio_of_totals": float,
    "geometric_mean": float,
    "low": float,
    "high": float,
    "totals_low": float,
    "totals_high": float,
}


def summarise(pairs: pd.DataFrame, source: str, bootstrap: Bootstrap) -> list[Row]:
    """For each n: the medians, and the gain from transfer averaged in three ways."""
    rows = []
    for n, at_n in pairs.groupby("n"):
        ratios = at_n["Ratio_Tr_Steps"]
        gain = bootstrap.geometric_mean(ratios)
        totals, low, high = ratio_of_totals(at_n, (int(at_n["n"].iloc[0]),), bootstrap)
        rows.append(
            {
                "source": source,
                "n": n,
                "trials": len(at_n),
                **{f"median_{column}": at_n[column].median() for column in COLUMNS},
                "mean_of_ratios": ratios.mean(),
                "ratio_of_totals": totals,
                "geometric_mean": gain.estimate,
                "low": gain.low,
                "high": gain.high,
                "totals_low": low,
                "totals_high": high,
            }
        )
    return rows


def stage(job: Job, bootstrap: Bootstrap, moves: Moves, elsewhere: Elsewhere) -> None:
    readings, summary, direct = {}, [], []
    for reading, metrics in read_readings(job, "trials").items():
        pairs, claims, _ = judgement = judge(TRANSFER_PAPER, metrics, bootstrap, moves)
        against = against_paper(pairs if moves == ANY else pairs[:0], bootstrap)
        findings = (
            check_findings(metrics["trials"], pairs, against, bootstrap) if moves == ANY else []
        )
        caveats = where_totals_differ(pairs, claims, bootstrap)
        readings[reading] = JudgedReading(metrics, judgement, findings, caveats)
        summary += summarise(pairs, "ours" if reading == WRITTEN else reading, bootstrap)
        direct.append(against.assign(reading=reading))
    paper = published.rows(moves)
    summary += summarise(
        paper[paper["n"].isin(readings[WRITTEN].judgement.runs["n"])], PUBLISHED, bootstrap
    )
    job.write("summary", summary, SUMMARY)
    job.write("against_paper", pd.concat(direct), {"reading": str} | AGAINST_PAPER)

    write_verdicts(job, TRANSFER_PAPER, readings, elsewhere, bootstrap, moves)
