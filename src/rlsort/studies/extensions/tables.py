"""The gains as a table for a paper."""

import pandas as pd

from rlsort.analysis.gain import gain_text
from rlsort.analysis.tables import save_table
from rlsort.analysis.verdicts import short
from rlsort.pipeline.job import Job

NOTE = (
    "Episodes to reach the target level at n = {n}, with the source chain. A gain is the "
    "baseline's median over the arm's, with its 95% interval in brackets."
)


def stage(job: Job) -> None:
    gains = job.read("gains")
    n = gains["n"].max()
    shown = gains[(gains["n"] == n) & (gains["cost"] == "episodes") & gains["with_source_chain"]]
    # Each comparison begins with the baseline, which is shown once.
    shown = shown[shown.duplicated("comparison") | (shown["comparison"] == "mapping")]
    printed = pd.DataFrame(
        {
            "Arm": f"{line['comparison']}: {line['arm']}",
            "Reached": f"{line['reached']} of {line['trials']}",
            "Median episodes": short(line["median"]),
            "Gain over worst-first lists": gain_text(line),
            "Gain over random lists": gain_text(line, "random_"),
        }
        for line in shown.to_dict("records")
    )
    save_table(gains, *job.outputs("gains"), note=NOTE.format(n=n), printed=printed)
