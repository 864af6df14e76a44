"""The stage that finds each reward's optimal policy."""

from rlsort.analysis.optimal import OPTIMAL, optimal_policy
from rlsort.pipeline.job import Job
from rlsort.problem.rewards import SCHEMES, Rewards, reward_table


def stage(
    job: Job, last_swaps: dict[int, int], rewards: Rewards, gamma: float, own: list[str]
) -> None:
    """`last_swaps` has, for each n, the swap that loses an episode of Algorithm 1."""
    rows = [
        {"n": n, "reward": name}
        | optimal_policy(n, reward_table(name, n, rewards, gamma), gamma, last_swap)
        for n, last_swap in last_swaps.items()
        for name in (*SCHEMES, *own)
    ]
    job.write("optimal_policies", rows, {"n": int, "reward": str} | OPTIMAL)
