"""Measuring a policy: how many swaps it takes to sort."""

from functools import partial

import numpy as np

from rlsort.learning.agent import Task, Valuer
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.rollout import ask_in_blocks, best_actions, epsilon_greedy, roll_out
from rlsort.learning.settings import Learner, Policy
from rlsort.learning.stand_in import StandIn
from rlsort.learning.sweep import Sweep, Sweeper, frozen, frozen_ties, sweep
from rlsort.learning.table import QTable, mask_type
from rlsort.learning.tabular import Tabular
from rlsort.problem.moves import ANY, Moves, move_set
from rlsort.problem.permutations import Array, all_lists
from rlsort.problem.rewards import Scheme
from rlsort.problem.space import sorting_space


def sweeper(
    table: QTable | StandIn, policy: Policy, learner: Learner, reward: str | Scheme
) -> Sweeper:
    """Sweeps under that policy. If it goes on learning, that is one episode on each list."""
    if isinstance(table, StandIn):
        return partial(measure_agent, table, table.n, policy, moves=table.moves)
    if not policy.learning:
        return frozen(table, policy)
    changes = {"greedy_probability": policy.greedy_probability, "episode_end": "at_bound"}
    learner = learner.model_copy(update=changes)
    task = Task(table.n, learner, reward, bound=policy.cap, moves=table.moves)
    return partial(_learning_sweep, RLSort(table, task.once()))


def _learning_sweep(rl_sort: RLSort, rng: np.random.Generator) -> Sweep:
    table, (_, swaps, won) = rl_sort.table, rl_sort.each(slice(1, None), rng).T
    return Sweep(table.n, np.concatenate([[0], swaps]), int((won == 0).sum())).under(table.moves)


def measure_agent(
    agent: Valuer,
    n: int,
    policy: Policy,
    rng: np.random.Generator,
    sample: Array | None = None,
    moves: Moves = ANY,
) -> Sweep:
    """Any agent, frozen, on all n! lists or on the sample."""
    if sample is not None:
        choose, own = epsilon_greedy(agent, moves, policy, rng), move_set(moves, n)
        swept = roll_out(lambda lists: own.apply(lists, choose(lists)), sample, policy.cap)
        return swept.under(moves)
    table = agent.table if isinstance(agent, Tabular) else agent
    if isinstance(table, QTable):  # It keeps its best actions at hand.
        return sweep(table, policy, rng)
    space = sorting_space(n, moves)
    bits: Array = (1 << np.arange(space.shape[1])).astype(mask_type(space.shape[1]))
    ties = ask_in_blocks(lambda lists: best_actions(agent, lists, moves) @ bits, all_lists(n))
    return frozen_ties(space, ties[space.rank_of_state], policy)(rng)
