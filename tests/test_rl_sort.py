"""Algorithm 1: by hand, and step for step against a plain transcription of the pseudocode."""

import math
import signal
from collections import defaultdict
from copy import deepcopy

import numpy as np
import pytest
from helpers import entry, placed, state_of, swapped, swaps_of, table_with, trained

import rlsort
from rlsort import Learner, QTable, Rewards
from rlsort.learning import rl_sort
from rlsort.learning.agent import Task
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.rows import best_actions_of
from rlsort.problem.permutations import rank

REWARDS = Rewards(win=10, lose=-20, better=3, equal=5, worse=-7)
ONCE = {"alpha": 0.5, "gamma": 0.5, "greedy_probability": 1, "episode_budget": 1}


def one_episode(path, bound, **options):
    """Follow `path`, whose values make each swap the greedy one. Returns the new values."""
    start = next(iter(path))[0]
    table = table_with(len(start), path)
    learner = Learner(**ONCE, rewards=REWARDS, **options)
    cost = rlsort.train(table, start, learner=learner, bound=bound, window=1, seed=0)
    return [table.dense()[entry(*key)] for key in path], cost


def test_a_win_does_not_look_ahead():
    values, cost = one_episode({((2, 1, 3), (1, 2)): 2, ((1, 2, 3), (1, 3)): 100}, bound=4)
    assert values == [2 + 0.5 * (10 - 2), 100]
    assert cost == (1, 1, True)


def test_better_equal_and_worse_swaps_and_a_loss():
    path = {
        ((2, 1, 4, 3), (1, 3)): 2,  # Similarity 0 → 0.
        ((4, 1, 2, 3), (1, 4)): 4,  # 0 → 1.
        ((3, 1, 2, 4), (1, 4)): 6,  # 1 → 0, and back to the row just updated.
    }
    equal, better = 2 + 0.5 * (5 + 0.5 * 4 - 2), 4 + 0.5 * (3 + 0.5 * 6 - 4)
    worse = 6 + 0.5 * (-7 + 0.5 * better - 6)
    lost = better + 0.5 * (-20 + 0.5 * worse - better)  # Swap 4 exceeds the bound, and looks ahead.
    assert one_episode(path, bound=3) == ([equal, lost, worse], (1, 4, False))


def test_the_swap_after_the_bound_can_still_win():
    path = {((2, 3, 1), (1, 3)): 2, ((1, 3, 2), (2, 3)): 4}
    assert one_episode(path, bound=1) == ([2 + 0.5 * (3 + 2 - 2), 4 + 0.5 * (10 - 4)], (1, 2, True))
    stopped = one_episode(path, bound=1, episode_end="at_bound")
    assert stopped == ([2 + 0.5 * (-20 + 2 - 2), 4], (1, 1, False))


def test_double_q_moves_one_estimate_by_the_others_value():
    """A = Q + gap prefers a(2,3) in the next row, and B = Q - gap prefers a(1,2)."""
    first, results = ((2, 3, 1), (1, 3)), set()
    for seed in range(20):
        table = table_with(3, {first: 2, ((1, 3, 2), (2, 3)): 4, ((1, 3, 2), (1, 2)): 3})
        table.double()[table.space.state_of_rank[1]] = [-2.5, 0, 3]  # A: 0.5 0 7. B: 5.5 0 1.
        learner = Learner(**ONCE, rewards=REWARDS, algorithm="double_q")
        rlsort.train(table, first[0], learner=learner, seed=seed)
        rank_, action = entry(*first)
        mean, gap = (
            table.dense()[rank_, action],
            table.gaps[table.space.state_of_rank[rank_], action],
        )
        results.add((mean + gap, mean - gap))
    assert results == {(2 + 0.5 * (3 + 0.5 * 1 - 2), 2), (2, 2 + 0.5 * (3 + 0.5 * 0.5 - 2))}


@pytest.mark.parametrize(("rule", "episodes"), [("full", 10), ("partial", 1)])
def test_a_perfect_table_passes_when_the_window_allows(rule, episodes):
    table = table_with(3, {((2, 1, 3), (1, 2)): 1})
    learner = Learner(greedy_probability=1, pass_window=rule)
    for _ in range(2):  # The window starts empty at each call.
        assert rlsort.train(table, [2, 1, 3], learner=learner, window=10).episodes == episodes


def test_the_budget_ends_a_list_that_cannot_pass():
    cost = rlsort.train(QTable(5), [2, 3, 4, 5, 1], learner=Learner(episode_budget=77), bound=2)
    assert cost == (77, 77 * 3, False)


