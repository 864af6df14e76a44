"""The stage that finds each reward's optimal policy."""

from rlsort.analysis.optimal import OPTIMAL, optimal_policy
from rlsort.pipeline.job import Job
from rlsort.problem.moves import Moves
from rlsort.problem.optimum import scaled_bound
from rlsort.problem.rewards import SCHEMES, Rewards, reward_table
from rlsort.problem.similarities import own_similarity


def stage(
    job: Job,
    bounds: dict[int, int],
    extra_swaps: int,
    moves: Moves,
    rewards: Rewards,
    gamma: float,
    similarity: str,
    own: list[str],
) -> None:
    """`bounds` has Algorithm 1's at each n. An episode is lost `extra_swaps` after it."""
    rows = []
    for n, bound in bounds.items():
        scale = own_similarity(similarity, n, moves)
        last_swap = scaled_bound(bound, moves, n) + extra_swaps
        for name in (*SCHEMES, *own):
            table = reward_table(name, n, rewards, gamma, scale, moves)
            best = optimal_policy(n, table, gamma, last_swap, scale, moves)
            rows.append({"n": n, "reward": name} | best)
    job.write("optimal_policies", rows, {"n": int, "reward": str} | OPTIMAL)
