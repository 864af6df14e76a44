"""One trial of one arm: the race, with a stopwatch, and then more training."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rlsort.deep.dqn import DQN
from rlsort.learning.agent import Task, Training
from rlsort.learning.tabular import Tabular
from rlsort.problem.permutations import Array, easy_lists, random_lists
from rlsort.schema import Row
from rlsort.studies.deep.settings import RUNS, TRIVIAL, Arm
from rlsort.studies.race.experiment import Runner, Trial
from rlsort.studies.race.settings import Entry, Race


class Pupil:
    """An agent whose learning is timed, and which may get easy lists in place of random ones."""

    def __init__(self, arm: Arm, task: Task, rng: np.random.Generator) -> None:
        self.inner: Any = (
            DQN(task, rng, arm.agent, arm.recipe) if arm.recipe else Tabular(task, rng)
        )
        self.easy, self.rng, self.seconds = arm.player.lists == "easy", rng, 0.0

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - began

    def q_values(self, lists: Array) -> Array:
        return np.asarray(self.inner.q_values(lists))

    def train(self, lists: Array) -> Training:
        if self.easy:
            lists = easy_lists(lists.shape[1], len(lists), self.rng)
        with self._timed():
            return Training(*self.inner.train(lists))

    def inherit(self, source: Any, mapping: str) -> None:
        with self._timed():
            self.inner.inherit(source, mapping)


def run(arm: Arm, number: int, source: Any = None) -> tuple[Row, Pupil]:
    """`source` is the network for n - 1 to inherit from, if there is one."""
    n, player, trivial = arm.n, arm.player, arm.variant == TRIVIAL

    def pupil(task: Task, rng: np.random.Generator) -> Pupil:
        return Pupil(arm, task, rng)

    pupil.__name__ = arm.agent  # It names the arm's random streams.
    rules = {
        "agent": pupil,
        "reward": player.reward,
        "lists": "random",
        "sample": arm.sample,
        "mapping": "project" if source or trivial else "none",
        "source": "trivial" if trivial else "trained",
        "episode_limit": player.episode_limit,
        "round_budget": player.episode_limit,
    }
    entry = Entry(seed=arm.seed, n=n, race=Race.model_validate(rules), learner=player.learner)
    trial = Trial(entry, number)
    if source:
        heir = trial.inherit(Runner(n - 1, source))
        row, agent = trial.race(heir), heir.agent
    else:
        row, agent = trial.run()
    assert isinstance(agent, Pupil)
    row = {name: row[name] for name in RUNS if name in row} | {
        "n": n,
        "trial": number,
        "agent": arm.agent,
        "variant": arm.variant,
        "seconds": agent.seconds,
        "level_after": math.nan,
    }
    further = Training(0, 0, True)
    if player.train_on:
        lists = random_lists(n, player.train_on * row["episodes"], trial.rng(n, "further"))
        further = agent.train(lists)
        row["level_after"] = trial.judge(Runner(n, agent))(trial.rng(n, "after")).mean_swaps
    row |= {"further_episodes": further.episodes, "further_updates": further.updates}
    return row | {"further_seconds": agent.seconds - row["seconds"]}, agent
