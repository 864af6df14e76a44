"""Measuring a table under each reading of "sort the n! lists"."""

import numpy as np

from rlsort.learning.rl_sort import RLSort
from rlsort.learning.settings import Learner, Policy
from rlsort.learning.sweep import Sweep, sweep
from rlsort.learning.table import QTable
from rlsort.problem.rewards import Scheme


def measure(
    table: QTable, policy: Policy, learner: Learner, reward: str | Scheme, rng: np.random.Generator
) -> Sweep:
    """A sweep. If the policy goes on learning, that is one episode of RL_Sort on each list."""
    if not policy.learning:
        return sweep(table, policy, rng)
    once = {
        "greedy_probability": policy.greedy_probability,
        "episode_budget": 1,
        "episode_end": "at_bound",
    }
    rl_sort = RLSort(
        table, learner.model_copy(update=once), reward, bound=policy.cap, window=1, success_rate=1
    )
    _, swaps, won = rl_sort.each(slice(1, None), rng).T
    return Sweep(table.n, np.concatenate([[0], swaps]), int((won == 0).sum()))
