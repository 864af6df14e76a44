"""Plain-Python versions of the problem, which share no code with rlsort."""

import itertools
from functools import cache

import numpy as np

import rlsort
from rlsort.experiments.run import gather
from rlsort.experiments.transfer.experiment import ALGORITHM_2


def lists_of(n):
    return list(itertools.permutations(range(1, n + 1)))


def swaps_of(n):
    return list(itertools.combinations(range(1, n + 1), 2))


def swapped(items, i, j):
    items = list(items)
    items[i - 1], items[j - 1] = items[j - 1], items[i - 1]
    return tuple(items)


GRID = ((0, 1), (1, 2), (0, 3), (1, 4), (2, 5), (3, 4), (4, 5))  # 2 × 3, counted from 0.


def moves_of(moves, n):
    """Counted from 1, as `swapped` is."""
    allowed = {
        "star": lambda i, j: i == 1,
        "pancake": lambda i, j: i == 1,
        "adjacent": lambda i, j: j == i + 1,
        "ring": lambda i, j: j - i in (1, n - 1),
    }
    if not isinstance(moves, str):
        return [(i, j) for i, j in swaps_of(n) if (i - 1, j - 1) in moves]
    return [pair for pair in swaps_of(n) if moves not in allowed or allowed[moves](*pair)]


def moved(moves, items, i, j):
    if moves not in ("pancake", "reversals"):
        return swapped(items, i, j)
    return (*items[: i - 1], *reversed(items[i - 1 : j]), *items[j:])


@cache
def brute_force(moves, n):
    """The fewest moves for each list."""
    fewest = {(start := tuple(range(1, n + 1))): 0}
    for items in (queue := [start]):
        for after in (moved(moves, items, *pair) for pair in moves_of(moves, n)):
            if after not in fewest:
                fewest[after] = fewest[items] + 1
                queue.append(after)
    return fewest


def placed(items):
    return sum(item == position for position, item in enumerate(items, 1))


def entry(items, swap):
    return lists_of(len(items)).index(tuple(items)), swaps_of(len(items)).index(swap)


def table_with(n, values):
    """A table from {(list, swap): value}."""
    table = rlsort.QTable(n)
    ranks, actions = np.array([entry(*key) for key in values]).T
    table.put(ranks, actions, np.array(list(values.values()), float), np.ones(len(values), bool))
    return table


def trained(n, lists=4, table=None, seed=0, **options):
    table, rng = table or rlsort.QTable(n), np.random.default_rng(seed)
    for index in rng.integers(1, len(lists_of(n)), lists):
        rlsort.train(table, lists_of(n)[index], window=20, seed=rng, **options)
    return table


def state_of(table):
    """All that a table holds, bit for bit."""
    gaps = None if table.gaps is None else table.gaps.tobytes()
    return table.n, table.dense().tobytes(), table.written().tobytes(), gaps


def transition_matrix(table, greedy_probability):
    """The ε-greedy policy's chance of going from each list to each other. The goal absorbs."""
    lists, swaps = lists_of(table.n), swaps_of(table.n)
    index = {items: rank for rank, items in enumerate(lists)}
    matrix = np.zeros((len(lists), len(lists)))
    for items, row in list(zip(lists, table.dense(), strict=True))[1:]:
        best = row == row.max()
        chances = greedy_probability * best / best.sum() + (1 - greedy_probability) / len(swaps)
        for swap, chance in zip(swaps, chances, strict=True):
            matrix[index[items], index[swapped(items, *swap)]] += chance
    return matrix


def exact_swaps(table, greedy_probability):
    step = transition_matrix(table, greedy_probability)[1:, 1:]
    return np.append(0, np.linalg.solve(np.eye(len(step)) - step, np.ones(len(step))))


def transfer_trials(study, seed, trials, file="trials"):
    """The rows of the listed sizes, run in memory."""
    n = study.sizes[-1]
    rows = gather(ALGORITHM_2.perform(study.chain(n), seed, n, trials))[file]
    return [row for row in rows if row["n"] in study.sizes]
