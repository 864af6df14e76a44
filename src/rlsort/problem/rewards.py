"""Reward schemes. Each maps one step to a number; add yours to `SCHEMES`."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.problem.permutations import Array
from rlsort.schema import Real, Settings, one_of


class Rewards(Settings):
    """The five rewards of Algorithm 1."""

    win: Real = 1.0
    lose: Real = -1.0
    better: Real = 1.0
    equal: Real = 0.0
    worse: Real = -1.0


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
    """The delayed reward plus γΦ(s′) - Φ(s), with Φ = similarity - n. No loop gains from it."""
    return delayed(step, rewards) + step.gamma * (step.after - step.n) - (step.before - step.n)


SCHEMES: dict[str, Scheme] = {"immediate": immediate, "delayed": delayed, "potential": potential}
SchemeName = Annotated[str, one_of(SCHEMES)]


def reward_table(scheme: str | Scheme, n: int, rewards: Rewards, gamma: float) -> Array:
    """[lost, similarity before, similarity after]: the reward for every possible step."""
    if isinstance(scheme, str):
        if scheme not in SCHEMES:
            raise InputError(f"unknown reward {scheme!r}; choose from {', '.join(SCHEMES)}")
        scheme = SCHEMES[scheme]
    table = np.empty((2, n + 1, n + 1))
    for lost, before, after in np.ndindex(table.shape):
        step = Step(n, before, after, bool(lost) and after < n, gamma)
        table[lost, before, after] = scheme(step, rewards)
    if not np.isfinite(table).all():
        raise InputError("the reward scheme returned a value that is not a finite number")
    return table
