"""Training, measuring and sorting with one Q-table or policy."""

import math
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rlsort.api.sorting import Sorting, Swap
from rlsort.errors import InputError
from rlsort.learning.agent import SUCCESS_RATE, WINDOW, Task, Training
from rlsort.learning.evaluation import measure_agent
from rlsort.learning.mappings import Overlay
from rlsort.learning.rl_sort import EPISODE, NO_HISTORY, RLSort
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.learning.storage import load, save
from rlsort.learning.sweep import Sweep
from rlsort.learning.table import QTable, RandomStart
from rlsort.learning.transfer import transfer
from rlsort.problem import permutations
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

    history: "pd.DataFrame | None" = None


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
    start = rank_of_any(as_permutation(_items(items, table.n), table.n))
    if start == GOAL:
        raise InputError("the list is already sorted, so there is nothing to train on")
    task = Task(table.n, learner, reward, bound=bound, window=window, success_rate=success_rate)
    episodes = np.empty(task.learner.episode_budget, EPISODE) if history else NO_HISTORY
    trained = Trained(*RLSort(table, task)(start, np.random.default_rng(seed), episodes))
    if history:
        import pandas as pd

        index = pd.RangeIndex(1, trained.episodes + 1, name="episode")
        trained.history = pd.DataFrame(episodes[: trained.episodes], index)
    return trained


class _Function(NamedTuple):
    q_values: Any


def _valuer(policy: Any, n: int | None) -> tuple[Any, int]:
    """Anything with `q_values`, and the length of its lists."""
    if not hasattr(policy, "q_values") and not callable(policy):
        raise InputError(f"a policy has q_values(lists), or is that function. Got {policy!r}.")
    own = getattr(policy, "n", None) or getattr(getattr(policy, "task", None), "n", None)
    if (n or own) is None or (isinstance(policy, QTable) and n not in (None, own)):
        raise InputError(f"this policy needs n={own or '...'}, the number of items in a list")
    valuer = policy if hasattr(policy, "q_values") else _Function(policy)
    return valuer, whole("n", own if n is None else n, 2, MOST_ITEMS)


def _policy(n: int, greedy_probability: float, cap: int | None) -> Policy:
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
    greedy_probability: float = 0.85,
    cap: int | None = None,
    seed: Seed = None,
) -> Sweep:
    """Sort all n! lists, or a random sample, with a Q-table or any other policy."""
    (valuer, n), rng = _valuer(table, n), np.random.default_rng(seed)
    policy, lists = _policy(n, greedy_probability, cap), None
    if sample is not None or n > MAX_N:
        count = whole("sample", SAMPLE if sample is None else sample, 1, 10**8 // n)
        lists = permutations.random_lists(n, count, rng)
    swept = measure_agent(valuer, n, policy, rng, lists)
    return swept._replace(swaps=swept.swaps.astype(np.int64))


def sort(
    table: Any,
    items: Items,
    *,
    greedy_probability: float = 0.85,
    cap: int | None = None,
    seed: Seed = None,
) -> Sorting:
    """A policy's swaps on any n distinct items, until they are sorted or `cap` is met."""
    size = getattr(table, "n", None)
    listed = _items(items, size or 0)
    as_permutation(listed, size if isinstance(table, QTable) else None)  # It must fit the table.
    valuer, n = _valuer(table, len(listed))
    return Sorting(valuer, listed, _policy(n, greedy_probability, cap), np.random.default_rng(seed))
