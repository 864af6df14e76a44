"""A way to sort any list by legal moves, which needs no learning and is seldom the shortest."""

from itertools import pairwise

import numpy as np

from rlsort.problem.moves import MoveSet
from rlsort.problem.pairs import Pair


def _exchanging(moves: MoveSet, start: int, end: int) -> list[Pair]:
    """Out along a shortest path and back, which leaves the items in between as they were."""
    apart, path = moves.distances, [start]
    while (here := path[-1]) != end:
        nearer = (apart[here] == 1) & (apart[end] < apart[end, here])
        path.append(int(np.argmax(nearer)))
    out = [(min(pair), max(pair)) for pair in pairwise(path)]
    return out + out[-2::-1]


def fallback(moves: MoveSet, start: list[int]) -> list[Pair]:
    """Bring each item home in turn, from the last, without disturbing those before it."""
    items, made = list(start), []
    for home in range(moves.n - 1, 0, -1):
        if (at := items.index(home)) == home:
            continue
        if not moves.reverses:
            steps = _exchanging(moves, at, home)
        else:
            steps = [(at, home)] if (at, home) in moves.pairs else [(0, at), (0, home)]
        for i, j in steps:
            moves.make(items, i, j)
        made += steps
    return made
