"""Tabular Q-learning that sorts by swaps. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rlsort.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # On first use only: Snakemake and the light jobs should not wait for Numba.
    if name == "__all__" or not name.startswith("_"):
        api = import_module("rlsort.api")
        if name in (*api.__all__, "__all__"):
            return getattr(api, name)
    raise AttributeError(f"module 'rlsort' has no attribute {name!r}")
