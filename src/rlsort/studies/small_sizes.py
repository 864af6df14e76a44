"""The settings of the exact analyses, which several targets show."""

from collections.abc import Callable
from typing import Any

LARGEST = 8  # An exact answer may hold a row for each of the n! lists.


def small_sizes(section: Any) -> list[int]:
    """From 4 up to the section's largest."""
    largest = min(section.sizes[-1], LARGEST)
    return list(range(min(4, largest), largest + 1))


def optimal_policies(config: Any, section: Any, own: Callable[[], list[str]]) -> dict[str, Any]:
    """For the stage of that name. `own` gives users' rewards, once a job needs them."""
    learner, offset = (
        getattr(section, "learner", config.learner),
        config.transfer.passing.bound_offset,
    )
    return {
        "last_swaps": {n: learner.last_swap(n + offset) for n in small_sizes(section)},
        "rewards": learner.rewards,
        "gamma": learner.gamma,
        "own": lambda _: own(),
    }