def draws(seed):
    """SplitMix64's low 32 bits, from the published algorithm."""
    counter = int(np.random.default_rng(seed).bit_generator.random_raw())
    while True:
        z = (counter ^ counter >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield (z ^ z >> 31) % 2**32
        counter = (counter + 0x9E3779B97F4A7C15) % 2**64


def algorithm_1(q, start, learner, seed, window, undo_lost=False):
    n, swaps, stream, history = len(start), swaps_of(len(start)), draws(seed), []

    def select(state, draw):
        fraction = (draw * 0x9E3779B9 % 2**32 >> 7) / 2**25
        if draw < round((1 - learner.greedy_probability) * 2**32):
            return int(fraction * len(swaps))
        best = [a for a, value in enumerate(q[state]) if value == max(q[state])]
        return best[0] if learner.ties == "first" else best[-1 - int(fraction * len(best))]

    following = next(stream)
    while len(history) < learner.episode_budget:
        state, swap_times, end, writes = start, 0, False, []
        while not end:
            action, following = select(state, following), next(stream)
            after = swapped(state, *swaps[action])
            swap_times += 1
            future = max(q[after])
            if learner.algorithm == "sarsa":
                future = q[after][select(after, following)]
            if placed(after) == n:
                target, end = 1, True
            elif swap_times > n + 1:
                target, end = -1 + learner.gamma * future, True
            else:
                target = np.sign(placed(after) - placed(state)) + learner.gamma * future
            writes.append((state, action, q[state][action]))
            q[state][action] += learner.alpha * (target - q[state][action])
            state = after
        history.append(placed(state) == n)
        for row, action, value in reversed(writes if undo_lost and not history[-1] else []):
            q[row][action] = value
        if history[-1] and len(history) >= window and sum(history[-window:]) / window >= 0.75:
            break
    return len(history)


@pytest.mark.parametrize(
    ("n", "options", "undo"),
    [
        (3, {}, "none"),
        (6, {}, "none"),
        (9, {}, "none"),  # 36 actions: 64-bit masks.
        (5, {"ties": "first"}, "none"),
        (5, {"algorithm": "sarsa"}, "none"),
        (5, {"alpha": 1, "gamma": 1, "greedy_probability": 0.6}, "none"),  # Many exact ties.
        (5, {}, "episode"),
    ],
)
def test_the_kernel_matches_the_pseudocode_bit_for_bit(n, options, undo, rng):
    learner, table = Learner(episode_budget=300, **options), QTable(n)
    rl_sort = RLSort(table, rlsort.Task(n, learner, window=20), undo)
    q = defaultdict(lambda: [0.0] * len(swaps_of(n)))
    for seed in range(5):
        start = tuple(np.roll(np.arange(1, n + 1), 1 + seed % (n - 1)).tolist())
        episodes = rl_sort(int(rank(start)), np.random.default_rng(seed)).episodes
        assert episodes == algorithm_1(q, start, learner, seed, 20, undo == "episode")
    assert table.q_values(np.array(list(q))).tolist() == list(q.values())
    assert np.count_nonzero(table.rows.values) == np.count_nonzero(list(q.values()))


@pytest.mark.parametrize("algorithm", ["q_learning", "sarsa", "double_q"])
def test_an_undone_list_leaves_the_table_bit_for_bit(algorithm, rng):
    learner = Learner(algorithm=algorithm, episode_budget=500)
    table = trained(5, learner=learner)
    before = deepcopy(table)
    rl_sort = RLSort(table, rlsort.Task(5, learner, bound=2, window=10, success_rate=0.9), "list")
    assert rl_sort(int(rank([1, 2, 3, 4, 0])), rng) == (500, 1500, False)
    assert state_of(table) == state_of(before)
    # What the kernels cache about each row is restored too, so both tables learn on alike.
    assert np.array_equal(best_actions_of(table), best_actions_of(before))
    later = [state_of(trained(5, table=t, seed=3, learner=learner)) for t in (table, before)]
    assert later[0] == later[1]
    assert rl_sort(1, rng).passed
    assert state_of(table) != later[0]


def test_brain_capacity_counts_a_write_that_leaves_zero():
    table = QTable(4)
    learner = Learner(greedy_probability=1, ties="first", episode_budget=1)
    rlsort.train(table, [3, 4, 1, 2], learner=learner, reward="delayed", bound=1)
    assert table.brain_capacity == 2 / (math.factorial(4) * 6)
    assert table.nonzero_share == 1 / (math.factorial(4) * 6)


@pytest.mark.parametrize("undo", rl_sort.UNDO)
def test_the_summaries_of_double_qs_estimates_equal_a_full_scan(undo):
    table = QTable(5)
    task = Task(5, Learner(algorithm="double_q", alpha=0.5, episode_budget=150), bound=4)
    rl_sort.RLSort(table, task, undo).each(np.arange(1, 120, 3), np.random.default_rng(0))
    values, gaps = table.rows.values, table.gaps
    estimates = np.stack([values + gaps, values - gaps], axis=1).reshape(240, 10)
    ties = (estimates == estimates.max(axis=1, keepdims=True)) @ (1 << np.arange(10))
    parted = table.rows.summaries["parted"] != 0
    assert not gaps[~parted].any()
    known = (table.estimates["ties"] != 0) & parted.repeat(2)
    assert known.sum() > 20
    assert (table.estimates["ties"][known] == ties[known]).all()


def forget_everything(table):
    table.clear()


def learn_without_gaps(table):
    trained(5, table=table, seed=1)


def set_from_python(table):
    ranks = np.arange(1, 120)
    table.put(ranks, ranks % 10, np.ones(119), np.ones(119), np.linspace(-2, 2, 119))


@pytest.mark.parametrize("meddle", [forget_everything, learn_without_gaps, set_from_python])
def test_double_q_goes_on_as_it_would_from_a_file(meddle, tmp_path):
    learner = Learner(algorithm="double_q", episode_budget=500)
    table = trained(5, learner=learner)
    meddle(table)
    rlsort.save(table, tmp_path / "q.npy")
    both = table, rlsort.load(tmp_path / "q.npy")
    kept, loaded = (state_of(trained(5, table=t, seed=3, learner=learner)) for t in both)
    assert kept == loaded


def test_a_list_is_undone_whole_after_an_interrupted_one(rng):
    table, too_far = QTable(5), int(rank([1, 2, 3, 4, 0]))
    short, endless = (
        RLSort(table, Task(5, Learner(episode_budget=budget), bound=2), "list")
        for budget in (500, 10**9)
    )
    short(too_far, rng)  # So that compiling is over.
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        endless(too_far, rng)
    signal.signal(signal.SIGVTALRM, usual)
    before = state_of(table)
    assert not short(too_far, rng).passed
    assert state_of(table) == before
