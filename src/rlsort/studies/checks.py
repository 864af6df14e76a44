"""Trying users' own code before any training, so that a mistake in it costs seconds."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from rlsort.config import Config
from rlsort.errors import InputError
from rlsort.learning.agent import Task, Training, checked_values
from rlsort.learning.overlays import overlays
from rlsort.learning.settings import Learner
from rlsort.own_code import blaming, is_own, resolve
from rlsort.problem.permutations import random_lists
from rlsort.studies.race.settings import AGENTS

LARGEST_TRIED = 8  # A mapping's arrays have up to n! rows.


def own_rewards(config: Config) -> list[str]:
    more = config.extensions
    named = (config.transfer.protocol.reward, more.race.reward, more.abstraction.reward)
    return list(filter(is_own, dict.fromkeys([*named, *more.rewards, *more.selection.rewards])))


def _sizes(first: int, sizes: tuple[int, ...]) -> range:
    return range(min(first, sizes[0]), sizes[-1] + 1)


def _uses(config: Config) -> Iterator[tuple[str, str, int, Learner]]:
    transfer, more = config.transfer, config.extensions
    for n in _sizes(transfer.source.chain_start, transfer.sizes):
        yield "reward", transfer.protocol.reward, n, transfer.learner
        yield "mapping", transfer.source.mapping, max(4, n), transfer.learner
    for n in _sizes(more.race.chain_start, more.sizes):
        yield from (("reward", name, n, more.learner) for name in (more.race.reward, *more.rewards))
        yield from (
            ("mapping", name, n, more.learner) for name in (more.race.mapping, *more.mappings)
        )
    yield "reward", more.abstraction.reward, more.abstraction.train_size, more.learner
    yield from (("reward", name, more.selection.n, more.learner) for name in more.selection.rewards)
    yield from (("agent", name, more.sizes[0], more.learner) for name in more.agents)
    for arm in (config.deep.arm(config.seed, *key) for key in config.deep.arms()):
        yield "reward", arm.player.reward, arm.n, arm.player.learner
    inherits = more.race.mapping != "none"
    yield "heir" if inherits else "agent", more.race.agent, more.sizes[0], more.learner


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


def check_own_code(config: Config) -> None:
    for kind, name, n, learner in _uses(config):
        if is_own(name):
            _try(kind, name, n, learner)
