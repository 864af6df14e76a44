"""The stage that finds each reward's optimal policy."""

from rlsort.analysis.optimal import OPTIMAL, optimal_policy
from rlsort.pipeline.job import Job
from rlsort.problem.rewards import SCHEMES, Rewards, reward_table
from rlsort.problem.similarities import own_similarity


def stage(
    job: Job,
    last_swaps: dict[int, int],
    rewards: Rewards,
    gamma: float,
    similarity: str,
    own: list[str],
) -> None:
    """`last_swaps` has, for each n, the swap that loses an episode of Algorithm 1."""
    rows = []
    for n, last_swap in last_swaps.items():
        scale = own_similarity(similarity, n)
        for name in (*SCHEMES, *own):
            table = reward_table(name, n, rewards, gamma, scale)
            rows.append(
                {"n": n, "reward": name} | optimal_policy(n, table, gamma, last_swap, scale)
            )
    job.write("optimal_policies", rows, {"n": int, "reward": str} | OPTIMAL)
