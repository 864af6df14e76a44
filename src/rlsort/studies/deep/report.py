"""results/deep/report.html."""

from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.gain import gain_text
from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.verdicts import interval
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import mean_fewest_swaps
from rlsort.studies.deep.metrics import COSTS
from rlsort.studies.deep.settings import TRANSFER

TEMPLATE = Path(__file__).with_name("report.html.j2")


def arms(summary: pd.DataFrame, gains: pd.DataFrame, probe: int) -> list[dict[Any, Any]]:
    """Each arm's summary, with its costs and gains as text."""
    described = []
    for arm in summary.to_dict("records"):
        same = gains.merge(pd.DataFrame([{key: arm[key] for key in ("n", "agent", "variant")}]))
        arm["gain"] = {
            line["cost"] + "_and_chain" * line["with_source_chain"]: gain_text(line)
            for line in same.to_dict("records")
        }
        arm["median"] = {
            cost: "over " * arm["censored"]
            + interval(arm[cost], arm[f"{cost}_low"], arm[f"{cost}_high"])
            for cost in COSTS
        }
        arm["probe"] = arm["n"] == probe and arm["variant"] not in TRANSFER
        described.append(arm)
    return described


def stage(job: Job, shown: Shown, probe: int) -> None:
    long = pd.concat([job.read("unseen").assign(weights="trained"), job.read("untrained")])
    close = long["mean_swaps"] <= 1.01 * long["optimal_swaps"]
    # The page lists the variants anyway, and they are too long for its banner.
    shown.defaults["deep"]["variants"] = shown.config["deep"]["variants"]
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        figures=images(job.inputs("figures")),
        arms=arms(job.read("summary"), job.read("gains"), probe),
        optimum=mean_fewest_swaps,
        long=dict(list(long.assign(passed=close & (long["capped_lists"] == 0)).groupby("weights"))),
        provenance=job.versions(),
    )
