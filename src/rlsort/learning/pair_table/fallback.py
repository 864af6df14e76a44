"""Ways to sort any list by legal moves, which need no learning and are seldom the shortest."""

from collections.abc import Iterator
from itertools import pairwise

from rlsort.problem.moves import MoveSet
from rlsort.problem.pairs import Pair


def _by_swaps(moves: MoveSet, items: list[int]) -> Iterator[Pair]:
    """Miltzow et al. (2016), which takes at most four times the fewest swaps.

    From a misplaced item, follow where each item wants to go. If that closes a cycle, move all on
    it a step nearer. If it meets an item at home, push that one out.
    """
    apart, at = moves.distances.tolist(), range(moves.n)
    neighbours = [[other for other in at if row[other] == 1] for row in apart]
    while path := [position for position in at if items[position] != position][:1]:
        while items[here := path[-1]] != here:
            to_go = apart[items[here]]
            nearer = [other for other in neighbours[here] if to_go[other] < to_go[here]]
            if closing := [path.index(other) for other in nearer if other in path]:
                yield from pairwise(reversed(path[max(closing) :]))
                break
            path.append(min(nearer, key=lambda other: items[other] == other))
        else:
            yield path[-2], here


def _by_reversals(moves: MoveSet, items: list[int]) -> Iterator[Pair]:
    """Bring each item home in turn, from the last."""
    for home in range(moves.n - 1, 0, -1):
        if (at := items.index(home)) != home:
            yield from [(at, home)] if (at, home) in moves.pairs else [(0, at), (0, home)]


def fallback(moves: MoveSet, start: list[int]) -> list[Pair]:
    items, made = list(start), []
    for i, j in map(sorted, (_by_reversals if moves.reverses else _by_swaps)(moves, items)):
        moves.make(items, i, j)  # The generator sees this.
        made.append((i, j))
    return made
