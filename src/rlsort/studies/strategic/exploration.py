"""Where a verdict turns on how much the sweeps explore, which we inferred."""

import pandas as pd

from rlsort.analysis.fragility import Caveat
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import DECIDED, short
from rlsort.studies.strategic.claims import CLAIMS
from rlsort.studies.strategic.replicates import Replicates


def where_exploration_decides(
    runs: Replicates, exploration: pd.DataFrame, judged: pd.DataFrame, bootstrap: Bootstrap
) -> list[Caveat]:
    """One for each decided claim whose estimates cross its limit as sweeps explore less."""
    caveats = []
    for claim, row in zip(CLAIMS, judged.to_dict("records"), strict=True):
        if claim.rests_on != "sweeps" or row["verdict"] not in DECIDED:
            continue
        turns = []
        for probability in exploration["greedy_probability"].unique():
            sweeps = exploration[exploration["greedy_probability"] == probability]
            parts = claim.parts(runs.with_task_2(runs.iterations, sweeps), bootstrap)
            estimates, deciding = [part.estimate for part in parts.values()], parts[row["part"]]
            moved = deciding.high < row["effect"] or deciding.low > row["effect"]  # Not by chance.
            if moved and claim.holds_for(estimates) != (row["verdict"] == "supported"):
                turn = f"{', '.join(map(short, estimates))} at {1 - probability:.0%} exploration"
                capped = bool(sweeps["capped_lists"].any())
                turns.append(turn + ", though some lists then stay unsorted" * capped)
        if turns:
            (other,) = set(DECIDED) - {row["verdict"]}
            note = (
                "This turns on how much the sweeps explore, which we inferred. The verdict "
                f"would reverse with less, since the effects by n are {', and '.join(turns)}."
            )
            caveats.append(Caveat(claim.name, "sweeps that explore less", other, note))
    return caveats
