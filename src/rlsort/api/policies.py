"""Training, measuring and sorting with one Q-table or policy."""

import math
from collections.abc import Iterable
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rlsort.api.sorting import BeamSorting, PolicySorting, Sorting, Swap
from rlsort.errors import InputError
from rlsort.learning import storage
from rlsort.learning.agent import SUCCESS_RATE, WINDOW, Task, Training
from rlsort.learning.evaluation import measure_agent
from rlsort.learning.mappings import Overlay
from rlsort.learning.pair_table.beam import USUAL_WIDTH, Solver, sort_all
from rlsort.learning.pair_table.table import PairTable, load_pair_table, save_pair_table
from rlsort.learning.rl_sort import EPISODE, NO_HISTORY, RLSort
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.learning.sweep import Sweep
from rlsort.learning.table import QTable, RandomStart
from rlsort.learning.transfer import transfer
from rlsort.problem import permutations
from rlsort.problem.moves import ANY, GivenMoves, Moves, checked_moves, described, move_set
from rlsort.problem.permutations import as_permutation, rank_of_any, unrank, whole
from rlsort.problem.rewards import Rewards, Scheme, Step
from rlsort.problem.space import GOAL
from rlsort.schema import MAX_N

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "InputError", "Learner", "Overlay", "QTable", "RandomStart", "Rewards", "Step", "Swap", "Sweep",
    "Task", "Training", "evaluate", "list_of", "load", "rank_of", "save", "sort", "train",
    "transfer",
]  # fmt: skip

Seed = int | np.random.Generator | None
Items = Iterable[Any] | int  # Any n distinct items that can be ordered, or a list's rank.
MOST_ITEMS = 1000
SAMPLE = 1000  # Lists, where there are too many to sort them all.
MOST_FOR_A_BEAM = 8  # Above this n, a pair table takes too long over all n! lists.


def save(table: QTable | PairTable, path: str | PathLike[str]) -> None:
    """Write the table to `path`, whole or not at all."""
    if isinstance(table, PairTable):
        save_pair_table(table, path)
    else:
        storage.save(table, path)


def load(path: str | PathLike[str]) -> Any:
    """The Q-table or pair table that `save` wrote, bit for bit."""
    with Path(path).open("rb") as file:
        is_archive = file.read(2) == b"PK"
    return load_pair_table(path) if is_archive else storage.load(path)


def rank_of(items: Iterable[Any]) -> int:
    """The list's row of `QTable.dense()`: its place in lexicographic order, from 0."""
    return rank_of_any(as_permutation(items))


def list_of(rank: int, n: int) -> list[int]:
    """The list of 1 to n that has that rank."""
    n = whole("n", n, 1, MOST_ITEMS)
    return [item + 1 for item in unrank(whole("the rank", rank, 0, math.factorial(n) - 1), n)]


def _items(given: Items, n: int) -> list[Any]:
    return (
        list_of(int(given), n) if isinstance(given, Integral | int) else permutations.as_list(given)
    )


class Trained(Training):
    """`Training`, with a row for each episode if that was asked for."""

    history: pd.DataFrame | None = None


def train(
    table: QTable,
    items: Items,
    *,
    learner: Learner | None = None,
    reward: str | Scheme = "immediate",
    bound: int | None = None,
    window: int = WINDOW,
    success_rate: float = SUCCESS_RATE,
    seed: Seed = None,
    history: bool = False,
) -> Trained:
    """RL_Sort: train `table` in place on one list, until it passes or meets the budget."""
    if not isinstance(table, QTable):
        raise InputError("train takes a QTable. A pair table comes from `learn`.")
    start = rank_of_any(as_permutation(_items(items, table.n), table.n))
    if start == GOAL:
        raise InputError("the list is already sorted, so there is nothing to train on")
    task = Task(
        table.n,
        learner,
        reward,
        bound=bound,
        window=window,
        success_rate=success_rate,
        moves=table.moves,
    )
    episodes = np.empty(task.learner.episode_budget, EPISODE) if history else NO_HISTORY
    trained = Trained(*RLSort(table, task)(start, np.random.default_rng(seed), episodes))
    if history:
        import pandas as pd

        index = pd.RangeIndex(1, trained.episodes + 1, name="episode")
        trained.history = pd.DataFrame(episodes[: trained.episodes], index)
    return trained


