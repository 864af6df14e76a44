"""One side of Algorithm 2: train on a list, sweep, and go on to the worst list."""

from collections.abc import Callable

import numpy as np

from rlsort.experiments.columns import SPENT
from rlsort.experiments.run import Run
from rlsort.learning.evaluation import sweeper
from rlsort.learning.learned import AgentSort
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.settings import Policy
from rlsort.learning.sweep import Sweep
from rlsort.problem.permutations import all_lists, label
from rlsort.progress import say
from rlsort.schema import Row

NextList = Callable[[Sweep], int]


def worst_list(swept: Sweep) -> int:
    return swept.worst


class Arm:
    def __init__(
        self,
        rl_sort: RLSort | AgentSort,
        policy: Policy,
        start: int,
        run: Run,
        next_list: NextList = worst_list,
    ) -> None:
        self.rl_sort, self.policy, self.next_list = rl_sort, policy, next_list
        self.table, self.start = rl_sort.table, start
        self.training_rng, self.sweep_rng = run.rng("training"), run.rng("sweep")
        self.rounds: list[Row] = []

    def play_round(self) -> None:
        trained = self.rl_sort(self.start, self.training_rng)  # Lines 11-12.
        learner, reward = self.rl_sort.task.learner, self.rl_sort.task.reward
        swept = sweeper(self.table, self.policy, learner, reward)(self.sweep_rng)  # Lines 15-16.
        self.rounds.append(
            {
                "round": len(self.rounds) + 1,
                "list": label(all_lists(self.table.n)[self.start]),
                "episodes": trained.episodes,
                "updates": trained.updates,
                "budget_hits": int(not trained.passed),
                "sweep_swaps": swept.total_swaps,
                "capped_lists": swept.unsorted,
                "training_level": swept.mean_swaps,
                "brain_capacity": self.table.brain_capacity,
            }
        )
        say(f"  n = {swept.n}, round {len(self.rounds)}: level {self.level:.1f}")
        self.start = self.next_list(swept)

    @property
    def level(self) -> float:
        """The training level after the latest round."""
        return float(self.rounds[-1]["training_level"]) if self.rounds else np.inf

    def totals(self) -> Row:
        return {name: sum(row[name] for row in self.rounds) for name in SPENT} | {
            "rounds": len(self.rounds),
            "training_level": self.level,
        }
