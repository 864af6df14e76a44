"""Value iteration on each reward scheme: what would a perfect learner do?"""

import numpy as np

from rlsort.analysis.exact import greedy_swaps, transitions, value_iteration
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import all_lists, fewest_swaps
from rlsort.problem.rewards import SCHEMES, Rewards, reward_table
from rlsort.problem.space import GOAL
from rlsort.schema import Row, Schema

ONE_SWAP_AWAY = 1  # The rank of the list with its last two items exchanged.
OPTIMAL: Schema = {
    **{"n": int, "reward": str, "converged": bool},
    **dict.fromkeys(("share_sortable", "share_in_fewest_swaps"), float),
    **dict.fromkeys(("value_of_winning", "value_of_playing_on"), float),
}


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


def stage(job: Job, sizes: list[int], rewards: Rewards, gamma: float) -> None:
    rows = [optimal_policy(n, name, rewards, gamma) for n in sizes for name in SCHEMES]
    job.write("optimal_policies", rows, OPTIMAL)
