"""Reward schemes. Each maps one step to a number."""

import itertools
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Annotated, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.own_code import Question, apart, blaming, resolve
from rlsort.problem.permutations import Array
from rlsort.schema import LARGEST, Bounded, Settings, one_of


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

    @property
    def won(self) -> bool:
        return self.after == self.n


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
SchemeName = Annotated[str, one_of(SCHEMES)]


def possible_steps(n: int) -> Iterator[tuple[int, int]]:
    """The similarities before and after a swap. No list has exactly one item out of place."""
    for before in (placed for placed in range(n + 1) if placed != n - 1):
        reach = range(max(0, before - 2), min(n, before + 2) + 1)
        yield from ((before, after) for after in reach if after != n - 1)


def reward_question(name: str, n: int, rewards: Rewards, gamma: float) -> Question:
    return Question("reward", name, {"n": n, "rewards": rewards.model_dump(), "gamma": gamma})


def reward_table(scheme: str | Scheme, n: int, rewards: Rewards, gamma: float) -> Array:
    """[lost, similarity before, similarity after]: the reward for every possible step."""
    if examiner := apart(scheme):
        return np.array(examiner.table(reward_question(str(scheme), n, rewards, gamma)))
    function, table = resolve("reward", scheme, SCHEMES), np.zeros((2, n + 1, n + 1))
    with blaming("reward", scheme):
        for lost, (before, after) in itertools.product((0, 1), possible_steps(n)):
            step = Step(n, before, after, bool(lost) and after < n, gamma)
            value = function(step, rewards)
            if not isinstance(value, Real | np.bool_) or not abs(float(value)) <= LARGEST:
                raise InputError(f"it gave {value!r} for {step}, not a finite number within ±1e100")
            table[lost, before, after] = value
    return table
