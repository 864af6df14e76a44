"""Trying users' own code before any training, so that a mistake in it costs seconds."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from rlsort.errors import InputError
from rlsort.experiments.race.settings import AGENTS
from rlsort.experiments.section import Part
from rlsort.learning.agent import Task, Training, checked_values
from rlsort.learning.overlays import overlays
from rlsort.learning.settings import Learner
from rlsort.own_code import blaming, is_own, resolve
from rlsort.problem.permutations import random_lists
from rlsort.schema import Settings

LARGEST_TRIED = 8  # A mapping's arrays have up to n! rows.


def own_rewards(parts: Iterable[Part]) -> list[str]:
    names = (part.name for part in parts if part.kind == "reward" and is_own(part.name))
    return list(dict.fromkeys(names))


def try_agent(name: str, n: int, learner: Learner, inherits: bool) -> None:
    make, rng = resolve("agent", name, AGENTS), np.random.default_rng(0)
    with blaming("agent", name):
        agent, lists = make(Task(n, learner).once(), rng), random_lists(n, 2, rng)
        cost = agent.train(lists)
        if not isinstance(cost, tuple) or len(cost) != len(Training._fields) or not cost[0] >= 1:
            raise InputError(f"train should give Training(episodes, updates, passed), not {cost!r}")
        checked_values(agent, lists)
        if inherits and not hasattr(agent, "inherit"):
            raise InputError("it has no inherit(source, mapping), so its mapping must be none")


@cache
def _try(kind: str, name: str, n: int, learner: Learner) -> None:
    if kind == "reward":
        Task(n, learner, name)
    elif kind == "mapping":
        overlays(name, min(n, LARGEST_TRIED))
    else:
        try_agent(name, n, learner, inherits=kind == "heir")


def check_own_code(config: Settings) -> None:
    for section in vars(config).values():
        for part in section.parts() if hasattr(section, "parts") else ():
            if is_own(part.name):
                _try(*part)
