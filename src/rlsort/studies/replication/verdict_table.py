"""The verdicts as a table for a paper."""

import pandas as pd

from rlsort.analysis.tables import save_table
from rlsort.analysis.verdicts import NOT_TESTED, interval
from rlsort.pipeline.job import Job

NOTE = (
    "The first eight claims are by Jwo et al. (2020), and the rest by Lin et al. (2020). Each "
    "effect is that of the part which decides the verdict, with its 95% interval in brackets."
)


def stage(job: Job) -> None:
    claims, printed = job.read("claims"), []
    readings = {"As written": ""}
    if (claims["fitted_verdict"] != NOT_TESTED).any():
        readings["Fitted"] = "fitted_"
    for claim in claims.to_dict("records"):
        printed.append({"Claim": claim["statement"]})
        for reading, prefix in readings.items():
            effect = interval(*(claim[prefix + name] for name in ("effect", "low", "high")))
            part = claim[prefix + "part"]
            printed[-1][reading] = claim[prefix + "verdict"] + (
                f", {part}: {effect}" if part else ""
            )
    save_table(claims, *job.outputs("verdicts"), note=NOTE, printed=pd.DataFrame(printed))
