"""The saving as a ratio of total episodes, which is what a budget of training would feel.

The claims are tested on each trial's own ratio, as the paper reports them. Totals give more weight
to the costliest trials, and the two can differ.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from rlsort.analysis.fragility import Caveat
from rlsort.analysis.statistics import Bootstrap, factors_per_item
from rlsort.analysis.verdicts import NOT_TESTED, interval
from rlsort.problem.permutations import Array
from rlsort.studies.transfer.claims import CLAIMS
from rlsort.studies.transfer.names import PAPER_SIZES
from rlsort.studies.transfer.pairs import by_size

Summary = Callable[[Array], Any]  # Of the ratio at each size, which is the first axis.
# For each claim about the saving, its parts: the sizes, and how their ratios make one effect.
PARTS: dict[str, list[tuple[tuple[int, ...], Summary]]] = {
    "transfer_saves_episodes": [(PAPER_SIZES, stats.gmean)],
    "saves_at_small_n": [((5,), stats.gmean), ((6,), stats.gmean)],
    "saving_shrinks_with_n": [
        (PAPER_SIZES, lambda ratios: factors_per_item(PAPER_SIZES, ratios.T))
    ],
}


def ratio_of_totals(
    pairs: pd.DataFrame, sizes: tuple[int, ...], boot: Bootstrap, summary: Summary = stats.gmean
) -> tuple[float, float, float]:
    without, with_transfer = (
        by_size(pairs, f"{arm}_Tr_Steps", sizes).to_numpy(float).T for arm in ("NonTrans", "Trans")
    )

    def statistic(trials: Array, axis: int) -> Any:
        return summary(without[:, trials].sum(axis) / with_transfer[:, trials].sum(axis))

    return boot.paired(statistic, np.arange(without.shape[1]))


def where_totals_differ(
    pairs: pd.DataFrame, judged: pd.DataFrame, bootstrap: Bootstrap
) -> list[Caveat]:
    """One for each claim on which the intervals of the totals would give another verdict."""
    caveats = []
    for claim, verdict in zip(CLAIMS, judged["verdict"], strict=True):
        if claim.name in PARTS and verdict != NOT_TESTED:
            totals = [ratio_of_totals(pairs, n, bootstrap, how) for n, how in PARTS[claim.name]]
            above, below = claim.region
            if claim.holds_for(edge for part in totals for edge in part[1:]):
                other = "supported"
            else:
                outside = any(high < above or low > below for _, low, high in totals)
                other = "not supported" if outside else "inconclusive"
            if other != verdict:
                effects = " and ".join(interval(*part) for part in totals)
                note = f"By total episodes the effect is {effects}, and the claim {other}."
                caveats.append(Caveat(claim.name, "counting total episodes", other, note))
    return caveats
