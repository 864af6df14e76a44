"""The columns of the networks' metrics."""

from rlsort.schema import Schema

COSTS = ("episodes", "updates", "seconds")
KEY: Schema = {"n": int, "trial": int, "agent": str, "variant": str}
RUNS: Schema = {
    **KEY,
    "episodes": int,
    "updates": int,
    "reached": bool,
    "level_before": float,
    "training_level": float,
    "level_after": float,
    "source_episodes": int,
    "source_updates": int,
    "source_reached": bool,
    "further_episodes": int,  # In training on after the level.
    "further_updates": int,
}
# Apart from the rest, which a seed fixes.
SECONDS: Schema = {**KEY, "seconds": float, "source_seconds": float, "further_seconds": float}
