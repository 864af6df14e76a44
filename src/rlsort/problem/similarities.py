"""How near a list is to sorted. The papers count the items in their place, and users may differ."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.own_code import Question, apart, blaming, resolve
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import ANY, REVERSING, Moves, move_set
from rlsort.problem.optimum import optimum_by_rank
from rlsort.problem.permutations import Array, all_lists, inversions, rank, similarity
from rlsort.problem.space import GOAL, sorting_space
from rlsort.schema import MAX_N, one_of

PLACED, HIGHEST = "placed", 255


def gaps(lists: Array, moves: Moves) -> Array:
    """Neighbours that do not follow one another (Helmert 2010). A pancake stack's top is free."""
    n = lists.shape[1]
    apart = (abs(np.diff(lists.astype(np.int16), append=n)) != 1).sum(axis=1)
    return np.asarray(apart + (moves != "pancake") * (lists[:, 0] != 0))


def distance(lists: Array, moves: Moves) -> Array:
    """How far the items are from their places, each as if it were alone."""
    n = lists.shape[1]
    return np.asarray(move_set(moves, n).distances[np.arange(n), lists].sum(axis=1))


# Each counts what is amiss. Its similarity is the most that any list has, less that.
AMISS: dict[str, Callable[[Array, Moves], Array]] = {
    "inversions": lambda lists, _moves: inversions(lists),
    "gaps": gaps,
    "distance": distance,
    "optimum": lambda lists, moves: optimum_by_rank(moves, lists.shape[1])[rank(lists)],
}
SIMILARITIES: dict[str, Callable[..., Array]] = {PLACED: similarity, **AMISS}
SimilarityName = Annotated[str, one_of("similarity", SIMILARITIES)]


class OwnSimilarity(NamedTuple):
    name: str
    by_rank: Array


def similarity_question(name: str, n: int) -> Question:
    return Question("similarity", name, {"n": n})


def _checked(function: Callable[[Array], Any], lists: Array) -> Array:
    values = np.asarray(function(lists.astype(np.int64)))
    if values.shape != (len(lists),) or values.dtype.kind not in "biuf":
        raise InputError(
            f"it should give a number for each of the {len(lists)} lists that it gets. "
            f"It gave {values.dtype} of shape {values.shape}."
        )
    if not (fits := np.isin(values, np.arange(HIGHEST + 1))).all():
        raise InputError(
            f"it gave {values[fits.argmin()]} for {lists[fits.argmin()].tolist()}, "
            f"not a whole number from 0 to {HIGHEST}"
        )
    return values.astype(np.uint8)


def _for_every_list(function: Callable[[Array], Array], n: int) -> Array:
    if n > MAX_N:
        raise InputError(f"it is tabulated for every list, so n must be at most {MAX_N}")
    lists = all_lists(n)
    return np.concatenate([function(lists[block]) for block in in_blocks(len(lists), n)])


@lru_cache(maxsize=16)
def _built_in(name: str, n: int, moves: Moves) -> Array:
    with blaming("similarity", name):
        amiss = _for_every_list(lambda lists: AMISS[name](lists, moves), n)
    return np.asarray(amiss.max() - amiss, np.uint8)


def own_similarity(name: str, n: int, moves: Moves = ANY) -> OwnSimilarity | None:
    """Nothing for the papers' own, which needs no table."""
    if type(name) is str and name in SIMILARITIES:  # A user's function may have such a name too.
        return None if name == PLACED else OwnSimilarity(name, _built_in(name, n, moves))
    if examiner := apart(name):
        return OwnSimilarity(name, examiner.table(similarity_question(name, n)))
    function = resolve("similarity", name, SIMILARITIES)
    with blaming("similarity", name):
        by_rank = _for_every_list(lambda lists: _checked(function, lists), n)
        if by_rank[rival := 1 + by_rank[1:].argmax()] >= by_rank[GOAL]:
            raise InputError(
                f"it should be highest for the sorted list alone. It gave {by_rank[GOAL]} for "
                f"that, and {by_rank[rival]} for {all_lists(n)[rival].tolist()}."
            )
    return OwnSimilarity(name, by_rank)


@lru_cache(maxsize=8)
def _steps_between(n: int, moves: Moves, by_rank: bytes) -> Array:
    space = sorting_space(n, moves)
    table, pairs, _ = space.successors
    before = np.frombuffer(by_rank, np.uint8)[space.rank_of_state].reshape(len(table), -1)
    reversed_pairs = np.arange(2**pairs, dtype=table.dtype)
    possible = np.zeros((table.shape[1], *[by_rank[GOAL] + 1] * 2), bool)
    for action, successors in enumerate(table.T):
        possible[action, before, before.ravel()[successors[:, None] ^ reversed_pairs]] = True
    return possible


def possible_steps(n: int, own: OwnSimilarity | None, moves: Moves) -> Array:
    """[action, similarity before, after]: does any list take that step?

    Under the papers' similarity all actions are alike, so one stands for them.
    """
    if own:
        return _steps_between(n, moves, own.by_rank.tobytes())
    placed = np.arange(n + 1)
    exists = placed != n - 1  # No list has exactly one item out of place.
    moved = n if moves in REVERSING else 2
    return np.asarray((abs(placed[:, None] - placed) <= moved) & exists[:, None] & exists)[None]
