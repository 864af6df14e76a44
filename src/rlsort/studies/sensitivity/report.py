"""results/sensitivity/report.html."""

from pathlib import Path

import pandas as pd

from rlsort.analysis.page import write_page
from rlsort.pipeline.job import Job
from rlsort.studies.sensitivity.targets import DEFAULT, TARGETS

TEMPLATE = Path(__file__).with_name("report.html.j2")


def wide(rows: pd.DataFrame, cells: "pd.Series[str]", across: str) -> pd.DataFrame:
    """A row per reading."""
    table = rows.assign(cell=cells).pivot_table("cell", "reading", across, "first", sort=False)
    return table.rename_axis("Reading").reset_index()


def stage(job: Job) -> None:
    near = job.read("nearness")
    near["table"] = near["table"].str.replace("table", "Table ")
    errors = near["error"].map("{:.0%}".format)
    near_cells = near["consistent"].astype(str) + "/" + near["numbers"].astype(str) + " · " + errors
    budgets = job.read("budgets").groupby(["study", "reading", "budget", "unit"], sort=False)
    met = budgets[["met", "of"]].sum().reset_index()
    met["heading"] = met["budget"].str.capitalize() + " (" + met["unit"] + ")"
    met_cells = met["met"].map("{:,}".format) + " of " + met["of"].map("{:,}".format)
    studies = ("transfer", "strategic")
    write_page(
        job,
        TEMPLATE,
        **{name: job.read(name) for name in ("claims", "ablation", "ablation_claims", "search")},
        nearness={s: wide(near[near["study"] == s], near_cells, "table") for s in studies},
        budgets={s: wide(met[met["study"] == s], met_cells, "heading") for s in studies},
        screened=job.read("screened"),
        targets=TARGETS,
        default=DEFAULT,
    )
