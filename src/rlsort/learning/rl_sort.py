"""RL_Sort, Algorithm 1 of Jwo et al. (2020): the one training loop of every study."""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64

from rlsort.errors import InputError
from rlsort.learning.agent import Task, Training
from rlsort.learning.compiled import Action, Counter, State, check_signals, inline, kernel, prefetch
from rlsort.learning.double import Double, double_future, double_of, double_update
from rlsort.learning.journal import journal_for, note, settle
from rlsort.learning.policy import GOLDEN, epsilon_greedy, exploring_below, splitmix64, successor
from rlsort.learning.rows import current_rows, expect, holds, write
from rlsort.learning.table import QTable, Rows
from rlsort.problem.permutations import Array
from rlsort.problem.space import GOAL, Successors

UNDO = ("none", "episode", "list")  # Undo nothing, each lost episode, or a list that failed.
KEEP_ALL, UNDO_EPISODE = UNDO.index("none"), UNDO.index("episode")

# For each algorithm: does it look ahead to its own next action, and does it keep two estimates?
UPDATES = {"q_learning": (False, False), "sarsa": (True, False), "double_q": (False, True)}
EPISODE = np.dtype([("swaps", "i8"), ("won", "?"), ("reward", "f8")], align=True)
NO_HISTORY = np.empty(0, EPISODE)
CACHED_ACTIONS = 28  # Up to n = 8, the rows that training visits fit in the cache.


class Rules(NamedTuple):
    alpha: float
    gamma: float
    exploring: np.uint32
    first_tie: bool
    sarsa: bool
    last_swap: int
    success_rate: float
    fewest_episodes: int
    episode_budget: int
    undo: int


@inline
def row_of(rows: Array | None, state: State) -> State:
    if rows is None:
        return state
    return uint64(rows[state])


@inline
def expect_step(q: Rows, successors: Successors, state: State, row: State) -> None:
    """Start loading what a step from that state needs."""
    actions = uint64(q.values.shape[1])
    prefetch(successors.table, (state >> successors.pairs) * actions)
    if actions > CACHED_ACTIONS:
        expect(q.values[row])


@inline
def reward_for(rewards: Array, action: Action, lost: bool, before: Any, after: Any) -> Any:
    """Numba compiles only the branch for that shape of `reward_table`."""
    if rewards.ndim == 4:
        return rewards[action, uint64(lost), before, after]
    return rewards[uint64(lost), before, after]


@inline
def allow_interrupt(counter: Counter) -> None:
    """Once in 2²⁰ draws, since GOLDEN is odd. Between two updates, the table is whole."""
    if not counter & uint64(2**20 - 1):
        check_signals()


