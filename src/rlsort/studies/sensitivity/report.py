"""results/sensitivity/report.html."""

from pathlib import Path

import pandas as pd

from rlsort.analysis.page import Shown, images, write_page
from rlsort.pipeline.job import Job
from rlsort.studies.sensitivity.searches import SOUGHT
from rlsort.studies.strategic.settings import CELLS
from rlsort.variants.variant import DEFAULT

TEMPLATE = Path(__file__).with_name("report.html.j2")


def by_reading(rows: pd.DataFrame, heading: str, cell: str) -> dict[str, pd.DataFrame]:
    """For each study, a row per reading. `heading` and `cell` are format strings over the rows."""
    tables: dict[str, dict[str, dict[str, str]]] = {"transfer": {}, "strategic": {}}
    for row in rows.to_dict("records"):
        line = tables[row["study"]].setdefault(row["reading"], {"Reading": row["reading"]})
        line[heading.format_map(row).capitalize()] = cell.format_map(row)
    return {study: pd.DataFrame(lines.values()).fillna("") for study, lines in tables.items()}


def stage(job: Job, shown: Shown) -> None:
    budgets = job.read("budgets").groupby(["study", "reading", "budget", "unit"], sort=False)
    met = budgets[["met", "of"]].sum().reset_index()
    near = job.read("nearness").sort_values("table", kind="stable")
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        figures=images(job.inputs("figures")),
        **{name: job.read(name) for name in ("claims", "ablation", "ablation_claims", "search")},
        nearness=by_reading(near, "Table {table[5]}", "{consistent} of {numbers} · {error:.0%}"),
        budgets=by_reading(met, "{budget} ({unit})", "{met:,} of {of:,}"),
        screened=job.read("screened"),
        targets=SOUGHT,
        default=DEFAULT,
        cells=list(CELLS),
        provenance=job.versions(),
    )
