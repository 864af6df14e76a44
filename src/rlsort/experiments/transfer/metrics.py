"""The columns of Algorithm 2's metrics."""

from rlsort.experiments.columns import SPENT
from rlsort.schema import Schema

KEY: Schema = {"n": int, "trial": int, "method": str}
TRIALS: Schema = {
    **KEY,
    **SPENT,
    "rounds": int,
    "training_level": float,
    "brain_capacity": float,
    "nonzero_share": float,
    "inherited_capacity": float,
    "stop_reason": str,
}
ROUNDS: Schema = {
    **KEY,
    "round": int,
    "list": str,
    "episodes": int,
    "updates": int,
    "budget_hits": int,
    "sweep_swaps": int,
    "capped_lists": int,
    "training_level": float,
    "brain_capacity": float,
}
