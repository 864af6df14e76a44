"""The strategic study's verdicts."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import FINDINGS, JUDGED, NOT_TESTED, NUMBERS
from rlsort.pipeline.job import Job
from rlsort.studies.strategic.claims import DESIGN_HELPS, judge_claims
from rlsort.studies.strategic.findings import check_findings
from rlsort.studies.strategic.numbers import compare_numbers
from rlsort.studies.strategic.runs import FILES, Runs


def stage(job: Job, bootstrap: Bootstrap) -> None:
    runs = Runs(*map(job.read, FILES))
    job.write("numbers", compare_numbers(runs), NUMBERS)
    name, statement = DESIGN_HELPS
    elsewhere = {
        **{"study": "strategic", "claim": name, "statement": statement, "verdict": NOT_TESTED},
        "test": "needs a control, which the sensitivity target runs",
        **dict.fromkeys(("measure", "part", "details"), ""),
    }
    claims = judge_claims(runs, bootstrap)
    job.write("claims", pd.concat([claims, pd.DataFrame([elsewhere])]), JUDGED)
    job.write("findings", check_findings(runs, job.read("optimal_policies")), FINDINGS)
