import itertools
import math

import numpy as np
import pytest
from helpers import lists_of, placed, swapped, swaps_of
from hypothesis import given
from hypothesis import strategies as st

from rlsort.problem import permutations as p
from rlsort.problem.classical import SORTS, Tally
from rlsort.problem.rewards import Rewards, reward_table
from rlsort.problem.space import sorting_space
from rlsort.studies.strategic.classical_counts import baselines


def harmonic(n):
    return sum(1 / k for k in range(1, n + 1))


def test_the_transfer_papers_worked_example():
    before = np.array([4, 5, 3, 2, 1]) - 1
    after = p.swap(before, 0, 3)
    assert p.label(after) == "2 5 3 4 1"
    assert (p.similarity(before), p.similarity(after)) == (1, 2)
    assert reward_table("immediate", 5, Rewards(), 0.9)[0, 1, 2] == 1


def test_the_strategic_papers_worked_example():
    before = np.array([1, 3, 2, 4, 6, 5]) - 1
    assert (p.similarity(before), p.similarity(p.swap(before, 1, 2))) == (2, 4)
    assert sorting_space(6).shape == (720, 15)


@pytest.mark.parametrize(
    ("scheme", "better", "equal", "worse", "win", "lose"),
    [
        ("immediate", 3, 5, -7, 11, -13),
        ("delayed", 0, 0, 0, 11, -13),
        # From Φ = 3 to 4, 3, 2, to the goal from 4, and to 4, with γ = 0.5.
        ("potential", -1, -1.5, -2, 10, -14),
        ("progress", 0, -1, -2, 2, 0),
    ],
)
def test_rewards_by_hand(scheme, better, equal, worse, win, lose):
    table = reward_table(scheme, 6, Rewards(better=3, equal=5, worse=-7, win=11, lose=-13), 0.5)
    assert [*(table[0, 3, after] for after in (4, 3, 2)), table[0, 4, 6]] == [
        better,
        equal,
        worse,
        win,
    ]
    assert table[1, 3, 4] == lose


@pytest.mark.parametrize("n", range(2, 8))
def test_lists_are_lexicographic_and_ranks_invert_them(n):
    assert [tuple(row) for row in (p.all_lists(n) + 1).tolist()] == lists_of(n)
    assert p.rank(p.all_lists(n)).tolist() == list(range(math.factorial(n)))


@given(st.permutations(range(9)))
def test_ranking_round_trips(items):
    assert p.all_lists(9)[p.rank(items)].tolist() == items


@pytest.mark.parametrize("n", range(2, 7))
def test_the_compact_move_table_makes_every_swap(n):
    space, lists = sorting_space(n), lists_of(n)
    table, pairs, similarity = space.successors
    for items, state in zip(lists, space.state_of_rank.tolist(), strict=True):
        assert similarity[state] == placed(items)
        reached = space.rank_of_state[table[state >> int(pairs)] ^ (state % 2 ** int(pairs))]
        assert [lists[rank] for rank in reached] == [swapped(items, *s) for s in swaps_of(n)]


def test_fewest_swaps_is_the_distance_found_by_search():
    distance, queue = {lists_of(6)[0]: 0}, [lists_of(6)[0]]
    for items in queue:
        for after in (swapped(items, *swap) for swap in swaps_of(6)):
            if after not in distance:
                distance[after] = distance[items] + 1
                queue.append(after)
    assert p.fewest_swaps(p.all_lists(6)).tolist() == [distance[items] for items in lists_of(6)]


@pytest.mark.parametrize("name", SORTS)
def test_each_baseline_sorts_every_list(name):
    for n in range(1, 8):
        for items in itertools.permutations(range(n)):
            tally = Tally(items)
            SORTS[name](tally)
            assert tally.items == list(range(n))


@pytest.mark.parametrize("n", range(3, 8))
def test_baselines_agree_with_their_closed_forms(n):
    rows = {(row["algorithm"], row["counted"]): row for row in baselines(n)}
    pairs = n * (n - 1) / 2
    for key, mean, most in [
        (("quicksort", "comparisons"), 2 * (n + 1) * harmonic(n) - 4 * n, pairs),
        (("optimal", "swaps"), n - harmonic(n), n - 1),
        (("selection", "swaps"), n - harmonic(n), n - 1),
        (("selection", "swap_calls"), n - 1, n - 1),
        (("selection", "comparisons"), pairs, pairs),
        (("bubble", "swaps"), pairs / 2, pairs),
    ]:
        assert (rows[key]["mean"], rows[key]["max"]) == pytest.approx((mean, most))


def test_a_swap_of_a_position_with_itself_is_only_a_call():
    tally = Tally([0, 1, 2])
    SORTS["quicksort"](tally)
    assert (tally.comparisons, tally.swap_calls, tally.swaps) == (3, 5, 0)
