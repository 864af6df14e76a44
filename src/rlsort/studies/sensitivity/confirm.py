"""The search, second step: the best candidates again, on runs that did not select them."""

import json
from typing import Any

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job, progress
from rlsort.studies.sensitivity.runs import run_part
from rlsort.studies.sensitivity.targets import TARGETS
from rlsort.studies.strategic.numbers import iteration_numbers
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import pair


def target_numbers(
    name: str, candidate: dict[str, Any], runs: range, bootstrap: Bootstrap
) -> pd.DataFrame:
    target = TARGETS[name]
    found = run_part(target.part, candidate, runs)
    if target.part == "trials":
        numbers = compare_numbers(pair(pd.DataFrame(found["trials"])), bootstrap)
    else:
        numbers = pd.DataFrame(iteration_numbers(pd.DataFrame(found["iterations"])))
    return numbers[numbers["item"].str.match(target.items)]


def stage(job: Job) -> None:
    target, screened = job.settings["target"], job.read("screened")
    candidates = screened["candidate"].map(json.loads)
    is_default = candidates.map(lambda candidate: not candidate["choice"])
    finalists = screened[~is_default].nsmallest(job.settings["finalists"], "misfit")
    fresh, rows = range(job.settings["count"]), []
    for index in progress([*screened.index[is_default], *finalists.index], job.name):
        # Another seed, not just later trials: those could share the source table that was selected.
        candidate = candidates[index] | {"seed": candidates[index]["seed"] + 1}
        numbers = target_numbers(target, candidate, fresh, Bootstrap(**job.settings["bootstrap"]))
        differs = numbers[numbers["verdict"] == "differs"]
        rows.append(
            {
                "target": target,
                "tried": len(screened),
                "fitted": not is_default[index],
                "settings": ", ".join(f"{k}: {v}" for k, v in candidate["choice"].items()),
                "misfit": screened["misfit"][index],
                "numbers": len(numbers),
                "consistent": int((numbers["verdict"] == "consistent").sum()),
                "differs": ", ".join(differs["item"]),
            }
        )
    job.write("search", rows)
