"""A mapping's overlays, checked and turned into ranks."""

from functools import lru_cache
from typing import Any

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.mappings import MAPPINGS, MappingFunction, Overlay
from rlsort.own_code import Question, apart, blaming, resolve
from rlsort.problem.permutations import Array, rank


def _checked(overlay: Any, n: int) -> tuple[Array, Array, Array]:
    if not isinstance(overlay, tuple) or len(overlay) != 3:
        raise InputError(f"it should give a list of Overlay, but one is a {type(overlay).__name__}")
    lists, sources, positions = map(np.asarray, overlay)
    for name, rows, size in (("lists", lists, n), ("sources", sources, n - 1)):
        if rows.shape[1:] != (size,) or (np.sort(rows) != np.arange(size)).any():
            raise InputError(
                f"at n = {n}, each row of `{name}` should hold 0 to {size - 1} once each"
            )
    if len(lists) != len(sources):
        raise InputError(f"at n = {n}, it gave {len(lists)} lists but {len(sources)} sources")
    ranks, places = rank(lists), positions.tolist()
    if np.bincount(ranks, minlength=1).max() > 1:
        raise InputError(f"at n = {n}, one overlay has the same list twice")
    if positions.shape != (n - 1,) or places != sorted(set(places) & set(range(n))):
        raise InputError(f"at n = {n}, `positions` should be {n - 1} of 0 to {n - 1}, ascending")
    return ranks, rank(sources), positions.astype(int)


def _overlays(function: MappingFunction, n: int) -> list[tuple[Array, Array, Array]]:
    given: Any = function(n)
    if not np.iterable(given):
        raise InputError(f"it should give a list of Overlay, not {given!r}")
    return [_checked(overlay, n) for overlay in given]


_remembered = lru_cache(maxsize=8)(_overlays)


def mapping_question(name: str, n: int) -> Question:
    return Question("mapping", name, {"n": n})


def overlays(mapping: str | MappingFunction, n: int) -> list[tuple[Array, Array, Array]]:
    """The mapping as target ranks, source ranks, and where each position of a source lies."""
    if examiner := apart(mapping):
        return list(examiner.table(mapping_question(str(mapping), n)))
    function = resolve("mapping", mapping, MAPPINGS)
    with blaming("mapping", mapping):
        # A user's function may answer otherwise next time.
        ours = getattr(function, "__module__", "") == Overlay.__module__
        return (_remembered if ours else _overlays)(function, n)
