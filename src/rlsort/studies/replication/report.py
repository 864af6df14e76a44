"""results/report.html: the verdict on both papers."""

from pathlib import Path

import pandas as pd

from rlsort.analysis.budgets import times_met
from rlsort.analysis.calibration import calibration_table
from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.readings import WRITTEN
from rlsort.pipeline.job import Job
from rlsort.schema import Row
from rlsort.studies.papers import PAPERS
from rlsort.studies.readings import read_readings
from rlsort.studies.replication.answer import answer
from rlsort.studies.strategic import names as strategic_names
from rlsort.studies.transfer import names as transfer_names

TEMPLATE = Path(__file__).with_name("report.html.j2")
INCLUDED = Path(__file__).with_name("other_readings.html.j2")  # Named, so that an edit reruns this.


def evaluation_budgets(evaluation: pd.DataFrame) -> list[Row]:
    counts = []
    for policy, rows in evaluation.groupby("policy"):
        budget = f"swap cap, {policy} evaluation"
        counts += times_met("transfer", rows, budget, "tables", rows["capped_lists"] > 0)
    return counts


def budget_table(job: Job) -> pd.DataFrame:
    rows = [row | {"reading": WRITTEN} for row in evaluation_budgets(job.read("evaluation"))]
    for reading, metrics in read_readings(
        job, "trials", "episodes", "iterations", "sweeps"
    ).items():
        for paper in PAPERS.values():
            rows += [row | {"reading": reading} for row in paper.budgets(metrics)]
    met = pd.DataFrame(rows)
    met["count"] = met["met"].map("{:,}".format) + " of " + met["of"].map("{:,}".format)
    wide = met.pivot_table(
        "count", ["reading", "study", "budget", "unit"], "n", "first", sort=False
    )
    wide = wide.sort_index(axis="columns").add_prefix("n = ").fillna("–")
    return (
        wide.reset_index()
        .rename(columns={"unit": "of"})
        .rename(columns=lambda c: c if "=" in c else c.capitalize())
    )


def evaluation_table(evaluation: pd.DataFrame) -> pd.DataFrame:
    columns = ["mean_swaps", "max_swaps", "unsorted_share", "gap_to_optimum"]
    return evaluation.groupby(["n", "policy", "method"])[columns].median().reset_index()


def exact_table(job: Job) -> pd.DataFrame:
    """The exact expectation beside the mean of the sweeps, where both exist."""
    if not job.inputs("expected_swaps"):
        return pd.DataFrame()
    swept = job.read("sweeps").groupby(["n", "reward", "replicate"])["mean_swaps"]
    return job.read("expected_swaps").merge(swept.agg(["mean", "sem"]).reset_index())


def stage(job: Job, shown: Shown, marked_from_reference: list[str]) -> None:
    def table(study: str, name: str) -> pd.DataFrame:
        return pd.read_csv({p.name: p for p in job.inputs(f"{study}_tables")}[f"{name}.csv"])

    claims, effects = job.read("claims"), job.read("effects").query(f"reading == '{WRITTEN}'")
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        figures={s: images(job.inputs(f"{s}_figures")) for s in ("transfer", "strategic")},
        claims=claims,
        **{
            name: job.read(name)
            for name in (
                "numbers",
                "calibration",
                "findings",
                "summary",
                "against_paper",
                "ablation",
            )
        },
        answers={study: answer(claims[claims["study"] == study], effects) for study in PAPERS},
        remarks={claim.name: claim.remark for paper in PAPERS.values() for claim in paper.claims},
        marked_from_reference=marked_from_reference,
        calibration_table=calibration_table,
        pictures=images([*job.inputs("forest"), *job.inputs("picture")]),
        runs={
            "transfer": job.read("trials").groupby("n")["trial"].nunique(),
            "strategic": job.read("iterations").groupby("n")["replicate"].nunique(),
        },
        optimal=job.read("optimal_policies"),
        our_table=table,
        transfer_names=transfer_names,
        strategic_names=strategic_names,
        evaluation=evaluation_table(job.read("evaluation")),
        exact=exact_table(job),
        budgets=budget_table(job),
        provenance=job.versions(),
    )
