"""The numbers of Jwo et al. (2020), used only for comparison."""

from pathlib import Path

import pandas as pd

from rlsort.problem.moves import ANY, Moves

TRIALS = 30
TABLE_5 = {
    "Ratio_Tr_Steps": {5: 4.12, 6: 2.26, 7: 2.07, 8: 1.65},
    "Ratio_Br_Capacity": {5: 1.08, 6: 1.18, 7: 1.06, 8: 0.85},
}
# From §3.4.2.
LARGE_RATIO, LARGE_RATIOS_AT_5 = 5, 9
ALIKE = (0.75, 1.25)
SMALL_CAPACITY = {5: 0.25, 6: 0.25, 7: 0.1, 8: 0.1}


def rows(moves: Moves = ANY) -> pd.DataFrame:
    """Tables 1-4. They have no row for other moves."""
    every = pd.read_csv(Path(__file__).with_name("published.csv"), comment="#")
    return every if moves == ANY else every[:0]