class _Function(NamedTuple):
    q_values: Any


def _own(policy: Any, name: str) -> Any:
    """An agent may leave that to its task."""
    return getattr(policy, name, None) or getattr(getattr(policy, "task", None), name, None)


def _moves(policy: Any, given: GivenMoves | None, n: int) -> Moves:
    # A policy of a user's may have an attribute of that name for its own ends.
    is_ours = type(policy).__module__.startswith("rlsort.")
    own = _own(policy, "moves") if is_ours else getattr(getattr(policy, "task", 0), "moves", None)
    moves: Moves = (own or ANY) if given is None else checked_moves(given)
    if own and own != moves:
        theirs, asked = move_set(own, n), move_set(moves, n)
        if (theirs.pairs, theirs.reverses) != (asked.pairs, asked.reverses):
            raise InputError(f"this policy learned other moves: {described(own)}")
    return moves


def _valuer(policy: Any, n: int | None) -> tuple[Any, int]:
    """A pair table or anything with `q_values`, and the length of its lists."""
    is_whole = isinstance(policy, PairTable) or hasattr(policy, "q_values")
    if not is_whole and not callable(policy):
        raise InputError(f"a policy has q_values(lists), or is that function. Got {policy!r}.")
    own = _own(policy, "n")
    if (n or own) is None or (isinstance(policy, QTable | PairTable) and n not in (None, own)):
        raise InputError(f"this policy needs n={own or '...'}, the number of items in a list")
    valuer = policy if is_whole else _Function(policy)
    return valuer, whole("n", own if n is None else n, 2, MOST_ITEMS)


def _width(greedy_probability: float | None, cap: int | None, beam: int | None) -> int:
    if greedy_probability not in (None, 1) or cap is not None:
        raise InputError("a pair table never explores and always sorts, so it takes only `beam`")
    return USUAL_WIDTH if beam is None else beam


def _policy(n: int, greedy_probability: float | None, cap: int | None, beam: int | None) -> Policy:
    if beam is not None:
        raise InputError("only a pair table, from `learn`, takes a beam")
    caps = {} if cap is None else {"cap": cap, "greedy_cap": cap}
    # Among so many lists, a poor policy would wander to a cap of 10⁶ on every one.
    caps = caps or ({"cap": n * n} if n > MAX_N else {})
    evaluation = Evaluation.model_validate({"greedy_probability": greedy_probability, **caps})
    return evaluation.at(n, Learner())


def evaluate(
    table: Any,
    *,
    n: int | None = None,
    sample: int | None = None,
    greedy_probability: float | None = None,
    cap: int | None = None,
    seed: Seed = None,
    beam: int | None = None,
    moves: GivenMoves | None = None,
) -> Sweep:
    """Sort all n! lists, or a random sample, with a table or any other policy."""
    (valuer, n), rng, lists = _valuer(table, n), np.random.default_rng(seed), None
    moves, searches = _moves(table, moves, n), isinstance(table, PairTable)
    if sample is not None or n > (MOST_FOR_A_BEAM if searches else MAX_N):
        count = whole("sample", SAMPLE if sample is None else sample, 1, 10**8 // n)
        lists = permutations.random_lists(n, count, rng)
    if searches:
        return sort_all(table, _width(greedy_probability, cap, beam), lists)
    swept = measure_agent(valuer, n, _policy(n, greedy_probability, cap, beam), rng, lists, moves)
    return swept._replace(swaps=swept.swaps.astype(np.int64)).under(moves)


def sort(
    table: Any,
    items: Items,
    *,
    greedy_probability: float | None = None,
    cap: int | None = None,
    seed: Seed = None,
    beam: int | None = None,
    moves: GivenMoves | None = None,
) -> Sorting:
    """A policy's moves on any n distinct items, until they are sorted or `cap` is met."""
    size = getattr(table, "n", None)
    listed = _items(items, size or 0)
    start = as_permutation(listed, size if isinstance(table, QTable | PairTable) else None)
    valuer, n = _valuer(table, len(listed))
    moves = _moves(table, moves, n)
    if isinstance(table, PairTable):
        solution = Solver(table, _width(greedy_probability, cap, beam))(start)
        return BeamSorting(listed, start, moves, solution)
    policy = _policy(n, greedy_probability, cap, beam)
    return PolicySorting(listed, start, moves, valuer, policy, np.random.default_rng(seed))
