"""Lists and swaps (Jwo et al. 2020, §3.1). Items and positions count from 0 here.

Functions take one list, or an array with a list in each row.
"""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlsort.errors import InputError
from rlsort.problem.blocks import in_blocks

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


def inversions(lists: Array) -> Array:
    """How many pairs of items stand in the wrong order."""
    later = (lists[..., i + 1 :] < lists[..., i, None] for i in range(lists.shape[-1]))
    return np.asarray(sum(smaller.sum(axis=-1) for smaller in later))


def splits(items: Sequence[int], i: int, j: int) -> bool:
    """Are two positions on one cycle? Their swap then leaves one swap fewer, else one more."""
    at = items[i]
    while at != i and at != j:
        at = items[at]
    return at == j


def mean_fewest_swaps(n: int) -> float:
    """The optimum averaged over all lists: n - Hₙ."""
    # Not sum(), which rounds otherwise than stored metrics did.
    return n - list(itertools.accumulate(1 / k for k in range(1, n + 1)))[-1]


def as_list(items: Iterable[Any]) -> list[Any]:
    """The items in their order, whatever holds them. A pandas Series' labels do not count."""
    if isinstance(items, Set | Mapping) or getattr(items, "ndim", 1) != 1 or not np.iterable(items):
        raise InputError(f"a list must be one row of items in order, not a {type(items).__name__}")
    return list(items)


def as_permutation(given: Iterable[Any], n: int | None = None) -> Array:
    """Replace each of n distinct items by the position where it belongs."""
    items = as_list(given)
    if n is not None and len(items) != n:
        raise InputError(f"this takes lists of {n} items, and the list has {len(items)}")
    try:
        order = sorted(range(len(items)), key=items.__getitem__)
        ties = [
            pair for pair in itertools.pairwise(items[k] for k in order) if not pair[0] < pair[1]
        ]
    except (TypeError, ValueError, ArithmeticError) as error:
        raise InputError(f"the items cannot be put in order: {error}") from None
    if ties:
        raise InputError(f"items must be distinct: cannot order {ties[0][0]} and {ties[0][1]}")
    return np.argsort(order)


def whole(name: str, value: Any, low: int, high: int) -> int:
    """A whole number of any numeric type, as Python's own."""
    number = value.item() if isinstance(value, np.generic) else value
    if type(number) not in (int, float) or not low <= number <= high or number % 1:
        raise InputError(f"{name} must be a whole number between {low} and {high}, not {value!r}")
    return int(number)


def rank_of_any(items: ArrayLike) -> int:
    """The rank of one list of any length. `rank` overflows above 20 items."""
    items = np.asarray(items)
    smaller = (int((items[i + 1 :] < items[i]).sum()) for i in range(len(items)))
    return sum(count * math.factorial(len(items) - 1 - i) for i, count in enumerate(smaller))


def unrank(place: int, n: int) -> list[int]:
    """The list with that rank."""
    unused, items = list(range(n)), []
    for rest in range(n - 1, -1, -1):
        index, place = divmod(place, math.factorial(rest))
        items.append(unused.pop(index))
    return items


def random_lists(n: int, count: int, rng: np.random.Generator) -> Array:
    """Uniform over the unsorted lists, for any n."""
    lists = np.tile(np.arange(n, dtype=np.int16), (count, 1))
    while (again := similarity(lists) == n).any():
        for block in in_blocks(count, n):
            lists[block][again[block]] = rng.permuted(lists[block][again[block]], axis=1)
    return lists


def easy_lists(n: int, count: int, rng: np.random.Generator) -> Array:
    """Unsorted lists that lie 1 to 2n random swaps from sorted. Few random lists lie near it."""
    lists, swaps = np.tile(np.arange(n, dtype=np.int16), (count, 1)), np.array(all_swaps(n))
    left = rng.integers(1, 2 * n + 1, count)
    while (more := (left > 0) | (similarity(lists) == n)).any():
        lists[more] = swap_each(lists[more], rng.choice(swaps, more.sum()))
        left -= 1
    return lists


def label(items: ArrayLike) -> str:
    """A list as the papers print it, counting from 1."""
    return " ".join(str(item + 1) for item in np.asarray(items).tolist())


def cycles(items: list[int]) -> list[list[int]]:
    """The positions of each cycle in the order that it visits them, shortest cycle first."""
    every, seen = [], set()
    for position in range(len(items)):
        cycle = []
        while position not in seen:
            seen.add(position)
            cycle.append(position)
            position = items[position]  # noqa: PLW2901
        every.append(cycle)
    return sorted(filter(None, every), key=len)
