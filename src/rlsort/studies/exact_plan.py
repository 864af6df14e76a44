"""The settings of the exact analyses, which several targets show."""

from collections.abc import Callable
from typing import Any

from rlsort.experiments.section import Part
from rlsort.problem.moves import connects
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
    moves = getattr(section, "moves", config.moves)
    sizes = [n for n in small_sizes(section) if connects(moves, n)]

    def checked(_wildcards: Any) -> list[str]:
        names = "delayed", *own()
        check_parts(Part("reward", name, n, learner, moves=moves) for name in names for n in sizes)
        return own()

    return {
        "bounds": {n: n + offset for n in sizes},
        "extra_swaps": learner.last_swap(0),
        "moves": moves,
        "rewards": learner.rewards,
        "gamma": learner.gamma,
        "similarity": learner.similarity,
        "own": checked,
    }
