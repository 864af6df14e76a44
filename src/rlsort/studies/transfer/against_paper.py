"""Our effects set directly against the authors' rows, and against what those could detect."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import stats

from rlsort.analysis.statistics import ALPHA, Bootstrap, detectable, holm
from rlsort.analysis.verdicts import tested_sizes
from rlsort.problem.permutations import Array
from rlsort.schema import Schema
from rlsort.studies.transfer import published
from rlsort.studies.transfer.claims import growth, large_at_5, share_alike
from rlsort.studies.transfer.names import PAPER_SIZES
from rlsort.studies.transfer.pairs import by_size, has_capacities

AGAINST_PAPER: Schema = {
    "measure": str,
    "published": float,
    "estimate": float,
    "low": float,
    "high": float,
    "p_value": float,
    "detectable": float,
    "p_below_detectable": float,
    "p_adjusted": float,
    "verdict": str,
}
FADING = "Factor on the saving per extra item"
ALIKE = "Share of trials with similar capacities"


def _saving(n: int) -> Callable[[pd.DataFrame], Array]:
    return lambda pairs: by_size(pairs, "Ratio_Tr_Steps", (n,))[n].to_numpy()


# Each measure's value in each trial.
SAVINGS = {f"Saving at n = {n}": _saving(n) for n in PAPER_SIZES}
RATIOS = SAVINGS | {FADING: lambda pairs: growth(pairs, "Ratio_Tr_Steps")}
SHARES = {"Share of fivefold savings, at n = 5 less above it": large_at_5, ALIKE: share_alike}


def against_paper(pairs: pd.DataFrame, bootstrap: Bootstrap) -> pd.DataFrame:
    """Empty unless all of the paper's sizes were run."""
    if not tested_sizes(pairs, "trial") >= set(PAPER_SIZES):
        return pd.DataFrame(columns=list(AGAINST_PAPER))
    rows, paper = [], published.rows()
    for name, values in (RATIOS | SHARES).items():
        if name == ALIKE and not has_capacities(pairs):
            continue
        scale, back = (np.log, np.exp) if name in RATIOS else (np.positive, np.positive)
        ours, theirs = scale(values(pairs)), scale(values(paper))
        smallest = detectable(theirs) if name in RATIOS else np.nan
        # Towards no effect from the smallest that their study could detect: a small telescope.
        weaker = bootstrap.mean(np.sign(theirs.mean()) * ours, below=abs(smallest))
        rows.append(
            {"measure": name, "published": back(theirs.mean()), "detectable": back(smallest)}
            | dict(zip(("estimate", "low", "high"), back(bootstrap.mean(ours)[:3]), strict=True))
            | {"p_value": stats.ttest_ind(ours, theirs, equal_var=False).pvalue}
            | {"p_below_detectable": weaker.p_for if name in RATIOS else np.nan}
        )
    tested = pd.DataFrame(rows).assign(p_adjusted=lambda frame: holm(frame["p_value"]))
    return tested.assign(verdict=np.where(tested["p_adjusted"] < ALPHA, "differs", "consistent"))
