"""results/compare/report.html."""

from pathlib import Path

import pandas as pd

from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.verdicts import interval, short
from rlsort.pipeline.job import Job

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


def stage(job: Job, shown: Shown, caveats: list[str]) -> None:
    summary = job.read("summary")
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        summary=summary,
        caveats=caveats,
        tables={name: by_point(rows) for name, rows in summary.groupby("measure", sort=False)},
        figures=images(job.inputs("figures")),
        optimal=job.read("optimal_policies"),
        provenance=job.versions(),
    )
