"""How often a budget or cap was met. No such run is dropped from any result."""

from typing import Any

import pandas as pd

from rlsort.schema import Row, Schema

BUDGETS: Schema = {"study": str, "budget": str, "unit": str, "n": int, "met": int, "of": int}


def times_met(
    study: str, rows: pd.DataFrame, budget: str, unit: str, met: Any, of: Any = 1
) -> list[Row]:
    """`met` and `of` are columns to sum over the rows at each n."""
    sums = rows.assign(met=met, of=of).groupby("n")[["met", "of"]].sum()
    return [
        {"study": study, "budget": budget, "unit": unit, "n": n, "met": int(met), "of": int(of)}
        for n, met, of in sums.itertuples()
    ]
