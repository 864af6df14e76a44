"""The columns of both tasks' metrics."""

from rlsort.experiments.columns import SWEPT
from rlsort.schema import Schema

KEY: Schema = {"n": int, "reward": str, "replicate": int}
EPISODES: Schema = {
    **KEY,
    "list": str,
    "position": int,
    "episodes": int,
    "updates": int,
    "budget_hits": int,
}
ITERATIONS: Schema = {
    **KEY,
    "iteration": int,
    "bound": int,
    "successes": int,
    "failures": int,
    "episodes": int,
    "updates": int,
    "stop_reason": str,
}
SWEEPS: Schema = {**KEY, "sweep": int, **SWEPT}
