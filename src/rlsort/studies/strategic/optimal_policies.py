"""Value iteration on each reward scheme: what would a perfect learner do?"""

import numpy as np

from rlsort.analysis.exact import greedy_swaps, transitions, value_iteration
from rlsort.pipeline.job import Job, Row
from rlsort.problem.permutations import all_lists, fewest_swaps
from rlsort.problem.rewards import SCHEMES, Rewards, reward_table
from rlsort.problem.space import GOAL

ONE_SWAP_AWAY = 1  # The rank of the list with its last two items exchanged.


def optimal_policy(n: int, reward: str, rewards: Rewards, gamma: float) -> Row:
    q, converged = value_iteration(n, reward_table(reward, n, rewards, gamma), gamma)
    luckiest, unluckiest = (swaps[1:] for swaps in greedy_swaps(n, q))
    wins = transitions(n)[ONE_SWAP_AWAY] == GOAL
    return {
        **{"n": n, "reward": reward, "converged": converged},
        "share_sortable": np.isfinite(luckiest).mean(),
        "share_in_fewest_swaps": (unluckiest == fewest_swaps(all_lists(n))[1:]).mean(),
        "value_of_winning": q[ONE_SWAP_AWAY, wins].max(),
        "value_of_playing_on": q[ONE_SWAP_AWAY, ~wins].max(),
    }


def stage(job: Job) -> None:
    rewards, gamma = Rewards(**job.settings["rewards"]), job.settings["gamma"]
    job.write(
        "optimal_policies",
        [
            optimal_policy(n, name, rewards, gamma)
            for n in job.settings["sizes"]
            for name in SCHEMES
        ],
    )
