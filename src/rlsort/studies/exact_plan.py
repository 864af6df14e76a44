"""The settings of the exact analyses, which several targets show."""

from collections.abc import Callable
from typing import Any

from rlsort.experiments.section import Part
from rlsort.variants.checks import check_parts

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
    sizes = small_sizes(section)

    def checked(_wildcards: Any) -> list[str]:
        check_parts(Part("reward", name, n, learner) for name in ("delayed", *own()) for n in sizes)
        return own()

    return {
        "last_swaps": {n: learner.last_swap(n + offset) for n in sizes},
        "rewards": learner.rewards,
        "gamma": learner.gamma,
        "similarity": learner.similarity,
        "own": checked,
    }
