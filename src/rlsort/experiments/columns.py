"""Columns that several experiments' metrics share."""

from rlsort.schema import Schema

# What `Sweep.summary` gives.
SWEPT: Schema = {
    "mean_swaps": float,
    "max_swaps": int,
    "unsorted_share": float,
    "gap_to_optimum": float,
    "capped_lists": int,
}
# What rounds of training and sweeping add up to.
SPENT: Schema = {
    "episodes": int,
    "updates": int,
    "sweep_swaps": int,
    "budget_hits": int,
    "capped_lists": int,
}
