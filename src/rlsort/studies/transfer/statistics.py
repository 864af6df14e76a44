"""The transfer study's summary and verdicts."""

import pandas as pd

from rlsort.analysis.readings import Verdicts, as_text, side_by_side
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import EFFECTS, FITTED, PUBLISHED, WRITTEN, annotate, beside, effects
from rlsort.pipeline.job import Job
from rlsort.schema import Row, Schema
from rlsort.studies.transfer import published
from rlsort.studies.transfer.against_paper import AGAINST_PAPER, against_paper
from rlsort.studies.transfer.claims import CLAIMS, judge_claims
from rlsort.studies.transfer.findings import check_findings
from rlsort.studies.transfer.names import TITLE
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import COLUMNS, pair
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


def stage(job: Job, bootstrap: Bootstrap) -> None:
    readings = {WRITTEN: job.read("trials")}
    if job.inputs("fitted_trials"):
        readings[FITTED] = job.read("fitted_trials")
    paper, summary, direct, verdicts = published.rows(), [], [], {}
    for reading, trials in readings.items():
        pairs = pair(trials)
        claims, against = judge_claims(pairs, bootstrap), against_paper(pairs, bootstrap)
        verdicts[reading] = Verdicts(
            annotate(claims, where_totals_differ(pairs, claims, bootstrap)),
            compare_numbers(pairs, bootstrap),
            pd.DataFrame(check_findings(trials, pairs, against)),
        )
        summary += summarise(pairs, "ours" if reading == WRITTEN else reading, bootstrap)
        direct.append(against.assign(reading=reading))
    summary += summarise(paper[paper["n"].isin(readings[WRITTEN]["n"])], PUBLISHED, bootstrap)
    job.write("summary", summary, SUMMARY)
    job.write("against_paper", pd.concat(direct), {"reading": str} | AGAINST_PAPER)

    theirs = judge_claims(paper, bootstrap)
    judged = {reading: found.claims for reading, found in verdicts.items()} | {PUBLISHED: theirs}
    job.write("effects", [r for key in judged for r in effects(CLAIMS, judged[key], key)], EFFECTS)
    files = side_by_side(verdicts[WRITTEN], verdicts.get(FITTED))
    shown = "part", "effect", "low", "high", "verdict"
    files["claims"] = beside(*files["claims"], PUBLISHED, theirs, *shown)
    for name, (rows, schema) in files.items():
        job.write(name, rows, schema)
    text = as_text(TITLE, files["claims"][0], files["numbers"][0])
    job.outputs("text")[0].write_text(text, "utf-8")
