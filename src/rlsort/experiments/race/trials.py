"""The cost of reaching a fixed level: greedy sorting that averages at most n + 1 swaps."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from rlsort.code_names import bare_name
from rlsort.experiments.chain import climb
from rlsort.experiments.columns import SPENT
from rlsort.experiments.race.metrics import COSTS
from rlsort.experiments.race.racer import Racer
from rlsort.experiments.race.settings import RaceArm
from rlsort.experiments.run import Outcome, Run
from rlsort.learning.evaluation import measure_agent
from rlsort.learning.settings import Evaluation
from rlsort.learning.sweep import Sweep
from rlsort.problem.optimum import scaled_bound, scaled_level
from rlsort.problem.permutations import random_lists, unrank
from rlsort.progress import say
from rlsort.schema import MAX_N, Row

SAMPLE = 1000  # The lists that judge the level, where there are too many to sort them all.
# On random lists, the level is judged again after this share more episodes, and at least so many.
GROWTH, FIRST_LESSON = 0.05, 8


class RaceTrial:
    def __init__(self, arm: RaceArm, trial: Run) -> None:
        self.arm, self.rules, self.trial = arm, arm.race, trial
        # The arm's own streams. Its code goes by its bare name, wherever that code lives.
        names = list(map(bare_name, arm.names().values()))
        unusual = [name for name in names[4:] if name not in ("table", "worst", "trained")]
        self.own = trial.as_arm("-".join(names[:4] + unusual))

    def start(self, n: int, once: bool = False) -> Racer:
        task = self.rules.passing.task(n, self.arm.learner, self.rules.reward, self.arm.moves)
        once = once or self.rules.lists == "random"
        return Racer(self.arm, task.once() if once else task, self.own.at(n).rng("training"))

    def heir(self, source: Any, n: int) -> Racer:
        racer = self.start(n)
        racer.inherit(source)
        if self.rules.source == "hand_set":
            racer.set_by_hand()
        return racer

    def judge(self, racer: Racer) -> Callable[[np.random.Generator], Sweep]:
        """Greedy sorting of all n! lists, or of a sample that every arm of the trial shares."""
        n = racer.n
        count = self.rules.sample or (SAMPLE if n > MAX_N else 0)
        sample = random_lists(n, count, self.trial.at(n).rng("sample")) if count else None
        cap = scaled_bound(n * n, self.arm.moves, n)
        policy = Evaluation(policy="greedy", greedy_cap=cap).at(n, self.arm.learner)
        return partial(measure_agent, racer.agent, n, policy, sample=sample, moves=self.arm.moves)

    def race(self, racer: Racer) -> Row:
        """Train in place until the agent reaches the level, or meets a budget."""
        n, rules, judge = racer.n, self.rules, self.judge(racer)
        lists, sweeps = self.trial.at(n).rng("lists"), self.own.at(n).rng("sweep")
        before = judge(self.own.at(n).rng("before"))
        row: Row = dict.fromkeys(SPENT, 0) | {"rounds": 0, "level_before": before.mean_swaps}
        if before.sample is None:
            lesson = np.array([unrank(int(lists.integers(1, math.factorial(n))), n)])
        else:
            lesson = random_lists(n, 1, lists)
        while True:
            if rules.lists == "random":
                more = max(FIRST_LESSON, int(GROWTH * row["episodes"]))
                lesson = random_lists(n, min(more, rules.episode_limit - row["episodes"]), lists)
            trained, swept = racer.train(lesson), judge(sweeps)
            row["rounds"] += 1
            row["episodes"] += int(trained.episodes)
            row["updates"] += int(trained.updates)
            row["budget_hits"] += rules.lists == "worst" and not trained.passed
            row["sweep_swaps"] += swept.total_swaps
            row["capped_lists"] += swept.unsorted
            say(f"  n = {n}, round {row['rounds']}: level {swept.mean_swaps:.1f}")
            reached = swept.mean_swaps <= scaled_level(n + rules.level_offset, self.arm.moves, n)
            spent = rules.lists == "random" and row["episodes"] >= rules.episode_limit
            if reached or spent or row["rounds"] == rules.round_budget:
                # Worst-first needs each sweep but the last, to find its next list.
                choosing = (row["sweep_swaps"] - swept.total_swaps) * (rules.lists == "worst")
                row["swaps"] = row["updates"] + choosing
                return row | {"training_level": swept.mean_swaps, "reached": reached}
            if rules.lists == "worst":
                lesson = np.array([unrank(swept.worst, n)])

    def train_on(self, racer: Racer, episodes: int) -> Row:
        """The seconds that the race took, and what comes of training further."""
        seconds, further, updates, level = racer.seconds, 0, 0, math.nan
        if self.arm.train_on:
            lists = random_lists(racer.n, self.arm.train_on * episodes, self.trial.rng("further"))
            further, updates, _ = racer.train(lists)
            level = self.judge(racer)(self.trial.rng("after")).mean_swaps
        return {
            "seconds": seconds,
            "further_episodes": further,
            "further_updates": updates,
            "further_seconds": racer.seconds - seconds,
            "level_after": level,
        }

    def run(self, source: Any = None) -> Outcome:
        """The race at n, after those at the smaller sizes that it inherits from.

        `source` is an agent for n - 1 that takes their place.
        """
        n, rules = self.trial.n, self.rules
        trivial = rules.source != "trained" and rules.mapping != "none"
        if source is not None:
            start = self.heir(source, n)
        elif trivial:  # It knows only that the one swap sorts two items.
            start = self.start(2, once=True)
            start.train(np.array([[1, 0]]))
        else:
            start = self.start(n if rules.mapping == "none" else min(n, rules.chain_start))

        def train(racer: Racer) -> tuple[Row, Racer | None]:
            row = {} if trivial and racer.n < n else self.race(racer)
            return row, racer if racer.n == n else None

        def inherit(racer: Racer) -> Racer:
            return self.heir(racer.agent, racer.n + 1)

        *chain, (last, racer) = climb(start, n - start.n, train, inherit)
        assert racer
        sources = [row for row, _ in chain if row]
        row = {
            "n": n,
            "trial": self.trial.number,
            **self.arm.names(),
            **last,
            **{f"source_{cost}": sum(source[cost] for source in sources) for cost in COSTS},
            "source_reached": all(source["reached"] for source in sources),
        }
        further = self.train_on(racer, last["episodes"])
        return Outcome(self.own, {"races": [row], "further": [further]}, racer.agent)


def trials(settings: RaceArm, runs: Iterable[Run]) -> Iterator[Outcome]:
    return (RaceTrial(settings, trial).run() for trial in runs)
