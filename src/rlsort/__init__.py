"""Tabular Q-learning that sorts by swaps. See docs/library.md."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rlsort.api.comparisons import *  # noqa: F403
    from rlsort.api.experiments import *  # noqa: F403
    from rlsort.api.pair_tables import *  # noqa: F403
    from rlsort.api.policies import *  # noqa: F403
    from rlsort.api.results import *  # noqa: F403


# A plug-in needs only these, and is asked about at the start of every run.
_LIGHT = {
    "InputError": "errors",
    "Learner": "learning.settings",
    "Overlay": "learning.mappings",
    "Rewards": "problem.rewards",
    "Step": "problem.rewards",
    "Task": "learning.agent",
    "Training": "learning.agent",
}


def __getattr__(name: str) -> Any:
    # On first use only: Snakemake and the light jobs should not wait for Numba or pandas.
    parts = "policies", "pair_tables", "experiments", "results", "comparisons"
    modules = (import_module(f"rlsort.api.{part}") for part in parts)
    if name in _LIGHT:
        return getattr(import_module(f"rlsort.{_LIGHT[name]}"), name)
    if name == "__version__":
        return import_module("importlib.metadata").version("rlsort")
    if name == "__all__":
        return [public for module in modules for public in module.__all__]
    # `from rlsort import config` asks here first, and must not load them all.
    for module in () if name.startswith("_") or find_spec(f"rlsort.{name}") else modules:
        if name in module.__all__:
            return getattr(module, name)
    raise AttributeError(f"module 'rlsort' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*globals(), *__getattr__("__all__")])
