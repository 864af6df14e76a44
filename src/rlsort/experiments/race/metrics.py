"""The columns of the race's metrics."""

from rlsort.experiments.columns import SPENT
from rlsort.schema import Schema

COSTS = ("episodes", "updates", "swaps")
# What sets one arm apart from another.
ARM: Schema = dict.fromkeys(
    ("mapping", "reward", "algorithm", "states", "agent", "lists", "source"), str
)
RACES: Schema = {
    "n": int,
    "trial": int,
    **ARM,
    **SPENT,
    "rounds": int,
    "level_before": float,
    "training_level": float,
    "reached": bool,
    "source_episodes": int,
    "source_updates": int,
    "source_reached": bool,
    "swaps": int,
    "source_swaps": int,
}
