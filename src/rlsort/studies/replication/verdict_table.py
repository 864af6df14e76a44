"""The verdicts as a table for a paper."""

from typing import Any

import pandas as pd

from rlsort.analysis.fragility import marked
from rlsort.analysis.tables import save_table
from rlsort.analysis.verdicts import IN_ONE_RUN, NOT_TESTED, short
from rlsort.pipeline.job import Job

NOTE = (
    "J is Jwo et al. (2020), and L is Lin et al. (2020), who ran once. Each number is the effect "
    "that decides the verdict. A fragile verdict changes with another reading, average or seed."
)
INITIALS = {"transfer": "J", "strategic": "L"}
READINGS = {"As written": "", "Fitted": "fitted_", "Their rows": "published_"}


def _cell(claim: dict[Any, Any], prefix: str) -> str:
    verdict = claim[f"{prefix}verdict"].removesuffix(IN_ONE_RUN)
    effect, part = short(claim[f"{prefix}effect"]), claim[f"{prefix}part"]
    # Another part may decide each column's verdict.
    where = f", {part}" if effect != "–" and " to " not in part else ""
    return f"{marked(verdict, claim['fragile'] and not prefix)}: {effect}{where}"


def _heading(claim: dict[Any, Any]) -> str:
    return f"{INITIALS[claim['study']]}: {'or, ' * bool(claim['restates'])}{claim['statement']}"


def stage(job: Job) -> None:
    claims = job.read("claims")
    shown = {
        k: p for k, p in READINGS.items() if not p or set(claims[f"{p}verdict"]) != {NOT_TESTED}
    }
    printed = pd.DataFrame(
        {"Claim": _heading(claim)}
        | {reading: _cell(claim, prefix).removesuffix(": –") for reading, prefix in shown.items()}
        for claim in claims[claims["test"] != ""].to_dict("records")
    )
    save_table(claims, *job.outputs("verdicts"), note=NOTE, printed=printed)
