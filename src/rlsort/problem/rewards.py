"""Reward schemes. Each maps one step to a number."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from numbers import Real
from typing import Annotated, Any, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.own_code import Question, apart, blaming, resolve
from rlsort.problem.moves import ANY, Moves, move_set
from rlsort.problem.permutations import Array
from rlsort.problem.similarities import PLACED, OwnSimilarity, possible_steps
from rlsort.problem.space import GOAL
from rlsort.schema import LARGEST, Bounded, Settings, one_of

MOST_ITEMS_BY_SWAP = 30  # For a reward that reads the swap, whose table grows as n⁴.


class Rewards(Settings):
    """The five rewards of Algorithm 1."""

    win: Bounded = 1.0
    lose: Bounded = -1.0
    better: Bounded = 1.0
    equal: Bounded = 0.0
    worse: Bounded = -1.0


class Step(NamedTuple):
    n: int
    before: int  # The similarity (Eq. 3) before the swap,
    after: int  # and after it.
    lost: bool  # The swaps ran out with the list unsorted.
    gamma: float
    swap: tuple[int, int] = (0, 1)  # Its two positions, from 0.
    highest: int | None = None  # The sorted list's similarity. By default it is n.

    @property
    def won(self) -> bool:
        return self.after == (self.highest or self.n)


class _ReadsTheSwap(BaseException):
    """No `except Exception` in a reward stops it."""


class _AnySwap(Step):
    """A step that stands for every swap, for as long as the reward does not look at which."""

    def _look(self, *_: Any) -> Any:
        raise _ReadsTheSwap

    swap = property(_look)
    __iter__ = __getitem__ = __hash__ = __eq__ = _look


Scheme = Callable[[Step, Rewards], float]


def delayed(step: Step, rewards: Rewards) -> float:
    """Lin et al. (2020), §3.2: a reward at the end alone."""
    if step.won:
        return rewards.win
    return rewards.lose if step.lost else 0.0


def immediate(step: Step, rewards: Rewards) -> float:
    """Jwo et al. (2020), Eq. 4 and lines 15-28 of Algorithm 1."""
    if step.won or step.lost:
        return delayed(step, rewards)
    if step.after == step.before:
        return rewards.equal
    return rewards.better if step.after > step.before else rewards.worse


def potential(step: Step, rewards: Rewards) -> float:
    """The delayed reward plus γΦ(s′) - Φ(s), with Φ = similarity. No loop gains from it.

    The sorted list keeps Φ = n, so winning earns a constant more.
    """
    return delayed(step, rewards) + step.gamma * step.after - step.before


def progress(step: Step, rewards: Rewards) -> float:
    """The change in similarity, less 1 for each swap that does not win."""
    return step.after - step.before - (not step.won)


SCHEMES: dict[str, Scheme] = {
    "immediate": immediate,
    "delayed": delayed,
    "potential": potential,
    "progress": progress,
}
SchemeName = Annotated[str, one_of("reward", SCHEMES)]


def reward_question(
    name: str, n: int, rewards: Rewards, gamma: float, similarity: str = PLACED, moves: Moves = ANY
) -> Question:
    about = {"n": n, "rewards": rewards.model_dump(), "gamma": gamma, "similarity": similarity}
    return Question("reward", name, about | {"moves": moves})


def _checked(function: Scheme, steps: Iterable[Step], rewards: Rewards) -> list[float]:
    values = []
    for step in steps:
        value = function(step, rewards)
        is_number = type(value) in (float, int) or isinstance(value, Real | np.bool_)
        if not is_number or not -LARGEST <= float(value) <= LARGEST:
            shown = Step._make(tuple.__iter__(step))
            raise InputError(f"it gave {value!r} for {shown}, not a finite number within ±1e100")
        values.append(value)
    return values


def reward_table(
    scheme: str | Scheme,
    n: int,
    rewards: Rewards,
    gamma: float,
    own: OwnSimilarity | None = None,
    moves: Moves = ANY,
) -> Array:
    """[lost, similarity before, similarity after]: the reward for every possible step.

    If the reward depends on the swap, there is one such table for each action.
    """
    if examiner := apart(scheme):
        similarity = own.name if own else PLACED
        question = reward_question(str(scheme), n, rewards, gamma, similarity, moves)
        return np.array(examiner.table(question))
    if isinstance(scheme, str) and scheme in SCHEMES and own is None:
        return _remembered(scheme, n, rewards, gamma, None, moves).copy()
    return _tabulated(scheme, n, rewards, gamma, own, moves)  # It may answer otherwise next time.


def _tabulated(
    scheme: str | Scheme,
    n: int,
    rewards: Rewards,
    gamma: float,
    own: OwnSimilarity | None,
    moves: Moves,
) -> Array:
    function, possible = resolve("reward", scheme, SCHEMES), possible_steps(n, own, moves)
    highest, anywhere = int(own.by_rank[GOAL]) if own else n, np.asarray(possible.any(axis=0))

    def tabulate(kind: type[Step], swaps: tuple[tuple[int, int], ...], reached: Array) -> Array:
        table = np.zeros((len(swaps), 2, highest + 1, highest + 1))
        places = np.broadcast_to(reached[:, None], table.shape).nonzero()
        steps = (
            tuple.__new__(kind, (n, old, new, lost > 0 and new < highest, gamma, swaps[a], highest))
            for a, lost, old, new in zip(*(axis.tolist() for axis in places), strict=True)
        )
        table[places] = _checked(function, steps, rewards)
        return table

    with blaming("reward", scheme):
        try:
            return np.asarray(tabulate(_AnySwap, ((0, 1),), anywhere[None])[0])
        except _ReadsTheSwap:
            if n > MOST_ITEMS_BY_SWAP:
                raise InputError(
                    f"it reads the swap, so n must be at most {MOST_ITEMS_BY_SWAP}"
                ) from None
        table = tabulate(Step, move_set(moves, n).pairs, possible)
    shared = np.where(possible[:, None], table, -np.inf).max(axis=0)
    if ((table == shared) | ~possible[:, None]).all():  # It only looked, as a cache does.
        return np.where(anywhere, shared, 0.0)
    return table


_remembered = lru_cache(maxsize=16)(_tabulated)
