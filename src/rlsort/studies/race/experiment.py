"""The cost of reaching a fixed level: greedy sorting that averages at most n + 1 swaps."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.agent import Agent, Training
from rlsort.learning.chain import climb
from rlsort.learning.evaluation import measure_agent
from rlsort.learning.settings import Evaluation
from rlsort.learning.streams import stream
from rlsort.learning.sweep import Sweep
from rlsort.learning.table import QTable
from rlsort.learning.tabular import Tabular
from rlsort.own_code import resolve
from rlsort.problem.permutations import random_lists, unrank
from rlsort.progress import say
from rlsort.schema import MAX_N, Row
from rlsort.studies.race.cycle_types import cycle_type_space
from rlsort.studies.race.settings import AGENTS, Entry

SAMPLE = 1000  # The lists that judge the level, where there are too many to sort them all.
# On random lists, the level is judged again after this share more episodes, and at least so many.
GROWTH, FIRST_LESSON = 0.05, 8


class Runner(NamedTuple):
    """An agent at one n."""

    n: int
    agent: Agent


class Trial:
    def __init__(self, entry: Entry, trial: int) -> None:
        self.entry, self.rules, self.trial = entry, entry.race, trial
        # The arm's own streams. Its code goes by its bare name, wherever that code lives.
        names = [name.rpartition(":")[2] for name in entry.arm().values()]
        usual = "table", "worst", "trained"
        self._arm = "-".join(names[:4] + [name for name in names[4:] if name not in usual])

    def rng(self, n: int, *purpose: str) -> np.random.Generator:
        return stream(self.entry.seed, "extensions", n, self.trial, *purpose)

    def start(self, n: int) -> Runner:
        task = self.rules.passing.task(n, self.entry.learner, self.rules.reward)
        task, rng = (
            task.once() if self.rules.lists == "random" else task,
            self.rng(n, self._arm, "training"),
        )
        if self.rules.states == "cycle_types":
            return Runner(n, Tabular(task, rng, QTable(cycle_type_space(n))))
        return Runner(n, resolve("agent", self.rules.agent, AGENTS)(task, rng))

    def inherit(self, source: Runner) -> Runner:
        heir = self.start(source.n + 1)
        if not hasattr(heir.agent, "inherit"):
            raise InputError("it has no inherit(source, mapping), so its mapping must be none")
        heir.agent.inherit(source.agent, self.rules.mapping)
        return heir

    def judge(self, runner: Runner) -> Callable[[np.random.Generator], Sweep]:
        """Greedy sorting of all n! lists, or of a sample that every arm of the trial shares."""
        n, agent = runner
        count = self.rules.sample or (SAMPLE if n > MAX_N else 0)
        sample = random_lists(n, count, self.rng(n, "sample")) if count else None
        policy = Evaluation(policy="greedy").at(n, self.entry.learner)
        return partial(measure_agent, agent, n, policy, sample=sample)

    def race(self, runner: Runner) -> Row:
        """Train in place until the agent reaches the level, or meets a budget."""
        (n, agent), rules = runner, self.rules
        lists, sweeps = self.rng(n, "lists"), self.rng(n, self._arm, "sweep")
        judge = self.judge(runner)
        before = judge(self.rng(n, self._arm, "before"))
        row: Row = dict.fromkeys(
            ("episodes", "updates", "sweep_swaps", "budget_hits", "capped_lists"), 0
        )
        row |= {"rounds": 0, "level_before": before.mean_swaps}
        if before.sample is None:
            lesson = np.array([unrank(int(lists.integers(1, math.factorial(n))), n)])
        else:
            lesson = random_lists(n, 1, lists)
        while True:
            if rules.lists == "random":
                more = max(FIRST_LESSON, int(GROWTH * row["episodes"]))
                lesson = random_lists(n, min(more, rules.episode_limit - row["episodes"]), lists)
            trained, swept = Training(*agent.train(lesson)), judge(sweeps)
            row["rounds"] += 1
            row["episodes"] += int(trained.episodes)
            row["updates"] += int(trained.updates)
            row["budget_hits"] += rules.lists == "worst" and not trained.passed
            row["sweep_swaps"] += swept.total_swaps
            row["capped_lists"] += swept.unsorted
            say(f"  n = {n}, round {row['rounds']}: level {swept.mean_swaps:.1f}")
            reached = swept.mean_swaps <= n + rules.level_offset
            spent = rules.lists == "random" and row["episodes"] >= rules.episode_limit
            if reached or spent or row["rounds"] == rules.round_budget:
                return row | {"training_level": swept.mean_swaps, "reached": reached}
            if rules.lists == "worst":
                lesson = np.array([unrank(swept.worst, n)])

    def trivial_source(self) -> Runner:
        """An agent that knows only that the one swap sorts two items."""
        task = self.rules.passing.task(2, self.entry.learner, self.rules.reward).once()
        agent = resolve("agent", self.rules.agent, AGENTS)(task, self.rng(2, self._arm, "training"))
        agent.train(np.array([[1, 0]]))
        return Runner(2, agent)

    def run(self) -> tuple[Row, Agent]:
        """The race at n, after those at the smaller sizes that it inherits from."""
        n, rules = self.entry.n, self.rules
        trivial = rules.source == "trivial" and rules.mapping != "none"
        first = n if rules.mapping == "none" else min(n, rules.chain_start)
        start = self.trivial_source() if trivial else self.start(first)

        def train(runner: Runner) -> tuple[Row | None, Agent | None]:
            row = None if trivial and runner.n < n else self.race(runner)
            return row, runner.agent if runner.n == n else None

        *chain, (last, agent) = climb(start, n - start.n, train, self.inherit)
        sources = [row for row, _ in chain if row]
        assert last
        assert agent is not None
        return {
            "n": n,
            "trial": self.trial,
            **self.entry.arm(),
            **last,
            "source_episodes": sum(source["episodes"] for source in sources),
            "source_updates": sum(source["updates"] for source in sources),
            "source_reached": all(source["reached"] for source in sources),
        }, agent
