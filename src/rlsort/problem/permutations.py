"""Lists and swaps (Jwo et al. 2020, §3.1). Items and positions count from 0 here.

Functions take one list, or an array with a list in each row.
"""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlsort.errors import InputError

Array = NDArray[Any]


@cache
def all_lists(n: int) -> Array:
    """The n! lists in lexicographic order, so that a list's row is its rank."""
    lists = np.zeros((1, 0), np.uint8)
    for size in range(1, n + 1):
        firsts = np.repeat(np.arange(size, dtype=np.uint8), len(lists))[:, None]
        rests = np.tile(lists, (size, 1))
        lists = np.hstack([firsts, rests + (rests >= firsts)])
    lists.flags.writeable = False
    return lists


def rank(lists: ArrayLike) -> Array:
    """The place in lexicographic order. The sorted list has rank 0."""
    columns = np.ascontiguousarray(np.asarray(lists).T)
    n = len(columns)
    ranks = np.zeros(columns.shape[1:], np.int64)
    for i in range(n - 1):
        ranks += (columns[i + 1 :] < columns[i]).sum(axis=0) * math.factorial(n - 1 - i)
    return ranks


@cache
def all_swaps(n: int) -> tuple[tuple[int, int], ...]:
    """The actions a(i, j), in the order of a Q-table's columns."""
    return tuple(itertools.combinations(range(n), 2))


def swap(lists: ArrayLike, i: int, j: int) -> Array:
    swapped = np.array(lists)
    swapped[..., [i, j]] = swapped[..., [j, i]]
    return swapped


def swap_each(lists: Array, positions: Array) -> Array:
    """A swap of its own for each list: `positions` has a pair in each row."""
    swapped = lists.copy()
    np.put_along_axis(swapped, positions, np.take_along_axis(lists, positions[:, ::-1], 1), 1)
    return swapped


def similarity(lists: ArrayLike) -> Array:
    """Eq. 3: how many items stand in their place."""
    lists = np.asarray(lists)
    return np.asarray((lists == np.arange(lists.shape[-1])).sum(axis=-1))


def cycle_leaders(lists: Array) -> Array:
    """For each position, the lowest position of its cycle."""
    leaders = np.minimum(lists, np.arange(lists.shape[-1], dtype=lists.dtype))
    for _ in range((lists.shape[-1] - 1).bit_length()):  # Each pass looks twice as far ahead.
        leaders = np.minimum(leaders, np.take_along_axis(leaders, lists, axis=-1))
        lists = np.take_along_axis(lists, lists, axis=-1)
    return np.asarray(leaders)


def fewest_swaps(lists: Array) -> Array:
    """The optimum: n minus the number of cycles."""
    return np.asarray((cycle_leaders(lists) != np.arange(lists.shape[-1])).sum(axis=-1))


def mean_fewest_swaps(n: int) -> float:
    """The optimum averaged over all lists: n - Hₙ."""
    return n - sum(1 / k for k in range(1, n + 1))


def as_permutation(items: Sequence[Any], n: int) -> Array:
    """Replace each of n distinct items by the position where it belongs."""
    if len(items) != n:
        raise InputError(f"this Q-table sorts lists of {n} items, and the list has {len(items)}")
    order = sorted(range(n), key=lambda position: items[position])
    for low, high in itertools.pairwise(order):
        if not items[low] < items[high]:
            raise InputError(f"items must be distinct: cannot order {items[low]} and {items[high]}")
    return np.argsort(order)


def label(items: ArrayLike) -> str:
    """A list as the papers print it, counting from 1."""
    return " ".join(str(item + 1) for item in np.asarray(items).tolist())


def cycles(items: list[int]) -> list[list[int]]:
    """The positions of each cycle in the order that it visits them, shortest cycle first."""
    found, seen = [], set()
    for position in range(len(items)):
        cycle = []
        while position not in seen:
            seen.add(position)
            cycle.append(position)
            position = items[position]  # noqa: PLW2901
        found.append(cycle)
    return sorted(filter(None, found), key=len)
