"""Which list of n - 1 items stands for a list of n."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import numpy as np

from rlsort.problem.permutations import Array, all_lists
from rlsort.schema import one_of


class Overlay(NamedTuple):
    """Each of `lists` takes the Q-values of the list in the same row of `sources`."""

    lists: Array  # Distinct lists of n items.
    sources: Array  # Lists of n - 1 items.
    positions: Sequence[int]  # Where each position of a source lies in its list, ascending.

    def __repr__(self) -> str:
        return f"Overlay(lists={len(self.lists)}, positions={list(self.positions)})"


MappingFunction = Callable[[int], list[Overlay]]  # Where overlays meet, their values are averaged.


def none(n: int) -> list[Overlay]:
    """Start from scratch."""
    return []


def append(n: int) -> list[Overlay]:
    """Jwo et al. (2020), §3.2: a list of n - 1 items, followed by item n."""
    sources = all_lists(n - 1)
    lists = np.column_stack([sources, np.full(len(sources), n - 1, sources.dtype)])
    return [Overlay(lists, sources, range(n - 1))]


def delete_item(item: int, lists: Array) -> Array:
    """The lists with `item` deleted from its cycle, and the larger items renumbered."""
    shorter = np.delete(np.where(lists == item, lists[:, [item]], lists), item, axis=1)
    return np.asarray(shorter - (shorter > item))


def without(item: int, n: int) -> Overlay:
    lists = all_lists(n)
    return Overlay(lists, delete_item(item, lists), [i for i in range(n) if i != item])


def project(n: int) -> list[Overlay]:
    """Put the last position's item where item n stood, and drop the last position."""
    return [without(n - 1, n)]


def ensemble(n: int) -> list[Overlay]:
    """Project along every item, not just the last. Each swap gets the mean of n - 2 opinions."""
    return [without(item, n) for item in range(n)]


MAPPINGS: dict[str, MappingFunction] = {
    "none": none,
    "append": append,
    "project": project,
    "ensemble": ensemble,
}
MappingName = Annotated[str, one_of("mapping", MAPPINGS)]
