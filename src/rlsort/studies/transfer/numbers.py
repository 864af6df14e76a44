"""Each summary number of Jwo et al. (2020) beside ours."""

from functools import partial

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap, count_range, distance, distance_range
from rlsort.analysis.verdicts import number, tested_sizes
from rlsort.studies.transfer import published
from rlsort.studies.transfer.names import PAPER_SIZES, trials_table
from rlsort.studies.transfer.pairs import COLUMNS, has_capacities


def compare_numbers(pairs: pd.DataFrame, bootstrap: Bootstrap) -> pd.DataFrame:
    rows, paper, size = [], published.rows(), published.TRIALS
    sizes = tested_sizes(pairs, "trial")
    for n in PAPER_SIZES:
        ours, theirs = pairs[pairs["n"] == n], paper[paper["n"] == n]
        measured = [c for c in COLUMNS if n in sizes and ("Steps" in c or has_capacities(ours))]
        for column in COLUMNS:
            tested = column in measured
            alike = distance_range(len(ours), size) if tested else None
            # The pass rule was inferred from the smallest count in Table 1.
            compare = partial(number, decimals=9, chose_reading=n == 5 and "Steps" in column)
            item = f"{trials_table(n)}.{column}"
            median = bootstrap.study_range(ours[column], np.median, size) if tested else None
            apart = distance(ours[column], theirs[column]) if tested else np.nan
            rows += [
                compare("transfer", f"{item}.median", n, theirs[column].median(), median),
                compare("transfer", f"{item}.distribution", n, apart, alike),
            ]
        for column, printed in published.TABLE_5.items():
            mean = (
                bootstrap.study_range(ours[column], np.mean, size) if column in measured else None
            )
            # The rows are themselves rounded, so only a gap of more than 0.01 is an erratum.
            own = theirs[column].mean()
            exact = own if abs(own - printed[n]) > 0.01 else np.nan
            rows.append(number("transfer", f"table5.{column}", n, printed[n], mean, exact=exact))
        if n == 5:
            large = int((ours["Ratio_Tr_Steps"] >= published.LARGE_RATIO).sum())
            own = (theirs["Ratio_Tr_Steps"] >= published.LARGE_RATIO).sum()
            expected = count_range(large, len(ours), size) if measured else None
            stated = published.LARGE_RATIOS_AT_5
            rows.append(
                number("transfer", "text.ratios_of_5_or_more", n, stated, expected, exact=own)
            )
    return pd.DataFrame(rows).assign(rests_on="trials")
