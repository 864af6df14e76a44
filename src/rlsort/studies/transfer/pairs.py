"""Trials in the paper's form: both arms in one row."""

import pandas as pd

COLUMNS = [
    "NonTrans_Tr_Steps",
    "Trans_Tr_Steps",
    "Ratio_Tr_Steps",
    "NonTrans_Br_Capacity",
    "Trans_Br_Capacity",
    "Ratio_Br_Capacity",
]


def pair(trials: pd.DataFrame) -> pd.DataFrame:
    arms = trials.set_index(["method", "n", "trial"]).sort_index()
    columns = {}
    for metric, name in (("episodes", "Tr_Steps"), ("brain_capacity", "Br_Capacity")):
        nontransfer, transfer = arms[metric].xs("nontransfer"), arms[metric].xs("transfer")
        columns[f"NonTrans_{name}"], columns[f"Trans_{name}"] = nontransfer, transfer
        columns[f"Ratio_{name}"] = nontransfer / transfer
    return pd.DataFrame(columns).reset_index()


def has_capacities(pairs: pd.DataFrame) -> bool:
    """An agent need not have a brain capacity."""
    return bool(pairs["Ratio_Br_Capacity"].notna().all())


def by_size(pairs: pd.DataFrame, column: str, sizes: tuple[int, ...]) -> pd.DataFrame:
    """A row per trial and a column per n. A trial's sizes are chained, so the row is the unit."""
    return pairs.pivot(index="trial", columns="n", values=column)[list(sizes)]
