"""Move sets. A move (i, j) swaps those two positions, or reverses all from one to the other."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os import PathLike
from typing import Annotated, Any

import numpy as np
from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from rlsort.code_names import plain_name
from rlsort.errors import InputError
from rlsort.problem.pairs import Pair, Pairs, checked_pairs, read_pairs, unreached
from rlsort.problem.permutations import Array, all_swaps, swap_each

ANY = "any"  # The papers' moves.
NAMED: dict[str, Callable[[int], Iterable[Pair]]] = {
    ANY: all_swaps,
    "star": lambda n: ((0, j) for j in range(1, n)),
    "ring": lambda n: (*itertools.pairwise(range(n)), (0, n - 1)),
    "adjacent": lambda n: itertools.pairwise(range(n)),
    "pancake": lambda n: ((0, j) for j in range(1, n)),
    "reversals": all_swaps,
}
REVERSING = ("pancake", "reversals")

type GivenMoves = str | PathLike[str] | Iterable[Sequence[int]]


def checked_moves(given: Any) -> Moves:
    """A name, or pairs in order. A file becomes its pairs, so results follow what it holds."""
    if isinstance(given, str) and plain_name(given) in NAMED:
        return plain_name(given)
    if isinstance(given, str | PathLike):
        return read_pairs(given, names=NAMED)
    return checked_pairs(given)


Moves = Annotated[
    str | Pairs,
    GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(checked_moves)),
]


def described(moves: Moves) -> str:
    return moves if isinstance(moves, str) else f"a graph of {len(moves)} pairs"


@dataclass(frozen=True, eq=False)
class MoveSet:
    """The moves on n positions, in the order of a Q-table's columns."""

    n: int
    pairs: Pairs
    reverses: bool

    @cached_property
    def array(self) -> Array:
        return np.array(self.pairs)

    def make(self, items: list[Any], i: int, j: int) -> None:
        """One move on one list, in place."""
        if self.reverses:
            items[i : j + 1] = reversed(items[i : j + 1])
        else:
            items[i], items[j] = items[j], items[i]

    def apply(self, lists: Array, actions: Array | int) -> Array:
        """One move for all lists, or a move for each."""
        if np.ndim(actions) and not self.reverses:
            return swap_each(lists, self.array[actions])
        i, j, at = self.array[actions, :1], self.array[actions, 1:], np.arange(self.n)
        moved = (i <= at) & (at <= j) if self.reverses else (at == i) | (at == j)
        origins = np.where(moved, i + j - at, at)
        return lists[..., origins] if origins.ndim == 1 else np.take_along_axis(lists, origins, 1)

    @cached_property
    def distances(self) -> Array:
        """[position, position]: the fewest moves that carry an item from one to the other."""
        at = np.arange(self.n)
        apart = np.full((self.n, self.n), self.n)
        for action in range(len(self.pairs)):
            apart[at, self.apply(at, action)] = 1
        apart[at, at] = 0
        for via in at:
            apart = np.minimum(apart, apart[:, via, None] + apart[via])
        return apart


def connects(moves: Moves, n: int) -> bool:
    return isinstance(moves, str) or not unreached(moves, n)


def check_size(moves: Moves, n: int, advice: str = "") -> None:
    if isinstance(moves, str):
        return
    if n > (positions := 1 + max(j for _, j in moves)):
        raise InputError(
            f"the moves' pairs have {positions} positions, too few for n = {n}{advice}"
        )
    if lost := unreached(moves, n):
        raise InputError(
            f"at n = {n} the moves are the pairs among the first {n} positions, and those do not "
            f"connect position {lost[0]} to position 0{advice}"
        )


@lru_cache(maxsize=64)
def move_set(moves: Moves, n: int) -> MoveSet:
    check_size(moves, n)
    pairs = NAMED[moves](n) if isinstance(moves, str) else (p for p in moves if p[1] < n)
    return MoveSet(n, all_swaps(n) if moves == ANY else tuple(sorted({*pairs})), moves in REVERSING)


def shared_moves(moves: Moves, n: int, positions: Iterable[int]) -> Array:
    """Rows of an action at n - 1, and the action at n that does the same on those positions.

    Not every move has one: the ring's last pair at n - 1 is no move at n.
    """
    larger, at = move_set(moves, n), list(positions)
    action_of = {pair: action for action, pair in enumerate(larger.pairs)}
    alike = [
        (action, action_of[at[i], at[j]])
        for action, (i, j) in enumerate(move_set(moves, n - 1).pairs)
        if (at[i], at[j]) in action_of and (not larger.reverses or at[j] - at[i] == j - i)
    ]
    return np.array(alike, np.uint32).reshape(-1, 2)
