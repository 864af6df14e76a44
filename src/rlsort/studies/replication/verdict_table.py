"""The verdicts as a table for a paper."""

import pandas as pd

from rlsort.analysis.fragility import marked
from rlsort.analysis.tables import save_table
from rlsort.analysis.verdicts import NOT_TESTED, interval
from rlsort.pipeline.job import Job

NOTE = (
    "Each effect is that of the part which decides the verdict, with its 95% interval in brackets. "
    "A fragile verdict changes with another reading, average or seed. Lin et al. (2020) ran once."
)
AUTHORS = {"transfer": "Jwo", "strategic": "Lin"}


def stage(job: Job) -> None:
    claims, printed = job.read("claims"), []
    readings = {"As written": ""}
    if (claims["fitted_verdict"] != NOT_TESTED).any():
        readings["Fitted"] = "fitted_"
    if (claims["published_verdict"] != NOT_TESTED).any():
        readings["The authors' rows"] = "published_"
    for claim in claims.to_dict("records"):
        where = f"{AUTHORS[claim['study']]} et al., {claim['section']}"
        printed.append(
            {"Claim": f"{'Or: ' * bool(claim['restates'])}{claim['statement']} ({where})"}
        )
        for reading, prefix in readings.items():
            effect = interval(*(claim[prefix + name] for name in ("effect", "low", "high")))
            part = claim[prefix + "part"]
            printed[-1][reading] = marked(
                claim[prefix + "verdict"], claim["fragile"] and not prefix
            ) + (f", {part}: {effect}" if part else "")
    save_table(claims, *job.outputs("verdicts"), note=NOTE, printed=pd.DataFrame(printed))
