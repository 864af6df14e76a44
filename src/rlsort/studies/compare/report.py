"""results/compare/report.html."""

from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.verdicts import NOT_TESTED, interval, short
from rlsort.pipeline.job import Job
from rlsort.studies.compare.opening import meaning_in
from rlsort.studies.papers import PAPERS

TEMPLATE = Path(__file__).with_name("report.html.j2")


def by_point(rows: pd.DataFrame) -> pd.DataFrame:
    """One measure: a line for each point and arm, and a column for each n."""
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for row in rows.to_dict("records"):
        key = {"Point": row["point"]} | ({"Arm": row["arm"]} if row["arm"] else {})
        capped = f" [{row['met_a_cap']} of {row['runs']}]" if row["met_a_cap"] else ""
        cell = (
            f"{short(row['median'])}: × {interval(row['ratio'], row['low'], row['high'])}{capped}"
        )
        lines.setdefault((row["point"], row["arm"]), key)[f"n = {row['n']}"] = cell
    return pd.DataFrame(lines.values()).fillna("–")


def on_the_paper(job: Job, study: str) -> dict[str, Any] | None:
    if study not in PAPERS:
        return None
    effects, claims = job.read("effects"), job.read("claims")
    tested = claims.groupby("statement")["verdict"].transform(lambda v: (v != NOT_TESTED).any())
    rows = ["point", *["reward"] * ("reward" in effects and effects["reward"].nunique() > 1)]
    return {
        "title": PAPERS[study].title,
        "effect": PAPERS[study].effect.name,
        "meaning": meaning_in(effects, PAPERS[study].effect),
        "opening": job.inputs("text")[0].read_text("utf-8").splitlines(),
        "sizes": sorted(effects["n"].unique()),
        "effects": list(effects.groupby(rows, sort=False)),
        "claims": list(claims[tested].groupby("statement", sort=False)),
        "untested": claims[~tested].drop_duplicates("claim"),
    }


def stage(job: Job, shown: Shown, caveats: list[str], further_reach: list[str]) -> None:
    summary = job.read("summary")
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        summary=summary,
        paper=on_the_paper(job, shown.config["compare"]["study"]),
        caveats=caveats,
        further_reach=further_reach,
        tables={name: by_point(rows) for name, rows in summary.groupby("measure", sort=False)},
        figures=images(job.inputs("figures")),
        optimal=job.read("optimal_policies"),
        provenance=job.versions(),
    )
