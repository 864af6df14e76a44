"""What a reward, a mapping or an agent gives: a table, or the outcome of a short trial."""

from typing import Any

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.agent import Task, Training, checked_values
from rlsort.learning.overlays import overlays
from rlsort.learning.settings import Learner
from rlsort.own_code import Question, blaming, resolve
from rlsort.problem.permutations import Array, random_lists
from rlsort.problem.rewards import Rewards, reward_table

LESSONS = 8  # The lists of a short trial, which each get one episode.


def agent_question(name: str, n: int, learner: Learner, mapping: str) -> Question:
    return Question("agent", name, {"n": n, "learner": learner.model_dump(), "mapping": mapping})


def short_trial(name: str, n: int, learner: Learner, mapping: str) -> list[Array]:
    """What training cost, and the values that it left. The agent first inherits by `mapping`."""
    make, rng = resolve("agent", name, {}), np.random.default_rng(0)

    def train(agent: Any, size: int) -> list[Array]:
        lists = random_lists(size, LESSONS, rng)
        cost = agent.train(lists.copy())
        if not isinstance(cost, tuple) or len(cost) != len(Training._fields) or not cost[0] >= 1:
            raise InputError(f"train should give Training(episodes, updates, passed), not {cost!r}")
        return [np.array(cost, float), checked_values(agent, lists).astype(float)]

    with blaming("agent", name):
        agent = make(Task(n, learner).once(), rng)
        if mapping != "none":
            if not hasattr(agent, "inherit"):
                raise InputError("it has no inherit(source, mapping), so its mapping must be none")
            train(source := make(Task(n - 1, learner).once(), rng), n - 1)
            agent.inherit(source, mapping)
        return train(agent, n)


def answer(question: Question) -> Any:
    kind, name, about = question
    if kind == "reward":
        return reward_table(name, about["n"], Rewards(**about["rewards"]), about["gamma"])
    if kind == "mapping":
        return overlays(name, about["n"])
    return short_trial(name, about["n"], Learner(**about["learner"]), about["mapping"])