@kernel
def _rl_sort(
    starts: Array,
    outcomes: Array,
    counter: Counter,
    q: Rows,
    double: Double | None,  # None, unless the learner is double Q-learning.
    successors: Successors,
    rows: Array | None,  # None, unless states share rows.
    rewards: Array,
    rules: Rules,
    latest: Array,  # A ring of the latest episodes: 1 for a win.
    journal: Array,
    history: Array,  # Of EPISODE. The first episodes are recorded, as far as it reaches.
) -> None:
    """Train on each of `starts` in turn. Numbers in comments are the paper's lines."""
    actions = q.values.shape[1]
    bits = splitmix64(counter)
    for index in range(len(starts)):
        train_steps = updates = wins = slot = noted = 0  # 3
        passed = False
        while not passed and train_steps < rules.episode_budget:  # 6, 32
            state, swap_times, won, lost = uint64(starts[index]), 0, False, False  # 7-9
            earned = 0.0
            while not (won or lost):  # 11, 30
                row, draw, spare = row_of(rows, state), uint32(bits), uint32(bits >> uint64(32))
                counter += GOLDEN
                allow_interrupt(counter)
                bits = splitmix64(counter)  # One step ahead, so that SARSA can see its next action.
                action = epsilon_greedy(  # 12
                    q.summaries[row].ties, actions, draw, rules.exploring, rules.first_tie
                )
                after = successor(successors, state, action)  # 13
                ahead = row_of(rows, after)
                expect_step(q, successors, after, ahead)
                swap_times += 1  # 14
                won = after == GOAL  # 15
                lost = not won and swap_times == rules.last_swap  # 19
                similarity = successors.similarity
                target = reward_for(rewards, action, lost, similarity[state], similarity[after])
                earned += target

                which = 0 if spare & 1 else 1  # Of double Q's estimates, the one that learns.
                if not won:  # 20-28 look ahead; 16 does not.
                    if double is not None:
                        future = double_future(q, double, ahead, which, spare)
                    elif rules.sarsa:  # Eq. 2
                        following = epsilon_greedy(
                            q.summaries[ahead].ties,
                            actions,
                            uint32(bits),
                            rules.exploring,
                            rules.first_tie,
                        )
                        future = q.values[ahead, following]
                    else:  # Eq. 1
                        future = q.summaries[ahead].best
                    target += rules.gamma * future

                if rules.undo != KEEP_ALL:
                    noted = note(journal, noted, q, double, row, action)
                q.summaries[row].written |= uint64(1) << action
                if double is not None:
                    double_update(q, double, row, action, which, rules.alpha, target)
                elif not holds(q.summaries[row], action, target):  # 16, 20, 24, 26, 28
                    value = q.values[row, action]
                    write(q, row, action, value + rules.alpha * (target - value))
                state = after  # 29

            if train_steps < len(history):
                record = history[train_steps]
                record.swaps, record.won, record.reward = swap_times, won, earned
            wins += won - (latest[slot] if train_steps >= len(latest) else 0)
            latest[slot] = won
            slot = slot + 1 if slot + 1 < len(latest) else 0
            train_steps += 1  # 31
            updates += swap_times
            current_rate = wins / min(train_steps, len(latest))  # 18
            passed = won & (train_steps >= rules.fewest_episodes)
            passed &= current_rate >= rules.success_rate
            if rules.undo == UNDO_EPISODE:
                settle(journal, noted, q, double, won)
                noted = 0
        settle(journal, noted, q, double, passed)
        outcomes[index, 0], outcomes[index, 1], outcomes[index, 2] = train_steps, updates, passed


class RLSort:
    """Algorithm 1, set up for one table. Call it with a list's rank."""

    def __init__(self, table: QTable, task: Task, undo: str = "none") -> None:
        self.table, self.task, learner = table, task, task.learner
        sarsa, self.double = UPDATES[learner.algorithm]
        if not all(array.flags.writeable for array in table.rows):
            raise InputError("the table is read-only, so train a copy.deepcopy() of it")
        self.rewards = task.rewards_by_action if task.reads_the_swap else task.rewards
        self.successors = table.space.successors
        if (by_rank := task.similarity_by_rank) is not None:
            by_state = by_rank[table.space.rank_of_state]
            self.successors = self.successors._replace(similarity=by_state)
        self.rules = Rules(
            alpha=learner.alpha,
            gamma=learner.gamma,
            exploring=exploring_below(learner.greedy_probability),
            first_tie=learner.ties == "first",
            sarsa=sarsa,
            last_swap=task.last_swap,
            success_rate=task.success_rate,
            fewest_episodes=task.first_check,
            episode_budget=learner.episode_budget,
            undo=UNDO.index(undo),
        )
        self.latest = np.zeros(task.window, np.int8)
        most_writes = learner.episode_budget * task.last_swap
        self.journal = journal_for(table, 0 if undo == "none" else most_writes)

    def __call__(
        self, start: int, rng: np.random.Generator, history: Array = NO_HISTORY
    ) -> Training:
        episodes, updates, passed = self.each(slice(start, start + 1), rng, history).tolist()[0]
        return Training(episodes, updates, bool(passed))

    def each(
        self, ranks: Array | slice, rng: np.random.Generator, history: Array = NO_HISTORY
    ) -> Array:
        """Train on several lists in turn. Returns the fields of `Training`, a row per list."""
        space = self.table.space
        starts = space.state_of_rank[ranks]
        outcomes = np.empty((len(starts), 3), np.int64)
        q = current_rows(self.table)
        if not self.double:
            self.table.estimates = None
        try:
            _rl_sort(
                starts,
                outcomes,
                np.uint64(rng.bit_generator.random_raw()),
                q,
                double_of(self.table) if self.double else None,
                self.successors,
                space.rows,
                self.rewards,
                self.rules,
                self.latest,
                self.journal,
                history,
            )
        except BaseException:  # Ctrl-C leaves the journal unsettled.
            q.summaries["noted"] = 0
            raise
        return outcomes
