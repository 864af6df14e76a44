"""Exactly how good a guide a shaped reward is, over all n! lists."""

import numpy as np

from rlsort.analysis.optimal import OPTIMAL, optimal_policy
from rlsort.experiments.strategic.settings import Task1
from rlsort.experiments.strategic.training_set import task_for
from rlsort.problem.optimum import optimum_by_rank
from rlsort.problem.permutations import all_lists, similarity
from rlsort.problem.similarities import own_similarity
from rlsort.problem.space import GOAL, successor_ranks
from rlsort.schema import Row, Schema

GUIDANCE: Schema = {
    "share_dead_ends": float,
    "share_raising_optimal": float,
    "share_climbed": float,
    **OPTIMAL,
}


def guidance(settings: Task1, n: int, reward: str) -> Row:
    moves, gamma = settings.moves, settings.learner.gamma
    own = own_similarity(settings.learner.similarity, n, moves)
    level = own.by_rank if own else similarity(all_lists(n))
    after, fewest = successor_ranks(all_lists(n), moves), optimum_by_rank(moves, n)
    raising = level[after] > level[:, None]
    # The chance of reaching the sorted list by raising moves alone, each as likely as the next.
    climbs = (np.arange(len(after)) == GOAL).astype(float)
    for height in np.unique(level)[-2::-1]:
        at = level == height
        climbs[at] = (climbs[after[at]] * raising[at]).sum(axis=1) / raising[at].sum(axis=1).clip(1)
    task = task_for(settings, n, reward, bound=n**settings.rules.bound_power)
    return {
        "share_dead_ends": float((~raising[1:].any(axis=1)).mean()),
        "share_raising_optimal": float((fewest[after] < fewest[:, None])[raising].mean()),
        "share_climbed": float(climbs[1:].mean()),
    } | optimal_policy(n, task.rewards, gamma, task.last_swap, own, moves)
