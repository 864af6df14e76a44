"""The search, second step: the best candidates again, on runs that did not select them."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job
from rlsort.progress import progress
from rlsort.schema import Schema
from rlsort.studies.sensitivity.candidates import Candidate
from rlsort.studies.sensitivity.searches import SOUGHT
from rlsort.studies.strategic.numbers import iteration_numbers
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.pairs import pair

SEARCH: Schema = {
    "target": str,
    "tried": int,
    "fitted": bool,
    "settings": str,
    "misfit": float,
    "numbers": int,
    "consistent": int,
    "differs": str,
}


def target_numbers(name: str, candidate: Candidate, runs: int, boot: Bootstrap) -> pd.DataFrame:
    target = SOUGHT[name]
    if target.study == "transfer":
        numbers = compare_numbers(pair(candidate.trials(runs)), boot)
    else:
        numbers = pd.DataFrame(iteration_numbers(candidate.iterations(runs)))
    return numbers[numbers["item"].str.match(target.items)]


def stage(job: Job, target: str, bootstrap: Bootstrap, finalists: int, runs: int) -> None:
    screened, rows = job.read("screened"), []
    candidates = [Candidate.model_validate_json(text) for text in screened["candidate"]]
    is_default = pd.Series([not candidate.choice for candidate in candidates])
    best = screened[~is_default].nsmallest(finalists, "misfit")
    for index in progress([*screened.index[is_default], *best.index], job.name):
        # Another seed, not just later trials: those could share the source table that was selected.
        candidate = candidates[index].model_copy(update={"seed": candidates[index].seed + 1})
        numbers = target_numbers(target, candidate, runs, bootstrap)
        differs = numbers[numbers["verdict"] == "differs"]
        rows.append(
            {
                "target": target,
                "tried": len(screened),
                "fitted": not is_default[index],
                "settings": ", ".join(f"{k}: {v}" for k, v in candidate.choice.items()),
                "misfit": screened["misfit"][index],
                "numbers": len(numbers),
                "consistent": int((numbers["verdict"] == "consistent").sum()),
                "differs": ", ".join(differs["item"]),
            }
        )
    job.write("search", rows, SEARCH)
