"""Each summary number of Jwo et al. (2020) beside ours."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import (
    Bootstrap,
    count_range,
    distance,
    distance_range,
    drawn_studies,
)
from rlsort.analysis.verdicts import number, tested_sizes
from rlsort.schema import Row
from rlsort.studies.transfer import published
from rlsort.studies.transfer.names import PAPER_SIZES, trials_table
from rlsort.studies.transfer.pairs import COLUMNS, has_capacities

SIZE = published.TRIALS


def led_to_fit(column: str, n: int) -> str:
    """The fitted settings for which that column was a clue. See docs/method.md."""
    clues = {
        "pass rule": n == 5 and "Steps" in column,
        "sweeps' exploration": n == 5,
        "source's training": not column.startswith("NonTrans"),
        "non-zero capacity": "Capacity" in column,
    }
    return ", ".join(setting for setting, used in clues.items() if used)


def _of_a_column(
    ours: pd.Series[float] | None, theirs: pd.Series[float], n: int, bootstrap: Bootstrap
) -> Iterator[Row]:
    column, tested = str(theirs.name), ours is not None
    values = np.asarray(ours if tested else [np.nan], float)
    studies = drawn_studies(values, SIZE)
    compare = partial(number, "transfer", led_to_fit=led_to_fit(column, n))
    # The pass rule was inferred from the smallest count in Table 1.
    of_rows = partial(compare, decimals=9, chose_reading=n == 5 and "Steps" in column)
    item = f"{trials_table(n)}.{column}"
    median = bootstrap.study_range(values, np.median, SIZE) if tested else None
    yield of_rows(f"{item}.median", n, theirs.median(), median, drawn=np.median(studies, axis=1))
    alike = distance_range(len(values), SIZE) if tested else None
    apart = distance(values, theirs) if tested else np.nan
    yield of_rows(f"{item}.distribution", n, apart, alike, drawn=distance(values, studies))
    if column in published.TABLE_5:
        printed = published.TABLE_5[column][n]
        mean = bootstrap.study_range(values, np.mean, SIZE) if tested else None
        # The rows are themselves rounded, so only a gap of more than 0.01 is an erratum.
        exact = theirs.mean() if abs(theirs.mean() - printed) > 0.01 else np.nan
        yield compare(f"table5.{column}", n, printed, mean, exact=exact, drawn=studies.mean(axis=1))
    if (column, n) == ("Ratio_Tr_Steps", 5):
        large, own = (int((ratios >= published.LARGE_RATIO).sum()) for ratios in (values, theirs))
        drawn = (studies >= published.LARGE_RATIO).sum(axis=1)
        expected = count_range(large, len(values), SIZE) if tested else None
        stated = published.LARGE_RATIOS_AT_5
        yield compare("text.ratios_of_5_or_more", n, stated, expected, exact=own, drawn=drawn)


def compare_numbers(pairs: pd.DataFrame, bootstrap: Bootstrap) -> pd.DataFrame:
    rows: list[Row] = []
    paper, sizes = published.rows(), tested_sizes(pairs, "trial")
    for n in PAPER_SIZES:
        ours, theirs = pairs[pairs["n"] == n], paper[paper["n"] == n]
        for column in COLUMNS:
            measured = n in sizes and ("Steps" in column or has_capacities(ours))
            rows += _of_a_column(ours[column] if measured else None, theirs[column], n, bootstrap)
    return pd.DataFrame(rows).assign(rests_on="trials")
